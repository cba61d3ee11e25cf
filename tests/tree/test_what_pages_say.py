"""What lobbies, results and the home page say of a game of Tree is so, and is enough."""

from datetime import timedelta
from hashlib import sha256

import pytest
from django.test import Client

from games.lobby import rematch, seating, starting
from games.players.locale import ZONE_COOKIE
from games.tables.models import Game
from games.tree import holidays, paces, presence, turns
from games.tree.models import Presence
from harness.factories import client_for, make_lobby, make_player
from harness.tree_games import close, new_game, seat, words

pytestmark = pytest.mark.django_db


def page(player, path):
    return words(client_for(player).get(path))


def test_the_finish_stays_where_it_was_chosen_whoever_is_host(clock):
    wendy = make_player(time_zone="Pacific/Auckland")
    bob, cy = (make_player(name, time_zone="America/Chicago") for name in ("Bob", "Cy"))
    options = {"pace": "date", "finish_by": "2026-12-24"}
    client_for(wendy).post("/new/tree/", options)
    game = Game.objects.get()
    left = paces.time_to_finish(game)
    for player in (bob, cy):
        starting.join(game, player)
    starting.leave(game, wendy)
    client_for(bob).post(f"{game.get_absolute_url()}options/", {**options, "option": 5})
    game = starting.start(game)
    assert (game.host, game.option, paces.time_to_finish(game)) == (bob, 5, left)
    close(game)
    assert paces.time_to_finish(rematch.rematch(game, cy)) == left


def test_an_older_game_keeps_its_first_hosts_zone(clock):
    players = [make_player(time_zone="Pacific/Auckland"), "Bob", "Cy"]
    game = new_game(players, pace="date", settings={"finish_by": "2026-12-24"})
    left = paces.time_to_finish(game)
    turns.resign(game, seat(game, 0))
    game.refresh_from_db()
    assert (game.host.name, paces.time_to_finish(game)) == ("Bob", left)


def test_a_rematch_after_its_date_shows_the_real_pace(clock):
    old = new_game(pace="date", settings={"finish_by": "2026-12-02"})
    close(old)
    clock.shift(timedelta(days=3))
    url = rematch.rematch(old, old.host).get_absolute_url()
    assert "1 day a turn, as the date to finish by has passed" in page(old.host, url)


def test_a_lobby_with_only_bots_shows_the_real_pace():
    game = make_lobby(players=["Wendy"], bots=["elf"], settings={"pace": "2m"})
    assert "No time limit, as the others are bots" in page(game.host, game.get_absolute_url())
    seating.sit(game, make_player("Bob"))
    assert "2 minutes a turn" in page(game.host, game.get_absolute_url())


@pytest.mark.parametrize(("vp", "is_tie"), [(9, True), (8, False)])
def test_a_tie_on_vp_is_explained(vp, is_tie):
    game = new_game()
    turns.resign(game, seat(game, 1))
    game.seats.update(conduct="", vp=9)
    game.seats.filter(place=2).update(vp=vp)
    assert ("With equal VP" in page(game.host, game.get_absolute_url())) == is_tie


def test_a_time_names_its_zone_until_the_browser_has_given_its_own(clock):
    url, browser = new_game().get_absolute_url(), Client()
    assert "Due Wed at noon UTC" in words(browser.get(url))  # short, to fit on the board's one line
    assert "12:00 Uhr UTC" in words(browser.get(url, headers={"Accept-Language": "de"}))
    browser.cookies[ZONE_COOKIE] = "Europe/Berlin"
    shown = words(browser.get(url))
    assert "Due Wednesday at 1 pm" in shown
    assert "UTC" not in shown


@pytest.mark.parametrize(
    ("happening", "said"),
    [
        (lambda game: Presence.objects.create(seat=seat(game, 0), missed=3), "A stand-in has your"),
        (lambda game: presence.agree_to_end(game, seat(game, 1)), "Bob asks to end the game"),
        (lambda game: presence.agree_to_end(game, seat(game, 0)), "You asked to end the game"),
        (lambda game: turns.resign(game, seat(game, 0)), "You have resigned"),
        (lambda game: holidays.begin(game.host, timedelta(days=2)), "You are on holiday"),
    ],
)
def test_the_home_page_says_what_matters_more_than_the_turn(happening, said):
    game = new_game(("Wendy", "Bob", "Cy"))
    wendy = game.host
    assert said not in page(wendy, "/")
    happening(game)
    assert said in page(wendy, "/")


@pytest.mark.parametrize(("length", "days"), [(timedelta(seconds=2), 21), (timedelta(hours=9), 20)])
def test_a_holiday_that_is_ended_at_once_costs_no_day(clock, length, days):
    wendy = make_player()
    holidays.begin(wendy, timedelta(days=7))
    clock.shift(length)
    holidays.end(wendy)
    assert f"You have {days} days left" in page(wendy, "/holiday/")


def test_the_proof_says_that_they_match_once_the_seed_is_shown():
    game = new_game()
    before = page(game.host, game.get_absolute_url())
    turns.resign(game, seat(game, 1))
    after = page(game.host, f"{game.get_absolute_url()}replay/")
    fingerprint = sha256(game.seed.encode()).hexdigest()
    proof = (fingerprint, game.seed, "They match.")
    assert [each in before for each in proof] == [True, False, False]
    assert [each in after for each in proof] == [True, True, True]


@pytest.mark.parametrize("kind", ["tree", "rush"])
def test_a_name_that_was_typed_before_choosing_the_big_screen_is_kept(client, kind):
    options = {"pace": "1d", "option": 3, "screen": "", "name": "Jo"}
    client.post(f"/new/{kind}/", options)
    game = Game.objects.get()
    assert (game.host.name, game.seats.count()) == ("Jo", 0)


def test_the_home_page_says_that_the_player_you_wait_for_is_on_holiday(clock):
    game = new_game()
    awaited, waiting = (game.seats.get(to_play=to_play) for to_play in (True, False))
    holidays.begin(awaited.player, timedelta(days=2))
    assert f"Waiting for {awaited.name}, who is on holiday" in page(waiting.player, "/")
    clock.shift(timedelta(days=2, minutes=1))
    assert "on holiday" not in page(waiting.player, "/")
