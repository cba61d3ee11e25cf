"""Why one play is better than another: the largest difference in what follows from them.

Each cause is given a size on the scale of `worth`, where a VP is about 10 and a card about 4.
"""

from collections.abc import Iterator

from games.bots.coach.aftermath import Aftermath
from games.bots.tree.packed import Play, size, unpack
from games.bots.tree.reindeer import GROUP_WORTH, SANTA_WORTH, worth
from games.bots.tree.sets import FULL, most_vp
from games.bots.tree.simulation import Simulation
from games.rules.fields import Json
from games.rules.tree import ITEMS, SANTA

REASONS = {
    "finish_now": ("total",),
    "last_turn": ("vp", "played_vp"),
    "ended_too_soon": ("rival",),
    "rival_could_end": ("rival",),
    "exposed": ("item", "count", "rival"),
    "missed_raid": ("item", "rival", "cards"),
    "scored_too_soon": ("vp", "row"),
    "score_more": ("vp", "played_vp"),
    "keep_growing": ("item", "count"),
    "spent_santa": ("count",),
    "broke_group": ("item", "count"),
    "fed_rival": ("item", "row", "rival"),
    "left_row": ("row", "rival"),
    "more_vp": ("row", "vp", "played_vp"),
    "more_cards": ("row", "cards"),
    "bigger_group": ("row", "item", "count"),
    "long_run": (),
}
CARD = 4
SLIGHT = 1.5  # a smaller cause is not reported, and the reason is "long_run"
OFTEN = 0.3  # the share of the worlds in which something must happen to count as a cause

Cause = tuple[float, str, tuple[object, ...]]  # its size, its code, and its facts in order


def reason(tables: list[Simulation], played: Play, better: Play) -> Json:
    table, bad, good = tables[0], Aftermath(tables, played), Aftermath(tables, better)
    causes: list[Cause] = [
        (SLIGHT, "long_run", ()),
        *_raids(bad, good),
        *_scores(bad, good),
        *_payments(table, bad, good),
        *_rows(bad, good),
    ]
    _, code, facts = next(
        _decisive_causes(table, bad, good), max(causes, key=lambda cause: cause[0])
    )
    return {"code": code, **dict(zip(REASONS[code], facts, strict=True))}


def _decisive_causes(table: Simulation, bad: Aftermath, good: Aftermath) -> Iterator[Cause]:
    """Causes that decide the game outright, and so come before any other."""
    if table.owed is not None and good.vp > bad.vp:
        yield 0, "last_turn", (good.vp, bad.vp)
    if good.ends and not bad.ends:
        yield 0, "finish_now", (good.total,)
    if good.ends and good.vp > bad.vp:
        yield 0, "score_more", (good.vp, bad.vp)
    rivals = table.rivals[table.turn]
    winner = max(rivals, key=bad.won_by.__getitem__)
    if bad.ends and not good.ends and bad.won_by[winner]:
        yield 0, "ended_too_soon", (winner,)
    for rival, times in (bad.ended_by - good.ended_by).most_common(1):
        if times >= OFTEN * bad.worlds:
            yield 0, "rival_could_end", (rival,)


def _raids(bad: Aftermath, good: Aftermath) -> Iterator[Cause]:
    """Causes from forced discards. Each card counts twice, because the scorer draws one for it."""
    losses = (bad.lost.total() - good.lost.total()) / bad.worlds
    for (rival, item), _ in (bad.lost - good.lost).most_common(1):
        if bad.held[item] >= 2:
            yield 2 * CARD * losses, "exposed", (item, bad.held[item], rival)
    raid = (good.raided.total() - bad.raided.total()) / bad.worlds
    for (rival, item), _ in (good.raided - bad.raided).most_common(1):
        if cards := round(good.drew / good.worlds):
            yield 2 * CARD * raid, "missed_raid", (item, rival, cards)


def _scores(bad: Aftermath, good: Aftermath) -> Iterator[Cause]:
    if bad.sets and good.row:
        # How much more the hand is worth after the take, counting the scored VP as worth too.
        yield (
            worth(good.hand) - worth(bad.hand) - 10 * bad.vp,
            "scored_too_soon",
            (bad.vp, good.row),
        )
    if bad.sets and good.sets:
        yield CARD * (good.vp - bad.vp), "score_more", (good.vp, bad.vp)
        for item in ITEMS:
            if bad.held[item] + 1 < good.held[item] < FULL:
                yield good.held[item] - bad.held[item], "keep_growing", (item, good.held[item])


def _payments(table: Simulation, bad: Aftermath, good: Aftermath) -> Iterator[Cause]:
    hand = unpack(table.hands[table.turn])
    spent = bad.paid.count(SANTA) + sum(santas for _, _, santas in bad.sets)
    spent -= good.paid.count(SANTA) + sum(santas for _, _, santas in good.sets)
    if spent > 0:  # a Santa that was scored did earn something
        yield SANTA_WORTH * spent / (2 if bad.sets else 1), "spent_santa", (spent,)
    for item in ITEMS:
        extra = bad.paid.count(item) - good.paid.count(item)
        if extra > 0 and hand.count(item) >= 2 and good.held[item] > bad.held[item]:
            loss = GROUP_WORTH[bad.held[item] + extra] - GROUP_WORTH[bad.held[item]]
            yield loss - CARD * extra / 2, "broke_group", (item, hand.count(item))


def _rows(bad: Aftermath, good: Aftermath) -> Iterator[Cause]:
    for (rival, row), times in bad.taken.items():
        gift = (bad.gained[rival] - good.gained[rival]) / bad.worlds
        if times < OFTEN * bad.worlds or not good.row:
            continue
        if row == good.row:
            yield gift, "left_row", (row, rival)
        elif (paid := bad.paid[row - 1 : row]) and paid != good.paid[row - 1 : row]:
            yield gift, "fed_rival", (paid[0], row, rival)

    if not (bad.row and good.row) or bad.row == good.row:
        return
    gain = worth(good.hand) - worth(bad.hand)
    item = max(ITEMS, key=lambda it: GROUP_WORTH[good.held[it]] - GROUP_WORTH[bad.held[it]])
    if most_vp(good.hand) > most_vp(bad.hand):
        yield gain, "more_vp", (good.row, most_vp(good.hand), most_vp(bad.hand))
    elif (cards := size(good.hand) - size(bad.hand)) > 0:
        yield max(gain, CARD * cards / 2), "more_cards", (good.row, cards)
    elif good.held[item] > max(bad.held[item], 1):
        yield gain, "bigger_group", (good.row, item, good.held[item])
