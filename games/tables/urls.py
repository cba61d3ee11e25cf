from django.urls import path

from games.tables import chat, key_views

app_name = "tables"
urlpatterns = [
    path("g/<slug:slug>/chat/", chat.lines, name="chat"),
    path("g/<slug:slug>/chat/say/", chat.post, name="say"),
    path("g/<slug:slug>/seats/", key_views.seats, name="seats"),
    path("g/<slug:slug>/seats/asked/", key_views.seat_help, name="asked"),
    path("g/<slug:slug>/seats/ask/", key_views.ask, name="ask_key"),
    path("g/<slug:slug>/seats/give/", key_views.give, name="give_key"),
    path("g/<slug:slug>/seats/take-back/", key_views.take_back, name="take_back_keys"),
    path("seat/<slug:token>/", key_views.open_key, name="key"),
]
