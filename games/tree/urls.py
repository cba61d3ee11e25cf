from django.urls import path

from games.tree import screen, views

app_name = "tree"
urlpatterns = [
    path("rules/tree/", views.rules, name="rules"),
    path("holiday/", views.holiday, name="holiday"),
    path("g/<slug:slug>/holiday/", views.seat_holiday, name="seat_holiday"),
    path("g/<slug:slug>/tree/", views.board, name="board"),
    path("g/<slug:slug>/tree/move/", views.move, name="move"),
    path("g/<slug:slug>/tree/pick-up/", views.pick_up, name="pick_up"),
    path("g/<slug:slug>/tree/seen/", views.seen, name="seen"),
    path("g/<slug:slug>/tree/do/<slug:name>/", views.action, name="step"),
    path("g/<slug:slug>/tv/", screen.screen, name="screen"),
    path("g/<slug:slug>/tv/table/", screen.table, name="screen_table"),
]
