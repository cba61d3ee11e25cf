"""The ladder's page, what a result offers, and the characters wherever they show."""

import re
from xml.etree import ElementTree

import pytest

from games.lobby.rematch import wait_for_next
from games.tables.characters import BOT_NAMES
from games.tables.models import Game, Status
from games.tree.ladder.levels import LEVELS
from games.tree.ladder.starting import start_level
from harness.factories import client_for, make_game, make_lobby, make_player
from harness.ladder import climbed, finish
from harness.server import ROOT
from harness.tree_games import close, new_game, play, words

pytestmark = pytest.mark.django_db


@pytest.fixture
def nan():
    return make_player("Nan", avatar="robin")


def bots(game):
    return [seat.bot for seat in game.seats.exclude(bot="")]


def newest():
    return Game.objects.latest("pk")


def take_the_offer(client, game):
    """Send the form under the result, as its button would."""
    html = client.get(game.get_absolute_url()).text
    assert html.count('class="primary') == 1
    form = re.search(r'<form class="play-level".*?</form>', html, re.S)[0]
    client.post("/ladder/", dict(re.findall(r'name="(\w+)" value="([^"]*)"', form)))
    return newest()


def test_play_now_seats_the_level_that_suits(client):
    client.post("/play/tree/")
    assert bots(newest()) == ["level-1"]
    finish(newest(), 1)
    client.post("/play/tree/")
    assert bots(newest()) == ["level-2"]


def test_a_stranger_looks_and_then_chooses_any_level_and_table(client):
    assert "8 · Mrs Claus" in words(client.get("/ladder/"))
    assert not Game.objects.exists()
    response = client.post("/ladder/", {"level": 8, "opponents": 4})
    game = Game.objects.get()
    assert (response.url, game.status) == (game.get_absolute_url(), Status.PLAYING)
    assert bots(game) == ["level-8"] * 4
    seats = game.seats.all()
    assert len({seat.name for seat in seats}) == len({seat.avatar for seat in seats}) == 5


@pytest.mark.parametrize(
    "form", [{}, {"level": 9}, {"level": 1, "opponents": 5}, {"level": 1, "after": "\0"}]
)
def test_a_bad_choice_is_explained_and_starts_nothing(client, form):
    response = client.post("/ladder/", form)
    assert (response.status_code, "errorlist" in response.text) == (400, True)
    assert not Game.objects.exists()


def test_the_page_shows_the_climb(nan):
    climbed(nan, 2, place=2)
    climbed(nan, 2)
    page = client_for(nan).get("/ladder/")
    assert "Your best win is over Flurry, level 2." in words(page)
    assert re.findall(r"Won \d+ of \d+", page.text) == ["Won 1 of 2"]
    assert re.findall(r'id="play-level" name="level" value="(\d)"', page.text) == ["3"]


def test_a_win_names_the_beaten_and_offers_the_next_level(nan):
    client, won = client_for(nan), climbed(nan, 1, opponents=2)
    assert "You beat Crumb, level 1." in words(client.get(won.get_absolute_url()))
    game = take_the_offer(client, won)
    assert (bots(game), game.rematch_of) == (["level-2"] * 2, won)
    assert game.seats.get(bot="").number == (won.seats.get(bot="").number - 1) % 3
    again = take_the_offer(client, won)
    assert (again.rematch_of, again.status) == (None, Status.PLAYING)


def test_the_top_level_is_offered_again(nan):
    client, won = client_for(nan), climbed(nan, 8)
    assert "top of the ladder" in words(client.get(won.get_absolute_url()))
    assert bots(take_the_offer(client, won)) == ["level-8"]


def test_the_third_loss_offers_a_gentler_level(nan):
    client, game, offered = client_for(nan), start_level(nan, 5), []
    for _loss in range(3):
        game = take_the_offer(client, finish(game, 2))
        offered += bots(game)
    assert offered == ["level-5", "level-5", "level-4"]


def test_a_game_without_a_result_offers_its_level_again(nan):
    close(game := start_level(nan, 3))
    assert bots(take_the_offer(client_for(nan), game)) == ["level-3"]


def test_a_friend_who_waits_gets_the_usual_rematch(nan):
    wait_for_next(game := start_level(nan, 3), make_player("Bob"))
    html = client_for(nan).get(finish(game, 1).get_absolute_url()).text
    assert ("rematch-button" in html, "play-level" in html) == (True, False)


def test_a_watcher_is_offered_nothing_and_cannot_take_the_rematch(client, nan):
    won = climbed(nan, 1)
    assert "play-level" not in client.get(won.get_absolute_url()).text
    client.post("/ladder/", {"level": 2, "after": won.slug})
    assert (bots(newest()), newest().rematch_of) == (["level-2"], None)


def test_a_host_is_offered_the_levels_and_old_forms_still_work():
    lobby = make_lobby()
    client, url = client_for(lobby.host), lobby.get_absolute_url()
    for page in (url, f"{url}tv/"):
        offered = re.findall(r'name="level" value="([^"]+)"', client.get(page).text)
        assert offered == [f"level-{number}" for number in range(1, 9)]
    for level in ("elf", "reindeer", "santa"):
        client.post(f"{url}add-bot/", {"level": level})
    assert bots(lobby) == ["elf", "reindeer", "santa"]
    assert "Santa (strong)" in words(client.get(url))


def test_a_character_has_its_face_and_its_translated_name_everywhere(nan):
    client, game = client_for(nan), new_game([nan], bots=["level-1"])
    lobby, url = make_lobby(players=[nan], bots=["level-1"]), game.get_absolute_url()
    play(game, 2)

    def check(*pages):
        for page in pages:
            html = client.get(page, headers={"Accept-Language": "de"}).text
            assert "characters.svg#gingerbread" in html, page
            assert "Krümel" in html, page
            assert "Crumb" not in html, page

    check(lobby.get_absolute_url(), f"{lobby.get_absolute_url()}tv/", url, f"{url}tv/")
    finish(game, 1)
    check(url, f"{url}tv/", f"{url}replay/", "/history/")


def test_every_level_has_a_face_of_its_own():
    sprite = ElementTree.parse(ROOT / "xmas/static/site/characters.svg").getroot()
    assert [level.character.face for level in LEVELS.values()] == [s.get("id") for s in sprite]


def test_a_game_against_an_old_bot_leads_to_the_ladder(nan):
    game = finish(make_game(players=[nan], bots=["elf"]), 1)
    html = client_for(nan).get(game.get_absolute_url()).text
    assert 'href="/ladder/"' in html
    assert "characters.svg" not in html


def test_opponents_of_one_level_have_names_without_numbers(nan):
    names = {seat.name for seat in start_level(nan, 2, 4).seats.filter(bot="level-2")}
    assert len(names) == 4
    assert names - set(BOT_NAMES) == {"Flurry"}
    assert start_level(make_player("Flurry"), 2).seats.get(player=None).name in BOT_NAMES
