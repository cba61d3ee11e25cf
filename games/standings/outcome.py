"""The result of one game, as one viewer may see it."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from games.players.models import Circle, Player
from games.standings.models import Result, Step
from games.tables.kinds import KINDS, GameKind
from games.tables.models import Game, Seat

UNRATED = {
    "bots": _("Unrated: a bot had a seat."),
    "head_start": _("Unrated: someone had a head start."),
    "practice": _("Unrated: this was a practice."),
    "too_few": _("Unrated: too few players were left to rate."),
    "guests": _(
        "Unrated: a guest played. Games are rated among account holders, or within a circle."
    ),
}


class Finisher(NamedTuple):
    seat: Seat
    result: Result | None  # a bot has none
    steps: list[Step]
    is_you: bool


class Outcome(NamedTuple):
    finishers: list[Finisher]  # the winner first
    unrated: str  # why, in words, if nobody's rating moved
    circle: Circle | None  # None unless the viewer played in the game or is a member
    in_circle: bool  # the viewer is a member, and so may open the circle's pages

    @property
    def kind(self) -> GameKind:
        return KINDS[self.finishers[0].seat.game.kind]

    @property
    def has_tie(self) -> bool:
        """Whether two who played to the end have equal VP."""
        vps = [each.seat.vp for each in self.finishers if not each.seat.conduct]
        return len(set(vps)) < len(vps)


def outcome_of(game: Game, viewer: Player | None) -> Outcome:
    seats = list(game.seats.filter(place__isnull=False).order_by("place"))
    results = {result.seat_id: result for result in game.results.prefetch_related("steps")}
    seated = viewer is not None and any(seat.player_id == viewer.pk for seat in seats)
    member = bool(viewer and game.circle_id and viewer.circles.filter(pk=game.circle_id).exists())
    circle = game.circle if seated or member else None

    def finisher(seat: Seat) -> Finisher:
        result, player = results.get(seat.pk), seat.player
        is_you = player is not None and player == viewer
        listed = is_you or bool(player and player.on_leaderboards and not player.deleted)
        steps = result.steps.all() if result else ()
        shown = [step for step in steps if (circle if step.circle_id else listed)]
        return Finisher(seat, result, sorted(shown, key=lambda step: not step.circle_id), is_you)

    why = "practice" if game.is_played_on else _why_unrated(list(results.values()))
    unrated = str(UNRATED.get(why, ""))
    return Outcome([finisher(seat) for seat in seats], unrated, circle, member)


def _why_unrated(results: list[Result]) -> str:
    reasons = {result.unrated for result in results} - {Result.Unrated.SCROOGE}
    if "" not in reasons:
        return reasons.pop() if reasons else Result.Unrated.TOO_FEW
    return "" if results[0].among_accounts or results[0].circle_season else "guests"
