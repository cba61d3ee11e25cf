import re

from django.contrib import admin
from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games.core.text import plain
from games.lobby.cleanup import close_table
from games.tables import store
from games.tables.models import ChatLine, Game
from games.tables.updates import announce
from xmas.admin.base import DiscreetAdmin, action


@admin.register(Game)
class GameAdmin(DiscreetAdmin):
    title = _("Games")
    purpose = _("Find a game by its link, its code or a player, and close it.")
    fields = list_display = ("__str__", "status", "players", "host", "created_at", "moved_at")
    list_filter = ("status", "kind", "listed")
    search_fields = ("=slug", "=code", "seats__player__name")
    actions = ("close",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Game]:
        return Game.objects.select_related("host").prefetch_related("seats")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Game], search_term: str
    ) -> tuple[QuerySet[Game], bool]:
        link = re.search(r"/g/(\w+)", plain(search_term), re.ASCII)
        return super().get_search_results(request, queryset, link[1] if link else search_term)

    @admin.display(description=_("Players"))
    def players(self, game: Game) -> str:
        return ", ".join(seat.name for seat in game.seats.all())

    @action(
        _("Close without a result"),
        _("These games will end for good, without a result."),
        Q(ended_at=None),
    )
    def close(self, request: HttpRequest, games: QuerySet[Game]) -> None:
        for game in games:
            self.log_change(request, game, "Closed.")
            close_table(game.pk)


@admin.register(ChatLine)
class ChatLineAdmin(DiscreetAdmin):
    title = _("Chat")
    purpose = _("Find a line of chat, and remove it.")
    fields = list_display = ("text", "seat", "game", "created_at")
    list_select_related = ("seat__player", "game")
    ordering = ("-pk",)
    search_fields = ("text", "seat__player__name", "=game__slug")
    actions = ("remove",)

    @action(_("Remove"), _("These lines will vanish for everyone."))
    def remove(self, request: HttpRequest, lines: QuerySet[ChatLine]) -> None:
        for line in lines:
            with transaction.atomic():
                game = store.lock(line.game_id)
                self.log_change(request, game, f"Removed a line of chat by seat {line.seat_id}.")
                line.delete()
                announce(game)
