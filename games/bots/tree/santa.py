"""Santa: the strongest bot. It searches sampled deals ("worlds") with a learnt value model.

It rates every take, payment and partial score with the model, and keeps the best few. Each of those
is played on for some turns in the same worlds, and the worse half is dropped until one is left.
"""

from collections.abc import Iterator
from itertools import islice, permutations
from math import ceil, log2
from random import Random

from games.bots.tree.candidates import every_score, every_take, likely
from games.bots.tree.packed import Play, as_move
from games.bots.tree.sampler import worlds
from games.bots.tree.sets import richest
from games.bots.tree.simulation import Simulation
from games.bots.tree.value import greedy_play, weights_for, win_chance
from games.rules.tree import Move, View
from games.rules.tree.cards import vp_for

STEPS = 800  # simulated turns per move; a count, not a time limit, so that play is repeatable
FINALISTS = 12
GLANCES = 4  # the number of worlds in which the model rates a play for the shortlist
HOPELESS = 0.25  # a play that looks this much worse than another is not searched


def choose(view: View, seat: int, seed: int) -> Move:
    return as_move(seat, search(worlds(view, Random(f"{seed}:{len(view.log)}")), STEPS))


def search(tables: Iterator[Simulation], steps: int) -> Play:
    first = list(islice(tables, GLANCES))
    table = first[0]
    if table.owed is not None and (sets := richest(table.hands[table.turn])):
        plays = _last_plays(table, (None, sets))
    else:
        plays = shortlist(first)
    totals = dict.fromkeys(plays, 0.0)
    rounds = ceil(log2(len(plays)))
    while len(plays) > 1:
        samples = max(2, steps // (rounds * len(plays) * depth(table)))
        for world in islice(tables, samples):
            for play in plays:
                totals[play] += try_out(world, play)
        plays = sorted(plays, key=totals.__getitem__, reverse=True)[: ceil(len(plays) / 2)]
    return plays[0]


def shortlist(tables: list[Simulation]) -> list[Play]:
    """The plays that the model rates highest, best first, with only a few per row or of scores."""
    table = tables[0]
    hand, weights = table.hands[table.turn], weights_for(len(table.rivals))
    looks: dict[Play, float] = {}

    def look(play: Play) -> float:
        if play not in looks:
            looks[play] = sum(win_chance(each, play, weights) for each in tables) / len(tables)
        return looks[play]

    # In a tie, prefer more VP: they still affect the places when the winner is certain.
    every = sorted(every_score(hand), key=_vp, reverse=True) + every_take(hand, table.rows)
    every.sort(key=lambda play: win_chance(table, play, weights), reverse=True)
    kinds: dict[int | None, list[Play]] = {}
    for play in every:
        kinds.setdefault(None if play[0] is None else len(play[0]), []).append(play)
    plays = likely(table)
    for price, kind in kinds.items():
        plays += sorted(kind[:10], key=look, reverse=True)[: 4 if price is None else 3]

    distinct = dict.fromkeys((pay and tuple(sorted(pay)), sets) for pay, sets in plays)
    plays = sorted(distinct, key=lambda play: (look(play), _vp(play)), reverse=True)[:FINALISTS]
    # A play that ends the game is rated 0 or 1 in each world, so its mean over a few is unreliable.
    needs, most = table.target - table.vp[table.turn], (None, richest(hand))
    floor = max([look(play) for play in plays if _vp(play) < needs], default=0) - HOPELESS
    plays = [play for play in plays if look(play) > floor]
    if _vp(most) >= needs and most not in plays:
        plays.append(most)
    # Which card goes into which row decides what the next player is offered.
    return sorted([max(_orders(play), key=look) for play in plays], key=look, reverse=True)


def try_out(world: Simulation, play: Play) -> float:
    """The mover's chance after `play`, judged a few turns on."""
    table = world.copy()
    table.play(play)
    return look_ahead(table, world.turn)


def look_ahead(table: Simulation, seat: int) -> float:
    """Play on at `table`, choosing each move greedily. Returns the win chance of `seat`."""
    weights = weights_for(len(table.rivals))
    turns = _rounds(table)
    while not table.over:
        chance, play = greedy_play(table, weights)
        if table.turn == seat:
            turns -= 1
            if turns <= 0 and not table.last_turn and 0 < chance < 1:
                return chance
        table.play(play)
    return float(table.winner == seat)


def depth(table: Simulation) -> int:
    return _rounds(table) * len(table.rivals)


def _rounds(table: Simulation) -> int:
    return 2 if len(table.rivals) == 2 else 1


def _last_plays(table: Simulation, most: Play) -> list[Play]:
    """Candidates for a last turn: the top score, and near ones that may hurt later seats more."""
    if table.owed == 1:
        return [most]
    others = [play for play in every_score(table.hands[table.turn]) if _vp(play) >= _vp(most) - 1]
    others.sort(key=lambda play: (_vp(play), len(play[1])), reverse=True)
    return list(dict.fromkeys([most, *others]))[:FINALISTS]


def _orders(play: Play) -> list[Play]:
    pay, _ = play
    return [(order, ()) for order in dict.fromkeys(permutations(pay))] if pay else [play]


def _vp(play: Play) -> int:
    return sum(vp_for(cards + santas) for _, cards, santas in play[1])
