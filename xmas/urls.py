from django.contrib import admin
from django.urls import include, path

from games.lobby import site_urls
from games.tables.kinds import KINDS
from xmas.admin import front, people

urlpatterns = [
    *site_urls.urlpatterns,
    *(path("", include(urls)) for kind in KINDS.values() for urls in kind.urlconfs),
    path("", include("games.parties.urls")),
    path("", include("games.calendar.urls")),
    path("", include("games.leagues.urls")),
    path("", include("games.lobby.urls")),
    path("", include("games.people.urls")),
    path("", include("games.replays.urls")),
    path("", include("games.standings.urls")),
    path("", include("games.tables.urls")),
    path("", include("games.notices.urls")),
    path("", include("games.players.urls")),
    path("", include("games.players.account_urls")),
    path("admin/", front.index),
    path("admin/password_change/", people.change_own_password),
    path("admin/", admin.site.urls),
]
