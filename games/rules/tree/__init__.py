"""Christmas Tree, rules version 1."""

from games.rules.contract import Rules, SummaryWords
from games.rules.tree.cards import CARDS, DECK, DEFAULT_TARGETS, ITEMS, ROW_SIZES, SANTA, Cards
from games.rules.tree.moves import Move, Resign, Score, Set, Skip, Take, parse_move
from games.rules.tree.play import apply
from games.rules.tree.position import Event, Loss, Position, start, summary
from games.rules.tree.views import View, view

RULES: Rules[Position, Move] = Rules(
    name="tree",
    seats=range(2, 6),
    option="target",
    option_range=range(3, 21),
    default_option=DEFAULT_TARGETS.__getitem__,
    start=start,
    parse_move=parse_move,
    apply=apply,
    summary=summary,
    version=1,
    words=SummaryWords("Christmas Tree"),
)
VERSIONS = (RULES,)

__all__ = [
    "CARDS", "DECK", "DEFAULT_TARGETS", "ITEMS", "ROW_SIZES", "RULES", "SANTA", "VERSIONS", "Cards",
    "Event", "Loss", "Move", "Position", "Resign", "Score", "Set", "Skip", "Take", "View",
    "apply", "parse_move", "start", "view",
]  # fmt: skip
