from random import Random

import pytest

from games.bots.tree import BOTS, LEVELS, choose, learn, rollout, santa, value
from games.bots.tree.candidates import every_score, every_take, likely
from games.bots.tree.packed import as_move
from games.bots.tree.sampler import worlds
from games.rules import tree
from games.rules.tree import Score, Set, Skip, Take
from tests.bots.tree.playing import bot_game, laid_out, own_view, random_game, with_other_secrets


@pytest.fixture
def hasty(monkeypatch):
    monkeypatch.setattr(santa, "STEPS", 60)
    monkeypatch.setattr(rollout, "ROLLOUTS", 2)


def move_of(name, position):
    return choose(name, own_view(position))


def test_the_levels_on_offer():
    assert LEVELS == ("elf", "reindeer", "santa")


@pytest.mark.parametrize("name", BOTS)
def test_every_move_is_legal_in_any_position(name, hasty):
    for seed in range(8):
        positions = random_game(seed)[:-1]
        for position in positions[:: -25 if name in ("santa", "level-7", "level-8") else -4]:
            move = move_of(name, position)
            assert not isinstance(move, tree.Resign)
            assert tree.apply(position, move).log[-1].move == move


def test_every_candidate_is_legal():
    for position in random_game(4)[:-1:5] + random_game(7)[:-1:9]:
        table = next(worlds(own_view(position), Random(0)))
        hand = table.hands[table.turn]
        for play in likely(table) + every_score(hand) + every_take(hand, table.rows):
            assert tree.apply(position, as_move(position.turn, play)) != position


@pytest.mark.parametrize("name", BOTS)
def test_hidden_cards_and_the_games_seed_change_no_choice(name, hasty):
    for seed in range(4):
        positions = random_game(seed)
        position = positions[len(positions) // 4]
        other = with_other_secrets(position, position.turn)
        assert other.hands != position.hands
        assert move_of(name, other) == move_of(name, position)


@pytest.mark.parametrize("name", BOTS)
def test_a_bot_with_no_move_skips(name):
    position = laid_out("bell", "gift", rows=("", "", "", "", "7 tree"), draw=())
    assert move_of(name, position) == Skip(0)


def test_a_bot_needs_a_known_name_and_the_turn():
    position = tree.start("s", 2, 15)
    with pytest.raises(ValueError, match="no bot called"):
        move_of("grinch", position)
    for seat in (None, 1):
        with pytest.raises(ValueError, match="whose turn"):
            choose("elf", tree.view(position, seat))


def test_elf_scores_as_soon_as_it_can():
    assert move_of("elf", laid_out("3 bell, gift", "")) == Score(0, (Set("bell", 3),))


def test_reindeer_grows_its_largest_group_and_pays_with_odd_cards():
    move = move_of("reindeer", laid_out("4 snowman, santa, 2 bell, candy, tree", ""))
    assert (move.row, sorted(move.pay)) == (5, ["bell", "bell", "candy", "tree"])


@pytest.mark.parametrize(
    ("hand", "changes", "kind"),
    [
        ("6 bell, 5 gift", {}, Take),
        ("6 bell, 6 gift", {}, Score),
        ("3 bell", {"vp": (14, 0)}, Score),
        ("3 bell", {"vp": (0, 15), "owed": frozenset({0})}, Score),
        ("3 bell", {"quiet": 8}, Score),
    ],
)
def test_when_reindeer_scores(hand, changes, kind):
    assert isinstance(move_of("reindeer", laid_out(hand, "", **changes)), kind)


def test_reindeer_beats_elf():
    games = [bot_game("elf", "reindeer", seed=str(seed), target=15) for seed in range(40)]
    assert sum(game.end().places[1] == 1 for game in games) >= 30


def test_santa_takes_a_sure_win():
    position = laid_out("6 bell, gift", "5 candy", vp=(12, 12))
    assert move_of("santa", position) == Score(0, (Set("bell", 6),))


def test_santa_ends_the_game_on_a_tie_only_from_the_later_seat():
    first = laid_out("3 bell, 2 snowman", "6 candy", vp=(14, 12))
    second = laid_out("6 candy", "3 bell, 2 snowman", vp=(12, 14), turn=1)
    assert not isinstance(move_of("santa", first), Score)
    assert move_of("santa", second) == Score(1, (Set("bell", 3),))


def test_santa_spends_santas_where_they_cost_the_rival_the_answer():
    position = laid_out("5 bell, 2 candy, santa", "6 candy", vp=(12, 13))
    assert move_of("santa", position) == Score(0, (Set("bell", 5), Set("candy", 2, 1)))


def test_santa_scores_all_he_can_in_a_lost_last_turn():
    position = laid_out("6 bell, 3 gift", "", "", vp=(0, 0, 15), owed=frozenset({0, 1}))
    assert move_of("santa", position).vp == 4


def test_santa_plays_again_as_he_did_from_the_same_seed(hasty):
    seen = own_view(random_game(0)[6])
    assert choose("santa", seen, seed=7) == choose("santa", seen, seed=7)


def test_learning_from_nothing_finds_that_a_lead_is_good(tmp_path, monkeypatch):
    weights = value.Weights()
    learn.learn(weights, players=2, games=40, rate=0.08, random=Random(0))
    assert weights["lead", 2] > 0.1
    monkeypatch.setattr(learn, "FOLDER", tmp_path)
    monkeypatch.setattr(value, "FOLDER", tmp_path)
    learn.save(weights, 2)
    stored = value.weights_for.__wrapped__(2)
    assert all(abs(stored[key] - weight) <= learn.SMALLEST for key, weight in weights.items())
