"""A finished review, as its page shows it."""

from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from games.bots import coach
from games.rules.fields import Json
from games.rules.tree import Score, Take, View, parse_move, view
from games.standings.charts import Series, line_chart
from games.tables import store
from games.tree import log_entries
from games.tree.drafts import Draft
from games.tree.learning import words
from games.tree.learning.models import Review
from games.tree.seats import number_of
from games.tree.wording import Sentence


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


def report(review: Review) -> dict[str, Any]:
    seat, record = number_of(review.seat), store.record_of(review.seat.game)
    positions = list(record.rules.positions(record.start(), record.moves))

    def moment(turn: Json) -> Moment:
        mistake, known = turn["mistake"], view(positions[turn["number"]], seat)
        better = parse_move(mistake["better"])
        assert isinstance(better, Take | Score)
        event = positions[-1].log[turn["number"]]
        return Moment(
            number=turn["number"] + 1,
            view=known,
            played=log_entries.describe(event, record.players, seat).lines[
                : 2 if event.taken else 1
            ],
            better=words.advice(better, known),
            draft=Draft(sets=better.sets)
            if isinstance(better, Score)
            else Draft(better.row, better.pay),
            why=words.why(mistake["reason"], better, record.players),
            chance_played=_percent(mistake["chance_played"]),
            chance_better=_percent(mistake["chance_better"]),
        )

    moments = [moment(turn) for turn in coach.costliest(review.turns)]
    chart = line_chart(
        _("Your chance of winning after each move, in per cent"),
        _("Move"),
        [str(turn["number"]) for turn in review.turns],
        [Series(_("Chance"), [_percent(turn["chance"]) for turn in review.turns])],
        cursor=moments[0].number if moments else None,
    )
    return {"chart": chart, "moments": moments, "judged": any(t["move"] for t in review.turns)}


def _percent(chance: float) -> int:
    return round(100 * chance)
