"""Christmas Rush, rules version 1."""

from games.rules.contract import Rules, SummaryWords
from games.rules.rush.cards import CARDS, DECK, NUMBERS, SING, SPECIALS, WORDS, Cards, is_four
from games.rules.rush.moves import Grab, Move, Out, Pass, Redeal, Timeout, parse_move
from games.rules.rush.play import apply
from games.rules.rush.position import Position, left_of, start, summary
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
VERSIONS = (RULES,)

__all__ = [
    "CARDS", "DECK", "NUMBERS", "RULES", "SING", "SPECIALS", "VERSIONS", "WORDS", "Cards", "Grab",
    "Move", "Out", "Pass", "Position", "Redeal", "SeatView", "Timeout", "View", "apply",
    "is_four", "left_of", "parse_move", "seat_view", "start", "view",
]  # fmt: skip
