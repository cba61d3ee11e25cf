"""The baseline bot. It samples the hidden cards, and plays each likely move out as Reindeer."""

from itertools import islice
from random import Random

from games.bots.tree.candidates import likely
from games.bots.tree.packed import Play, as_move
from games.bots.tree.reindeer import rule_of_thumb
from games.bots.tree.sampler import worlds
from games.bots.tree.simulation import Simulation
from games.rules.tree import Move, View

ROLLOUTS = 24


def choose(view: View, seat: int, seed: int) -> Move:
    tables = list(islice(worlds(view, Random(f"{seed}:{len(view.log)}")), ROLLOUTS))

    def merit(play: Play) -> tuple[int, int]:
        """The number of wins, then the VP lead to break ties. All plays use the same deals."""
        ends = [_play_out(table.copy(), play) for table in tables]
        lead = sum(end.vp[seat] - max(end.vp[rival] for rival in end.rivals[seat]) for end in ends)
        return sum(end.winner == seat for end in ends), lead

    return as_move(seat, max(likely(tables[0]), key=merit))


def _play_out(table: Simulation, play: Play) -> Simulation:
    table.play(play)
    while not table.over:
        needs = table.target - table.vp[table.turn]
        table.play(rule_of_thumb(table.hands[table.turn], table.rows, needs, table.last_turn))
    return table
