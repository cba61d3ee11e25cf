"""News of a league itself. Its games send their own notices, which name the league."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from django.db.models import QuerySet
from django.urls import reverse
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from games.leagues.models import League
from games.leagues.table import Row
from games.notices import outbox
from games.notices.mentions import mention
from games.notices.models import Event
from games.notices.outbox import Words
from games.players.models import Player
from games.standings.roster import members_of
from games.tree.wording import day_and_time, listed


def _key(league: League) -> str:
    return f"league:{league.pk}"


def mark_seen(league: League, player: Player) -> None:
    outbox.mark_seen(player, _key(league))


def withdraw(league: League) -> None:
    outbox.withdraw(_key(league))


def _tell(league: League, players: Iterable[Player], words: Callable[[], Words]) -> None:
    """Each piece of news replaces the one before."""
    withdraw(league)
    for player in players:
        _tell_one(league, player, words)


def _tell_one(league: League, player: Player, words: Callable[[], Words]) -> None:
    """The link outlives a league that is cancelled."""
    path = reverse("leagues:latest", args=[league.circle.slug])
    query = "?guest" if player.is_guest else ""
    outbox.notify(player, Event.LEAGUE, _key(league), path + query, words)


def _entrants(league: League) -> QuerySet[Player]:
    return members_of(league.circle).filter(
        pk__in=league.entries.filter(left_at=None).values("player")
    )


def _name(row: Row) -> str:
    return mention(row.entry.player, row.person.name)


def days_set(league: League) -> None:
    """Tell the members when it is, and ask those who have not yet signed up."""
    entrants = list(_entrants(league))

    def words(entered: bool) -> Words:
        asking = _("Sign up for the league of %(circle)s") % {"circle": league.circle.name}
        title = str(league) if entered else asking
        body = _("It starts on %(when)s, and ends by %(day)s.")
        day = date_format(league.last_day, "MONTH_DAY_FORMAT")
        return Words(title, body % {"when": day_and_time(league.starts_at), "day": day})

    withdraw(league)
    for player in members_of(league.circle).exclude(pk=league.circle.owner_id):
        _tell_one(league, player, partial(words, player in entrants))


def dropped_out(league: League, player: Player) -> None:
    """Later news must not replace this, and its link must open for someone outside the circle."""

    def words() -> Words:
        title = _("You are out of the league of %(circle)s") % {"circle": league.circle.name}
        body = _("You are no longer in the circle, so any league game in play counts as resigned.")
        return Words(title, body)

    outbox.notify(player, Event.REMOVED, f"{_key(league)}:out", reverse("home"), words)


def final(league: League, finalists: Sequence[Row]) -> None:
    def words() -> Words:
        title = _("The league’s final has begun in %(circle)s") % {"circle": league.circle.name}
        names = listed(map(_name, finalists))
        return Words(title, _("Playing for the title: %(names)s.") % {"names": names})

    _tell(league, _entrants(league), words)


def over(league: League, champion: Row | None) -> None:
    def words() -> Words:
        if champion is None:
            return Words(str(league), _("It ended without a champion."))
        title = _("%(name)s has won the league of %(circle)s")
        return Words(title % {"name": _name(champion), "circle": league.circle.name})

    _tell(league, _entrants(league), words)


def called_off(league: League, by: Player | None = None, too_few: bool = False) -> None:
    def words() -> Words:
        title = _("The league of %(circle)s is cancelled") % {"circle": league.circle.name}
        if too_few:
            return Words(title, _("A league needs at least three players."))
        return Words(title, _("Games in play go on as ordinary games.") if league.round else "")

    players = {league.circle.owner, *_entrants(league)}
    _tell(league, (player for player in players if player != by), words)
