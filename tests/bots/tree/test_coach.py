import json
from itertools import islice
from random import Random

import pytest

from games.bots import coach
from games.bots.coach import review
from games.bots.coach.reasons import reason
from games.bots.tree import santa
from games.bots.tree.packed import as_play
from games.bots.tree.sampler import worlds
from games.rules import tree
from games.rules.tree import Resign, Score, Set, Take
from tests.bots.tree.playing import ROWS, bot_game, laid_out, own_view, with_other_secrets


@pytest.fixture(autouse=True)
def hasty(monkeypatch):
    monkeypatch.setattr(santa, "STEPS", 150)
    monkeypatch.setattr(review, "CHANCE_WORLDS", 8)
    monkeypatch.setattr(review, "COST_WORLDS", 32)


def score(*sets):
    return Score(0, tuple(Set(*each) for each in sets))


def test_a_review_of_a_whole_game():
    record = bot_game("elf", "reindeer")
    turns = [coach.judge(*question) for question in coach.questions(record, 0)]
    assert json.loads(json.dumps(turns)) == turns
    assert [turn["number"] for turn in turns] == list(range(len(record.moves) + 1))
    assert [turn["move"] for turn in turns if turn["move"]] == list(record.moves[::2])
    assert all(0 <= turn["chance"] <= 1 for turn in turns)
    assert turns[-1]["chance"] == (record.end().places[0] == 1)

    positions = list(record.rules.positions(record.start(), record.moves))
    worst = coach.costliest(turns)
    assert 1 <= len(worst) <= 3
    assert worst[0]["mistake"]["cost"] == max(t["mistake"]["cost"] for t in turns if t["mistake"])
    for turn in worst:
        mistake = turn["mistake"]
        tree.apply(positions[turn["number"]], tree.parse_move(mistake["better"]))
        assert mistake["better"] != turn["move"]
        assert mistake["cost"] > mistake["noise"]
        assert set(mistake["reason"]) == {"code", *coach.REASONS[mistake["reason"]["code"]]}


def test_it_judges_by_what_the_player_knew():
    position = tree.start("s", 3, 12)
    other = with_other_secrets(position, 0)
    assert coach.judge(own_view(other), Take(0, 1)) == coach.judge(own_view(position), Take(0, 1))


def test_a_missed_win_is_a_mistake():
    seen = own_view(laid_out("6 bell", "3 bell, 3 candy", vp=(12, 13)))
    turn = coach.judge(seen, Take(0, 1))
    assert turn["chance"] == 1
    assert turn["mistake"]["better"] == score(("bell", 6)).as_record()
    assert turn["mistake"]["cost"] > 0.9
    assert turn["mistake"]["reason"] == {"code": "finish_now", "total": 15}


def test_a_retry_is_accepted_if_it_is_about_as_good():
    seen = own_view(laid_out("6 bell, 3 gift", "3 bell, 3 candy", vp=(12, 13)))
    mistake = coach.judge(seen, Take(0, 1))["mistake"]
    better = tree.parse_move(mistake["better"])
    (other,) = {score(("bell", 6)), score(("bell", 6), ("gift", 3))} - {better}
    moves = better, other, Take(0, 2, ("gift",))
    verdicts = [coach.judge_retry(seen, move, mistake)["verdict"] for move in moves]
    assert verdicts == ["same", "good", "costly"]


def test_a_good_move_has_a_merit_and_a_mistake_has_none():
    seen = own_view(laid_out("6 bell", "3 bell, 3 candy", vp=(12, 13)))
    merit = coach.judge(seen, score(("bell", 6)))["merit"]
    assert merit["chance_played"] > merit["chance_others"] + 0.5
    assert "merit" not in coach.judge(seen, Take(0, 1))


def test_luck_is_never_called_a_mistake(monkeypatch):
    """Every move is given the same true chance, and a great deal of noise."""
    random = Random(0)
    monkeypatch.setattr(santa, "try_out", lambda table, play: random.random())
    seen = own_view(tree.start("s", 2, 15))
    assert not any(coach.judge(seen, Take(0, 1), seed)["mistake"] for seed in range(20))


def test_a_resignation_is_not_judged_and_leaves_no_chance():
    position = tree.start("s", 3, 12)
    assert coach.judge(tree.view(position, 1), Resign(1))["mistake"] is None
    after = tree.apply(position, Resign(1))
    assert coach.judge(tree.view(after, 1))["chance"] == 0
    assert 0.2 < coach.judge(tree.view(after, 2))["chance"] < 0.8


def test_it_refuses_a_spectator_and_another_seats_move():
    position = tree.start("s", 2, 15)
    for seat, move in ((None, None), (1, Take(0, 1))):
        with pytest.raises(ValueError, match="seat that it judges"):
            coach.judge(tree.view(position, seat), move)


def rows(**changes):
    return [changes.get(f"row{number}", row) for number, row in enumerate(ROWS, 1)]


CASES = {
    "finish_now": (
        laid_out("6 bell", "", vp=(13, 0)), Take(0, 1), score(("bell", 6)), {"total": 16},
    ),
    "last_turn": (
        laid_out("6 bell, 3 gift", "", vp=(12, 15), owed=frozenset({0})),
        score(("bell", 6)), score(("bell", 6), ("gift", 3)), {"vp": 4, "played_vp": 3},
    ),
    "ended_too_soon": (
        laid_out("3 bell", "6 candy", vp=(14, 13)), score(("bell", 3)), Take(0, 1), {"rival": 1},
    ),
    "rival_could_end": (
        laid_out("3 bell", "6 bell", vp=(9, 12)), Take(0, 1), score(("bell", 3)), {"rival": 1},
    ),
    "exposed": (
        laid_out("6 bell, 6 gift", "3 bell, 3 gift"), Take(0, 1), score(("bell", 6), ("gift", 6)),
        {"item": "bell", "count": 6, "rival": 1},
    ),
    "missed_raid": (
        laid_out("3 bell, 6 gift", "8 bell"), score(("gift", 6)), score(("bell", 3), ("gift", 6)),
        {"item": "bell", "rival": 1, "cards": 4},
    ),
    "scored_too_soon": (
        laid_out("3 bell", "", rows=rows(row1="3 bell")), score(("bell", 3)), Take(0, 1),
        {"vp": 1, "row": 1},
    ),
    "score_more": (
        laid_out("6 bell", ""), score(("bell", 3)), score(("bell", 6)), {"vp": 3, "played_vp": 1},
    ),
    "keep_growing": (
        laid_out("6 bell, 4 gift", ""), score(("bell", 6), ("gift", 4)), score(("bell", 6)),
        {"item": "gift", "count": 4},
    ),
    "spent_santa": (
        laid_out("bell, santa", ""), Take(0, 2, ("santa",)), Take(0, 2, ("bell",)), {"count": 1},
    ),
    "broke_group": (
        laid_out("6 bell, tree", ""), Take(0, 2, ("bell",)), Take(0, 2, ("tree",)),
        {"item": "bell", "count": 6},
    ),
    "fed_rival": (
        laid_out("bell, snowman", "5 bell", rows=rows(row1="3 tree")),
        Take(0, 2, ("bell",)), Take(0, 2, ("snowman",)), {"item": "bell", "row": 1, "rival": 1},
    ),
    "left_row": (
        laid_out("tree", "2 bell", rows=rows(row1="4 bell", row2="4 gift")),
        Take(0, 2, ("tree",)), Take(0, 1), {"row": 1, "rival": 1},
    ),
    "more_vp": (
        laid_out("4 bell, tree", "", rows=rows(row2="2 bell")), Take(0, 1), Take(0, 2, ("tree",)),
        {"row": 2, "vp": 3, "played_vp": 1},
    ),
    "more_cards": (
        laid_out("bell, gift, tree", "", rows=rows(row1="candy")),
        Take(0, 1), Take(0, 4, ("bell", "gift", "tree")), {"row": 4, "cards": 1},
    ),
    "bigger_group": (
        laid_out("bell, candy, gift", "", rows=rows(row2="bell, candy")),
        Take(0, 1), Take(0, 2, ("gift",)), {"row": 2, "item": "bell", "count": 2},
    ),
    "long_run": (
        laid_out("bell, snowman", ""), Take(0, 2, ("bell",)), Take(0, 2, ("snowman",)), {},
    ),
}  # fmt: skip


@pytest.mark.parametrize("code", coach.REASONS)
def test_each_reason_is_given_where_it_is_true(code):
    position, played, better, facts = CASES[code]
    tables = list(islice(worlds(own_view(position), Random(0)), 12))
    assert reason(tables, as_play(played), as_play(better)) == {"code": code, **facts}
    assert f"\n    {code} " in coach.__doc__
