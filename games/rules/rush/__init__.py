"""Christmas Rush. Rules version 1 is the knockout game, and version 2 is played for points."""

from dataclasses import replace

from games.rules.contract import Rules, SummaryWords
from games.rules.rush.cards import CARDS, DECK, NUMBERS, SING, SPECIALS, WORDS, Cards, is_four
from games.rules.rush.moves import Grab, Move, Out, Pass, Redeal, Timeout, parse_move
from games.rules.rush.play import apply
from games.rules.rush.position import Position, left_of, start, start_for_points, summary
from games.rules.rush.score import Score, points_for
from games.rules.rush.views import SeatView, View, seat_view, view

RULES: Rules[Position, Move] = Rules(
    name="rush",
    seats=range(2, 13),
    option="lives",
    option_range=range(1, 6),
    default_option=lambda _seats: 1,
    start=start,
    parse_move=parse_move,
    apply=apply,
    summary=summary,
    version=1,
    words=SummaryWords("Christmas Rush", "lives", "lives", "dealer", "is dealing"),
)
FOR_POINTS: Rules[Position, Move] = replace(
    RULES,
    option="hands",
    option_range=range(1, 21),
    default_option=lambda _seats: 5,
    start=start_for_points,
    version=2,
    words=RULES.words._replace(score_key="points", score_label="points"),
)
VERSIONS = (RULES, FOR_POINTS)

__all__ = [
    "CARDS", "DECK", "FOR_POINTS", "NUMBERS", "RULES", "SING", "SPECIALS", "VERSIONS", "WORDS",
    "Cards", "Grab", "Move", "Out", "Pass", "Position", "Redeal", "Score", "SeatView", "Timeout",
    "View", "apply", "is_four", "left_of", "parse_move", "points_for", "seat_view", "start", "view",
]  # fmt: skip
