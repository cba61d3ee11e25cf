"""Locking. A league is locked before its games, and its games before the standings."""

from collections.abc import Sequence

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from games.leagues.models import Entry, League
from games.players.models import Player
from games.tables.models import Game


class LeagueError(Exception):
    """Something that cannot be done. Its text is shown to whoever asked."""


def lock_all(leagues: QuerySet[League]) -> list[League]:
    """Lock and return those of these leagues that have not ended."""
    return list(leagues.filter(ended_at=None).select_for_update(no_key=True).order_by("pk"))


def lock(league: League) -> League:
    for found in lock_all(League.objects.filter(pk=league.pk)):
        return found
    raise LeagueError(_("This league is over."))


def lock_before_games(players: Sequence[Player], **kwargs: object) -> None:
    lock_all(
        League.objects.filter(pk__in=Entry.objects.filter(player__in=players).values("league"))
    )


def games_in_play(league: League) -> QuerySet[Game]:
    return Game.objects.filter(pk__in=league.fixtures.values("game"), ended_at=None)


def lock_games(league: League) -> list[Game]:
    return list(games_in_play(league).select_for_update().order_by("pk"))
