"""Christmas Tree's own figures for the standings."""

from collections.abc import Iterable

from games.rules import tree
from games.rules.fields import Json


def best_scores(moves: Iterable[Json]) -> dict[int | None, int]:
    """The most VP that each seat scored in one turn."""
    best: dict[int | None, int] = {}
    for data in moves:
        if data["do"] == "score" and isinstance(score := tree.parse_move(data), tree.Score):
            best[score.seat] = max(score.vp, best.get(score.seat, 0))
    return best
