"""A finished review, as its page shows it."""

from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from games.bots import coach
from games.rules.fields import Json
from games.rules.tree import Score, Take, View, parse_move, view
from games.standings.charts import Chart, Series, line_chart
from games.tables import store
from games.tree.drafts import Draft
from games.tree.learning import words
from games.tree.learning.chances import Chances, percent
from games.tree.learning.guided import EARLIER_SEEDS, is_guided, was_advised
from games.tree.learning.models import Review
from games.tree.learning.surprises import gain, surprise
from games.tree.seats import number_of
from games.tree.wording import Sentence, joined

ACCEPTED = ("same", "good")  # of the verdicts of `coach.judge_retry`
BARE_REASONS = ("scored_too_soon", "long_run")  # these say nothing of what the better move gains


@dataclass(frozen=True)
class Moment:
    """A costly move, with only what its player knew before making it."""

    number: int  # of the move, from 1
    view: View
    played: tuple[Sentence, ...]
    better: list[Sentence]
    draft: Draft
    why: Sentence
    chance_played: int
    chance_better: int
    surprise: Sentence | None = None  # in the better move, or else what that move gains
    solved: bool = False  # the player has tried again, and found a good move

    @property
    def chances_differ(self) -> bool:
        """Against a far stronger or weaker bot, both moves may round to the same chance."""
        return self.chance_played != self.chance_better


@dataclass(frozen=True)
class BestMove:
    number: int
    played: list[Sentence]
    chance_played: int
    chance_others: int


def report(review: Review) -> dict[str, Any]:
    reader = Reader(review)
    moments = reader.moments()
    return {
        "chart": reader.chart(moments),
        "moments": moments,
        "unsolved": next((moment for moment in moments if not moment.solved), None),
        "best": reader.best_move(),
        "level": (review.level or coach.PERSON).removeprefix("level-"),
        "had_earlier_guide": reader.had_earlier_guide,
        "judged": any(turn["move"] for turn in review.turns),
    }


class Reader:
    """Reads a review's stored verdicts beside the record of its game."""

    def __init__(self, review: Review) -> None:
        self.review, self.chances = review, Chances(review)
        record, seat = store.record_of(review.seat.game), number_of(review.seat)
        self.names, game = record.players, review.seat.game
        # Nothing tells which moves an earlier guide advised, so none of them may be blamed.
        self.had_earlier_guide = is_guided(game) and game.seed in EARLIER_SEEDS
        self.views = [view(at, seat) for at in record.rules.positions(record.start(), record.moves)]

    def moments(self) -> list[Moment]:
        """The costliest moves, in the order of play."""
        blamed = filter(self._is_blamed, self.review.turns)
        worst = sorted(coach.costliest(blamed), key=lambda turn: turn["number"])
        return [self._moment(turn["number"], turn["mistake"]) for turn in worst]

    def best_move(self) -> BestMove | None:
        """Of the moves as good as the coach's, the one that gained most over the usual others."""
        found = []
        for turn in self.review.turns:
            if merit := turn.get("merit"):
                at = turn["number"]
                own, others = (
                    self._percent(at, merit[f"chance_{k}"]) for k in ("played", "others")
                )
                lines = words.as_played(self.move_at(at), self.views[at])
                found.append(BestMove(at + 1, lines, own, others))
        best = max(found, key=lambda each: each.chance_played - each.chance_others, default=None)
        return best if best and best.chance_played >= best.chance_others else None

    def chart(self, moments: list[Moment]) -> Chart:
        turns = self.review.turns
        chances = [self.chances.at(self.views[turn["number"]], turn["chance"]) for turn in turns]
        return line_chart(
            _("Your chance of winning after each move, in per cent"),
            _("Move"),
            [str(turn["number"]) for turn in turns],
            [Series(_("Chance"), [percent(chance) for chance in chances])],
            marks=[moment.number for moment in moments],
            levels=(0, 25, 50, 75, 100),
        )

    def move_at(self, at: int) -> Take | Score:
        move = self.views[-1].log[at].move
        assert isinstance(move, Take | Score)
        return move

    def _is_blamed(self, turn: Json) -> bool:
        at, game = turn["number"], self.review.seat.game
        if not turn["mistake"] or self.had_earlier_guide:
            return False
        return not was_advised(game, self.views[at], self.move_at(at))

    def _percent(self, at: int, estimate: float) -> int:
        return percent(self.chances.after_move(self.views[at], estimate))

    def _moment(self, at: int, mistake: Json) -> Moment:
        known, better = self.views[at], parse_move(mistake["better"])
        assert isinstance(better, Take | Score)
        why = words.why(mistake["reason"], better, self.names)
        if coach.came_true(mistake["reason"], at, self.views[-1]):
            why = joined(why, Sentence(_("That is what happened.")))
        return Moment(
            number=at + 1,
            view=known,
            played=tuple(words.as_played(self.move_at(at), known)),
            better=words.advice(better, known),
            draft=Draft.of(better),
            why=why,
            chance_played=self._percent(at, mistake["chance_played"]),
            chance_better=self._percent(at, mistake["chance_better"]),
            surprise=surprise(better, known) or _gain(mistake["reason"], better, known),
            solved=at + 1 in (self.review.solved or ()),
        )


def _gain(reason: Json, better: Take | Score, known: View) -> Sentence | None:
    if reason["code"] in BARE_REASONS and isinstance(better, Take) and known.owed is None:
        return gain(better, known)
    return None
