from django.urls import path

from games.tables import chat, moving_seats, seat_link_views

app_name = "tables"
urlpatterns = [
    path("g/<slug:slug>/chat/", chat.lines, name="chat"),
    path("g/<slug:slug>/chat/say/", chat.post, name="say"),
    path("g/<slug:slug>/seats/", seat_link_views.seats, name="seats"),
    path("g/<slug:slug>/seats/asked/", seat_link_views.seat_help, name="asked"),
    path("g/<slug:slug>/seats/ask/", seat_link_views.ask, name="ask_key"),
    path("g/<slug:slug>/seats/agree/", seat_link_views.agree, name="agree_to_key"),
    path("g/<slug:slug>/seats/dismiss/", seat_link_views.dismiss, name="dismiss_request"),
    path("g/<slug:slug>/seats/give/", seat_link_views.give, name="give_key"),
    path("g/<slug:slug>/seats/take-back/", seat_link_views.take_back, name="take_back_keys"),
    path("g/<slug:slug>/seats/forget/", seat_link_views.forget_seat, name="forget_seat"),
    path("seat/<slug:token>/", seat_link_views.open_key, name="key"),
    path("g/<slug:slug>/seats/move/", moving_seats.offer, name="move_seat"),
    path("move/<str:token>/", moving_seats.take, name="take_seat"),
]
