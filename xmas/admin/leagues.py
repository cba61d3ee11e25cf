from contextlib import suppress

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games.leagues import organising
from games.leagues.models import League
from games.leagues.store import LeagueError
from xmas.admin.base import DiscreetAdmin, action


@admin.register(League)
class LeagueAdmin(DiscreetAdmin):
    title = _("Leagues")
    purpose = _("Find a league by its circle, and cancel it.")
    fields = list_display = ("__str__", "first_day", "last_day", "round", "ended_at")
    list_select_related = ("circle",)
    ordering = ("-pk",)
    search_fields = ("circle__name",)
    actions = ("cancel",)

    @action(_("Cancel the league"), _("Games in play go on as ordinary games."), Q(ended_at=None))
    def cancel(self, request: HttpRequest, leagues: QuerySet[League]) -> None:
        for league in leagues:
            with suppress(LeagueError):  # it has just ended
                organising.cancel(league)
                self.log_change(request, league, "Cancelled.")
