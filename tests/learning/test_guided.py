import re
from datetime import timedelta
from unittest.mock import patch

import pytest

from games.jobs.worker import run_due
from games.players.models import Player
from games.rules.tree import Take, start, view
from games.tables.models import Game
from games.tree.learning import guided
from harness.guided import advised_move, followed
from harness.tree_games import Tab, new_game, play, position, words

pytestmark = pytest.mark.django_db


def open_guided(client):
    client.post("/learn/tree/")
    game = Game.objects.get()
    return game, Tab(game, client=client)


def next_tap(tab):
    return re.search(r'data-next="([^"]*)"', tab.html)[1]


def obey(game, tab, clock):
    """Tap whatever the guide names until the game ends. Returns the number of taps."""
    taps = 0
    while not (now := position(game)).over:
        if now.turn:
            clock.shift(timedelta(seconds=2))
            run_due()
            assert position(game).turn != now.turn
            tab.refresh()
            continue
        taps += 1
        assert f'id="{next_tap(tab)}"' in tab.html
        if next_tap(tab) == "confirm":
            tab.post("move")
        else:
            tab.tap(next_tap(tab))
    return taps


def test_following_the_guide_wins_in_a_few_taps_and_leads_to_level_1(client, clock):
    assert client.get("/learn/tree/").status_code == 405
    game, tab = open_guided(client)
    assert obey(game, tab, clock) == 14
    assert position(game).log == followed()[-1].log
    assert "Well done! You have the most stars." in tab.text
    assert "Good to know" not in tab.text

    (main,) = re.findall(r'<button class="primary.*?</button>', tab.html, re.DOTALL)
    assert "Play level 1" in main
    address = re.search(r'id="guide-end".*?action="(.*?)"', tab.html, re.DOTALL)[1]
    client.post(address, dict(re.findall(r'name="(\w+)" value="(\w+)"', main)))
    real = Game.objects.exclude(pk=game.pk).get()
    assert not guided.is_guided(real)
    assert [seat.bot for seat in real.seats.all() if seat.bot] == ["level-1"]


def test_without_javascript_a_stray_choosing_tap_is_led_back(client):
    _, tab = open_guided(client)
    tab.tap("row-3")
    assert next_tap(tab) == "clear"
    assert '<span data-step="clear">' in tab.html
    tab.tap("clear")
    assert next_tap(tab) == "row-1"


def test_a_game_begun_on_the_released_version_is_guided_to_its_end(client, clock):
    with patch.multiple(guided, SEED="first-christmas-6907", TEACHER="reindeer"):
        game, tab = open_guided(client)
    play(game, how=lambda game: Take(0, 1))
    obey(game, tab, clock)
    assert "Play level 1" in tab.text
    assert ("Well done" in tab.text) == ("You win!" in tab.text)


def test_only_the_step_of_a_guided_game_counts_as_advised():
    game, first = Game(seed=guided.SEED), start(guided.SEED, 2, guided.TARGET)
    seen = view(first, 0)
    assert guided.was_advised(game, seen, advised_move(first))
    assert not guided.was_advised(game, seen, Take(0, 2, seen.hand[:1]))
    assert not guided.was_advised(Game(seed="tinsel"), seen, advised_move(first))


def test_a_private_site_teaches_no_stranger(client, settings):
    settings.XMAS_INVITE_ONLY = True
    assert client.post("/learn/tree/").status_code == 403
    assert not Player.objects.exists()


def test_other_games_have_no_guide():
    assert 'id="guide"' not in Tab(new_game(("Wendy",), bots=("elf",)), 0).html


@pytest.mark.parametrize("action", ["resign", "agree-to-end"])
def test_a_learner_who_stops_early_gets_the_other_lessons_and_no_praise(client, action):
    game, tab = open_guided(client)
    play(game, 4, lambda game: advised_move(position(game)))
    said = words(tab.post(f"do/{action}"))
    assert "Play level 1" in said
    assert "Santa can be any card" in said
    assert "pay one card" not in said
    assert "Well done" not in said
    assert "You have the most" not in said
