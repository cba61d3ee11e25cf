from datetime import date

from django.urls import path, register_converter

from games.calendar import views


class DayConverter:
    regex = "[0-9]{4}-[0-9]{2}-[0-9]{2}"

    def to_python(self, value: str) -> date:
        return date.fromisoformat(value)

    def to_url(self, value: date | str) -> str:
        return str(value)


register_converter(DayConverter, "day")

app_name = "calendar"
urlpatterns = [
    path("calendar/", views.calendar, name="calendar"),
    path("calendar/notice/", views.daily_notice, name="notice"),
    path("door/", views.today, name="today"),
    path("door/<day:day>/", views.door, name="door"),
    path("door/<day:day>/play/", views.play, name="play"),
    path("door/<day:day>/take/", views.take, name="take"),
    path("door/<day:day>/best/", views.watch, name="best"),
    path("door/<day:day>/tries/<int:try_id>/", views.watch, name="watch"),
]
