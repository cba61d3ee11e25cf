from django.urls import path

from games.tree import views

app_name = "tree"
urlpatterns = [
    path("rules/tree/", views.rules, name="rules"),
    path("holiday/", views.holiday, name="holiday"),
    path("g/<slug:slug>/holiday/", views.seat_holiday, name="seat_holiday"),
    path("g/<slug:slug>/tree/", views.board, name="board"),
    path("g/<slug:slug>/tree/move/", views.move, name="move"),
    path("g/<slug:slug>/tree/seen/", views.seen, name="seen"),
    path("g/<slug:slug>/tree/do/<slug:name>/", views.action, name="step"),
]
