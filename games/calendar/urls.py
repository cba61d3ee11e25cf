from datetime import date

from django.urls import path, register_converter

from games.calendar.views import calendar, door, watching


class DayConverter:
    regex = "[0-9]{4}-[0-9]{2}-[0-9]{2}"

    def to_python(self, value: str) -> date:
        return date.fromisoformat(value)

    def to_url(self, value: date | str) -> str:
        return str(value)


register_converter(DayConverter, "day")

app_name = "calendar"
urlpatterns = [
    path("calendar/", calendar.calendar, name="calendar"),
    path("calendar/notice/", calendar.daily_notice, name="notice"),
    path("door/", door.today, name="today"),
    path("door/<day:day>/", door.door, name="door"),
    path("door/<day:day>/play/", door.play, name="play"),
    path("door/<day:day>/take/", door.take, name="take"),
    path("door/<day:day>/best/", watching.watch, name="best"),
    path("door/<day:day>/tries/<int:try_id>/", watching.watch, name="watch"),
]
