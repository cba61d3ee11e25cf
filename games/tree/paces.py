"""How long a turn may take."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from math import ceil
from zoneinfo import ZoneInfo

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.functional import Promise
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.rules.tree import DEFAULT_TARGETS, Position
from games.tables.models import Game, Status
from games.tree.seats import is_solo

TURNS_IN_A_GAME = 30  # about, at the default target, whatever the number of players
ROUNDS_IN_RESERVE = 2
SHORTEST_SHARE = timedelta(minutes=10)
LARGEST_SHARE = 1 / 3  # of what is left, in a game that must finish
EVENING_TO_EVENING = timedelta(hours=26)  # nobody looks in at quite the same time each day
WEEK = timedelta(days=7)


@dataclass(frozen=True)
class Pace:
    key: str
    name: str | Promise
    lasts: str | Promise  # what that means for a whole game
    turn: timedelta = WEEK  # with no limit, the wait before the stand-in may be called
    holidays: bool = True


SITTING = Pace(
    "2m",
    _("2 minutes a turn"),
    _("One sitting: an hour at most."),
    timedelta(minutes=2),
    holidays=False,
)
DAILY = Pace("1d", _("1 day a turn"), _("Up to a month."), timedelta(days=1))
BY_DATE = Pace(
    "date", _("Finish by a date"), _("The time that is left is shared out."), holidays=False
)
NO_LIMIT = Pace("none", _("No time limit"), _("As long as you like."))
PACES = {
    pace.key: pace
    for pace in (
        SITTING,
        Pace("12h", _("12 hours a turn"), _("Up to 15 days."), timedelta(hours=12)),
        DAILY,
        Pace("3d", _("3 days a turn"), _("Up to 3 months."), timedelta(days=3)),
        Pace("7d", _("7 days a turn"), _("Up to 7 months."), WEEK),
        NO_LIMIT,
        BY_DATE,
    )
}
# No host can choose this one. It is the pace of a game that was given an end by `set_end`.
TIMETABLED = Pace("timetabled", BY_DATE.name, BY_DATE.lasts, holidays=False)


def must_finish(game: Game) -> bool:
    """Whether others wait for this game's result, so that it is never set aside or given up."""
    return "ends_at" in game.settings


def set_end(game: Game, ends_at: datetime | None) -> None:
    """Make a game finish by this moment, whatever its pace. None gives it that pace back."""
    game.settings = {name: value for name, value in game.settings.items() if name != "ends_at"}
    if ends_at:
        game.settings["ends_at"] = ends_at.isoformat()
    game.save(update_fields=["settings"])


def _end_of(game: Game) -> datetime:
    return datetime.fromisoformat(game.settings["ends_at"])


def pace_of(game: Game) -> Pace:
    if must_finish(game):
        return TIMETABLED
    return PACES[game.settings.get("pace", DAILY.key)]


def set_pace(game: Game, pace: Pace) -> None:
    game.settings = {**game.settings, "pace": pace.key}
    game.save(update_fields=["settings"])


def finish_date(game: Game) -> date:
    return date.fromisoformat(game.settings["finish_by"])


def time_to_finish(game: Game) -> timedelta:
    """Until the end of the chosen day, in the time zone of whoever chose it."""
    zone = ZoneInfo(game.settings.get("zone") or game.host.time_zone)
    return datetime.combine(finish_date(game), time.max, zone) - timezone.now()


def keep_zone(game: Game) -> None:
    """An older game has no zone of its own. Give it its host's, before the host can change."""
    if pace_of(game) is BY_DATE and "zone" not in game.settings:
        game.settings = {**game.settings, "zone": game.host.time_zone}
        game.save(update_fields=["settings"])


def _date_has_passed(game: Game) -> bool:
    return pace_of(game) is BY_DATE and time_to_finish(game) <= timedelta()


def drop_past_date(game: Game) -> None:
    """Switch to a day a turn if the finish date has passed, since no time is left to share out."""
    if _date_has_passed(game):
        set_pace(game, DAILY)


def time_for_turn(game: Game, position: Position, people: int) -> timedelta:
    """The time allowed for this turn. `people` counts the players who are not bots or away."""
    pace = pace_of(game)
    if pace not in (BY_DATE, TIMETABLED):
        return pace.turn
    turns = turns_to_wait_for(position, people)
    if pace is TIMETABLED:
        return share_of(_end_of(game) - timezone.now(), turns)
    return _within_limits(time_to_finish(game) / turns)


def share_of(left: timedelta, turns: int) -> timedelta:
    """The time for the first of these turns of a game that must finish within `left`.

    Few people use all of their time, so it is about twice an even share, and while there is time,
    enough for someone who looks in once a day. It is never more than is left. Once that is nothing,
    the stand-ins finish the game.
    """
    share = min(max(left * 2 / (turns + 1), EVENING_TO_EVENING), left * LARGEST_SHARE)
    return max(min(_within_limits(share), left), timedelta())


def turns_to_wait_for(position: Position, people: int) -> int:
    return ceil(_turns_left(position) * people / len(position.playing))


def _within_limits(share: timedelta) -> timedelta:
    return min(max(timedelta(minutes=share // timedelta(minutes=1)), SHORTEST_SHARE), WEEK)


def _turns_left(position: Position) -> float:
    """Estimate the turns left, with some rounds in reserve so that a long game ends in time."""
    if position.owed is not None:
        return len(position.playing)
    expected = TURNS_IN_A_GAME * position.target / DEFAULT_TARGETS[len(position.hands)]
    return max(expected - len(position.log), ROUNDS_IN_RESERVE * len(position.playing))


def _pace_in_words(game: Game) -> str:
    """In a lobby, this is the pace that the game would have if it started now."""
    pace = pace_of(game)
    if game.status == Status.LOBBY:
        seats = list(game.seats.all())
        if pace is not NO_LIMIT and len(seats) > 1 and is_solo(seats):
            return gettext("No time limit, as the others are bots")
        if _date_has_passed(game):
            return gettext("1 day a turn, as the date to finish by has passed")
    if pace in (BY_DATE, TIMETABLED):
        last = finish_date(game) if pace is BY_DATE else timezone.localdate(_end_of(game))
        day = date_format(last, "MONTH_DAY_FORMAT")
        return gettext("Finish by %(date)s") % {"date": day}
    return str(pace.name)


def describe(game: Game) -> list[str]:
    phrases = [_pace_in_words(game)]
    if game.option:
        phrases.append(gettext("Target: %(vp)d VP") % {"vp": game.option})
    if not game.settings.get("tracker", True):
        phrases.append(gettext("No card tracker"))
    return phrases
