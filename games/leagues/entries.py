"""Signing up for a league, and leaving it."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.leagues import notices, store
from games.leagues.models import MOST_PLAYERS, Entry, League
from games.leagues.store import LeagueError
from games.players.models import Player
from games.standings import circles
from games.standings.roster import members_of
from games.tables.models import Seat
from games.tree import turns


@transaction.atomic
def sign_up(league: League, player: Player, by: Player | None = None) -> None:
    """Signing up twice changes nothing. A member, `by`, may bring someone new into the circle."""
    league = store.lock(league)
    drop_outsiders(league)
    if league.entries.filter(player=player, left_at=None).exists():
        return
    if league.has_started:
        raise LeagueError(_("The league has started, so it is too late to sign up."))
    if league.entries.count() >= MOST_PLAYERS:
        raise LeagueError(_("The league is full."))
    if by and by != player:
        circles.add(league.circle, player, by)
    league.entries.create(player=player)
    notices.mark_seen(league, player)


@transaction.atomic
def withdraw(league: League, player: Player) -> None:
    """Undo a sign-up. Its button asks no question, so on an old page it must resign no games."""
    if store.lock(league).has_started:
        raise LeagueError(_("The league has started, so nothing was changed."))
    leave(league, player)


@transaction.atomic
def leave(league: League, player: Player) -> None:
    league = store.lock(league)
    drop_out(league, league.entries.filter(player=player, left_at=None))


def outsiders(league: League) -> QuerySet[Entry]:
    """The entries of those who have left the circle, or were removed, banned or deleted."""
    return league.entries.filter(left_at=None).exclude(player__in=members_of(league.circle_id))


def drop_outsiders(league: League) -> None:
    """They did not ask to resign, so they are told why. The caller has locked the league."""
    leaving = list(outsiders(league).select_related("player"))
    drop_out(league, leaving)
    if league.has_started:
        for entry in leaving:
            notices.dropped_out(league, entry.player)


def drop_out(league: League, entries: Iterable[Entry]) -> None:
    """They resign their games, and are in no later draw. The caller has locked the league."""
    if not (ids := [entry.pk for entry in entries]):
        return
    leaving = Entry.objects.filter(pk__in=ids)
    if not league.has_started:
        leaving.delete()
        return
    leaving.update(left_at=timezone.now())
    # Only their own games are locked: a deletion or a merge may hold the standings' lock by now.
    seats = Seat.objects.filter(league_entries__in=ids)
    games = store.games_in_play(league).filter(pk__in=seats.values("game"))
    locked = list(games.select_for_update().order_by("pk"))
    for seat in seats.filter(game__in=locked).select_related("game"):
        turns.resign(seat.game, seat)
