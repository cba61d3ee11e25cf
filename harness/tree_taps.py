"""The taps that make a move on the board of Christmas Tree."""

from collections import Counter, deque

from games.rules.tree import Take
from games.tree.drafts import STEPPERS, Draft, after_tap


def is_same(draft, move):
    """The same row and cards in any order, or the same sets."""
    if isinstance(move, Take):
        return draft.row == move.row and Counter(draft.pay) == Counter(move.pay)
    return set(draft.sets) == set(move.sets)


def _worth_trying(draft, move):
    """The ids of those buttons on the board that could bring the draft nearer to `move`."""
    if isinstance(move, Take):
        slots = [f"slot-{row}" for row in range(1, draft.row)]
        return [*(f"card-{card}" for card in dict.fromkeys(move.pay)), *slots]
    wanted = {each.item: each for each in move.sets}
    found = [] if draft else ["best"]
    if draft and (last := draft.sets[-1]) != (goal := wanted.get(last.item, last)):
        gap = goal.cards - last.cards, goal.santas - last.santas
        steps = [step for step, (a, b) in STEPPERS.items() if a * gap[0] + b * gap[1] > 0]
        found += [f"{step}-{last.item}" for step in steps]
    wrong = {each.item for each in {*draft.sets} ^ {*move.sets}}
    return found + [f"card-{item}" for item in sorted(wrong)]


def taps_for(move, view):
    """The fewest taps that choose `move`, without Confirm, and the draft that they make."""
    first = [f"row-{move.row}"] if isinstance(move, Take) else []
    start = after_tap(Draft(), view, first[0]) if first else Draft()
    queue, reached = deque([(start, first)]), {start}
    while queue:
        draft, taps = queue.popleft()
        if is_same(draft, move):
            return taps, draft
        for tap in _worth_trying(draft, move):
            if (after := after_tap(draft, view, tap)) not in reached:
                reached.add(after)
                queue.append((after, [*taps, tap]))
    raise AssertionError(f"no taps make {move}")
