from django.urls import path

from games.rush import views

app_name = "rush"
urlpatterns = [
    path("rules/rush/", views.rules, name="rules"),
    path("learn/rush/", views.guided, name="guided"),
    path("g/<slug:slug>/screen/", views.screen, name="screen"),
    path("g/<slug:slug>/hands/", views.log, name="log"),
    path("g/<slug:slug>/head-start/", views.head_start, name="head_start"),
]
