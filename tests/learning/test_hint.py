from threading import BoundedSemaphore
from unittest.mock import patch

import pytest

from games.bots.tree import choose
from games.limits.rates import HINTS
from games.rules.tree import view
from games.tree.learning import thinking, views
from games.tree.wording import Sentence
from harness.tree_games import Tab, new_game, play, position, sensible_move, words

pytestmark = pytest.mark.django_db


@pytest.fixture
def thinker():
    with patch.object(
        thinking,
        "run_in_pool",
        side_effect=lambda _choose, _name, seen, timeout: choose("reindeer", seen),
    ) as mock:
        yield mock


def against_a_bot():
    return new_game(("Wendy",), bots=("elf",))


def test_a_hint_is_on_the_board_and_ready_to_confirm():
    game = against_a_bot()
    tab = Tab(game, 0)
    assert "Hint" in tab.text
    response = tab.post("hint")
    hinted = response.context["draft"].move(0)
    assert "This is the coach’s move. Take row" in words(response)
    assert not position(game).log
    tab.post("move")
    assert position(game).log[0].move == hinted


def test_a_hint_works_without_a_script_and_from_the_players_view_alone(thinker):
    game = against_a_bot()
    tab = Tab(game, 0)
    page = tab.client.post(f"{tab.url}tree/hint/", tab.fields, follow=True)
    assert page.context["draft"].move(0) == sensible_move(game)
    assert thinker.call_args.args == (choose, "santa", view(position(game), 0))


def test_there_are_no_hints_against_a_person(thinker):
    tab = Tab(new_game(bots=("elf",)), 0)
    assert "Hint" not in tab.text
    assert tab.post("hint")["HX-Redirect"] == tab.url
    assert "only for games against bots" in words(tab.client.get(tab.url))
    thinker.assert_not_called()


def test_there_are_no_hints_for_a_stranger_an_old_page_or_another_turn(thinker, client):
    game = against_a_bot()
    stale = Tab(game, 0)
    Tab(game, client=client).post("hint", seat=0)
    play(game)
    Tab(game, 0).post("hint")
    play(game)
    stale.post("hint")
    thinker.assert_not_called()


def test_hints_are_rate_limited(thinker):
    tab = Tab(against_a_bot(), 0)
    codes = [tab.post("hint").status_code for _ in range(HINTS.times + 1)]
    assert codes[-2:] == [200, 429]


def test_a_hint_says_what_speaks_for_the_move(thinker):
    with patch.object(views, "hint_reason", return_value=Sentence("That reaches the target.")):
        assert "That reaches the target." in words(Tab(against_a_bot(), 0).post("hint"))


def test_hints_do_not_queue_up_for_santa(thinker, monkeypatch):
    monkeypatch.setattr(thinking, "_thinkers", BoundedSemaphore(1))
    tab = Tab(against_a_bot(), 0)
    with thinking._thinkers:
        assert "The coach is busy" in words(tab.post("hint"))
    assert thinker.call_count == 0
    assert "The coach is busy" not in words(tab.post("hint"))
    tab.post("hint")
    assert thinker.call_count == 2
