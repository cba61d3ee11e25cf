"""The crash benchmark reports zeros, so here it is shown to notice a fault."""

from types import SimpleNamespace

from benchmarks.crash import TreePlay, count_rush
from games.rush.live.interface import Phase
from harness.remote import TreeTable
from harness.rush_table import Party


def test_a_lost_or_doubled_tree_move_is_counted():
    play = TreePlay(TreeTable("slug", "seed", 7, [None] * 2))
    play.sent, play.confirmed = 4, [0, 1, 2]
    moves = [move.as_record() for move in play.table.moves]

    def faults(stored):
        counts = play.count(stored)
        return counts["lost"], counts["doubled"]

    assert faults(moves[:3]) == faults(moves[:4]) == (0, 0)
    assert faults(moves[:2]) == (1, 0)
    assert faults([*moves[:3], moves[2]]) == (0, 1)


def test_a_lost_hand_or_a_pass_too_many_is_counted():
    party = Party(seats=2, lives=2)
    party.play_until(Phase.RESULT, party.start())
    passers = [move["seat"] for move in party.moves if move["do"] == "pass"]
    phones = [SimpleNamespace(results={1}, passes={1: passers.count(seat)}) for seat in (0, 1)]

    def faults(stored):
        counts = count_rush({"seed": "test", "option": 2}, phones, stored)
        return counts["lost"], counts["doubled"]

    assert faults(party.moves) == (0, 0)
    assert faults([]) == (len(passers) + 1, 0)
    phones[0].passes[1] -= 1
    assert faults(party.moves) == (0, 1)
