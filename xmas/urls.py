from django.contrib import admin
from django.urls import include, path

from games.lobby import site_urls
from xmas.admin import front, people

urlpatterns = [
    *site_urls.urlpatterns,
    path("", include("games.tree.urls")),
    path("", include("games.lobby.urls")),
    path("", include("games.people.urls")),
    path("", include("games.replays.urls")),
    path("", include("games.tree.learning.urls")),
    path("", include("games.rush.urls")),
    path("", include("games.standings.urls")),
    path("", include("games.tables.urls")),
    path("", include("games.notices.urls")),
    path("", include("games.players.urls")),
    path("", include("games.players.account_urls")),
    path("admin/", front.index),
    path("admin/password_change/", people.change_own_password),
    path("admin/", admin.site.urls),
]
