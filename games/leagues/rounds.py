"""Starting a league, each of its rounds and its final, and crowning its champion."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from random import Random
from zoneinfo import ZoneInfo

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.leagues import entries, notices, store, timetable
from games.leagues.draw import draw_round
from games.leagues.models import FEWEST_PLAYERS, League
from games.leagues.store import LeagueError
from games.leagues.table import Row, Table, table_of
from games.lobby import seating, starting
from games.rules.tree import RULES
from games.tables.link_requests import DRAWN
from games.tree import paces
from games.tree.models import MISSES_ALLOWED, Presence


def needs_advancing(league: League) -> bool:
    """This only reads, so that asking every minute costs an idle site nothing."""
    return _wait_is_over(league) or entries.outsiders(league).exists()


def _wait_is_over(league: League) -> bool:
    if league.has_started:
        return not store.games_in_play(league).exists()
    return league.starts_at <= timezone.now()


@transaction.atomic
def advance(league_id: int) -> None:
    """Do whatever is due. A second call, as from another process, finds nothing to do."""
    for league in store.lock_all(League.objects.filter(pk=league_id)):
        entries.drop_outsiders(league)
        if not _wait_is_over(league):
            return
        if league.has_started or league.entries.count() >= FEWEST_PLAYERS:
            _next_round(league)
        else:
            _wait_for_more(league)


@transaction.atomic
def start_now(league: League) -> None:
    league = store.lock(league)
    if league.has_started:
        return
    entries.drop_outsiders(league)
    if league.entries.count() < FEWEST_PLAYERS:
        raise LeagueError(_("A league needs at least three players."))
    _next_round(league)


def _wait_for_more(league: League) -> None:
    """Put the start off until tomorrow, or call the league off if that leaves too little time."""
    league.first_day = timezone.localdate(timezone=ZoneInfo(league.time_zone)) + timedelta(days=1)
    if league.last_day - league.first_day >= timetable.SHORTEST_LEAGUE:
        league.save()
    else:
        notices.called_off(league, too_few=True)
        league.delete()


def _next_round(league: League) -> None:
    now, table = timezone.now(), table_of(league)
    if not league.has_started:
        league.rounds = timetable.rounds_within(league.ends_at - now)
        league.first_day = timezone.localdate(timezone=ZoneInfo(league.time_zone))
        notices.withdraw(league)
    if league.in_final or len(table.still_in) < 2:
        _finish(league, table)
        return
    league.round += 1
    rounds_left = league.rounds + 2 - league.round
    league.round_ends_at = timetable.end_of_round(now, league.ends_at, rounds_left)
    league.save()
    for rows in [table.finalists] if league.in_final else _draw(table):
        _start_game(league, rows, league.round_ends_at)
    if league.in_final:
        notices.final(league, table.finalists)


def _draw(table: Table) -> list[list[Row]]:
    rows = {row.entry.pk: row for row in table.still_in}
    earlier = [tuple(side.row.entry.pk for side in match.sides) for match in table.matches]
    return [[rows[pk] for pk in drawn] for drawn in draw_round(list(rows), earlier, Random())]


def _start_game(league: League, rows: Sequence[Row], ends_at: datetime) -> None:
    settings = {"pace": paces.DAILY.key, "tracker": True, DRAWN: True}  # the pace is for a rematch
    host = rows[0].entry.player
    target = timetable.target_for(len(rows), ends_at - timezone.now())
    game = seating.open_table(
        RULES.name, host, circle=league.circle, settings=settings, option=target
    )
    paces.set_end(game, ends_at)
    for row in rows:
        seat = seating.sit(game, row.entry.player)
        row.entry.seats.add(seat)
        if row.is_away:  # the others wait out one of their turns, and not three more
            Presence.objects.create(seat=seat, missed=MISSES_ALLOWED - 1)
    league.fixtures.create(round=league.round, game=game)
    starting.start(game, shuffle=False)


def _finish(league: League, table: Table) -> None:
    league.ended_at = timezone.now()
    league.save()
    if champion := table.champion:
        league.entries.filter(pk=champion.entry.pk).update(is_champion=True)
    notices.over(league, champion)


def absorb_outage(began: datetime, ended: datetime, **kwargs: object) -> None:
    """Tree gives each running turn its time back. This sees that the later turns have some too.

    It must run before Tree's receiver, since a league is locked before its games.
    """
    for league in store.lock_all(League.objects.exclude(round_ends_at=None)):
        assert league.round_ends_at
        ends_at = timetable.end_after_outage(league.round_ends_at, began, ended)
        if ends_at > league.round_ends_at:
            league.round_ends_at = ends_at
            league.save()
            for game in store.lock_games(league):
                paces.set_end(game, ends_at)
