"""The few routes that every feature links to, and so have no namespace."""

from django.urls import path

from games.lobby import home, pages

urlpatterns = [
    path("", home.home, name="home"),
    path("g/<slug:slug>/", pages.game_page, name="game"),
    path("manifest.webmanifest", home.manifest, name="manifest"),
]
