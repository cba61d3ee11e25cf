"""The few routes that every feature links to, and so have no namespace."""

from django.urls import path

from games.lobby import home, pages, returning

urlpatterns = [
    path("", home.home, name="home"),
    path("g/<slug:slug>/", pages.game_page, name="game"),
    path("g/<slug:slug>/continue/<str:token>/", returning.continue_as, name="continue_as"),
    path("manifest.webmanifest", home.manifest, name="manifest"),
]
