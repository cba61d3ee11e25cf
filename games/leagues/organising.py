"""What a circle's owner does: opening a league, changing its days and cancelling it."""

from datetime import date

from django.db import transaction
from django.utils.translation import gettext as _

from games.leagues import notices, store
from games.leagues.models import League
from games.leagues.store import LeagueError
from games.limits.rates import NEW_GAMES
from games.players.models import Circle, Player
from games.tree import paces


@transaction.atomic
def open_league(circle: Circle, first_day: date, last_day: date, time_zone: str) -> League:
    """If the circle has a league already, as after a double tap, this returns that one."""
    days = {"first_day": first_day, "last_day": last_day, "time_zone": time_zone}
    league, is_new = circle.leagues.get_or_create(ended_at=None, defaults=days)
    if is_new:
        _tell_members(league)
    return league


@transaction.atomic
def change_days(league: League, first_day: date, last_day: date, time_zone: str) -> None:
    league = store.lock(league)
    if league.has_started:
        raise LeagueError(_("The league has started, so nothing was changed."))
    before = league.starts_at, league.ends_at
    league.first_day, league.last_day, league.time_zone = first_day, last_day, time_zone
    league.save()
    if (league.starts_at, league.ends_at) != before:
        _tell_members(league)


def _tell_members(league: League) -> None:
    NEW_GAMES.spend(league.circle.owner_id)  # this sends the whole circle a notice
    notices.days_set(league)


@transaction.atomic
def cancel(league: League, by: Player | None = None) -> None:
    """Delete the league. Its games in play go on as ordinary ones."""
    league = store.lock(league)
    for game in store.lock_games(league):
        paces.set_end(game, None)
    notices.called_off(league, by)
    league.delete()
