"""One rule decides what a shared device shows, however the turn arrived and in every tab."""

import re
from datetime import timedelta

import pytest
from django.test import Client

from games.people.leaving import sign_out_everywhere
from games.players.models import Device
from games.players.visitors import COOKIE
from games.rules.tree import Take
from games.tables import seat_keys
from games.tables.models import Game
from games.tree import turns
from harness.factories import client_for, make_player
from harness.people import playing, shared_token
from harness.tree_games import HTMX, Tab, new_game, play, play_until, position, seat, words

THREE = ("Ann", "Far", "Bob")


def tablet_of(game, *numbers, others=()):
    client = Client()
    client.cookies[COOKIE] = shared_token(*(seat(game, n).player for n in numbers), *others)
    return client


def holds_a_hand(html):
    return 'data-place="hand"' in html


def picked_up(game, tablet, number):
    tab = Tab(game, client=tablet)
    tab.post("pick-up", seat=number)
    assert holds_a_hand(tab.html)
    assert tab.fields["seat"] == [str(number)]
    return tab


def test_it_shows_the_public_table_until_the_player_taps():
    game = new_game(THREE)
    tab = Tab(game, client=tablet_of(game, 2, 0))
    assert "Pass to Ann" in tab.text
    assert not holds_a_hand(tab.html)
    tab.post("pick-up", seat=0)
    assert "Tap a row" in tab.text
    assert tab.refresh().status_code == 204


def test_the_mover_gets_a_last_look_and_then_nothing_holds_their_hand():
    game = new_game(THREE)
    tab = picked_up(game, tablet_of(game, 0, 2), 0)
    tab.post("move", row=1)
    last_look, rest = tab.html.split('id="last-look"')[1].split('id="dock"')
    assert "You took row 1" in last_look
    assert holds_a_hand(last_look)
    assert not holds_a_hand(rest)
    assert tab.fields["seat"] == [""]
    assert "Pass to" not in tab.text

    play(game)
    tab.refresh()
    assert "Pass to Bob" in tab.text
    assert "Tell" not in tab.text
    assert not holds_a_hand(tab.html)


def test_a_missed_deadline_puts_an_open_hand_away(clock):
    game = new_game(["Ann", "Bob"], pace="2m")
    tablet = tablet_of(game, 0, 1)
    tab = picked_up(game, tablet, 0)
    turns.play(game, 0, Take(0, 1), stand_in=True)
    assert tab.refresh()["HX-Redirect"] == tab.url
    assert "Pass to Bob" in Tab(game, client=tablet).text


def test_no_address_opens_a_hand():
    game = new_game(THREE)
    tablet = tablet_of(game, 0, 2)
    tab = picked_up(game, tablet, 0)
    for query in ({}, tab.fields):
        assert not holds_a_hand(tablet.get(tab.url, query).text)


def test_a_second_tab_loses_its_hand_and_never_gains_another():
    game = new_game(THREE)
    tablet = tablet_of(game, 0, 2)
    first, revision = picked_up(game, tablet, 0), Game.objects.get().revision
    picked_up(game, tablet, 2)
    assert Game.objects.get().revision > revision
    for answer in (first.refresh(), first.post("move", row=1)):
        assert (answer["HX-Redirect"], answer.text) == (first.url, "")
    assert position(game).log == ()
    assert "this device changed player" in Tab(game, client=tablet).text


@pytest.mark.parametrize("path", ["/who/", "/accounts/logout/"])
def test_leaving_the_device_in_another_tab_refreshes_an_open_hand(
    path, django_capture_on_commit_callbacks
):
    game, child = new_game(THREE), make_player("Child")
    tab = picked_up(game, tablet_of(game, 0, others=[child]), 0)
    revision = Game.objects.get().revision
    with django_capture_on_commit_callbacks(execute=True):
        tab.client.post(path, {"player": child.pk} if path == "/who/" else {})
    assert Game.objects.get().revision > revision
    assert tab.refresh()["HX-Redirect"] == tab.url


def test_a_hand_that_is_left_open_is_put_away(clock):
    game = new_game(THREE)
    tab = picked_up(game, tablet_of(game, 0, 2), 0)
    clock.shift(timedelta(minutes=11))
    assert tab.refresh()["HX-Redirect"] == tab.url


def test_only_a_seat_on_this_device_can_be_picked_up_and_not_by_an_old_button():
    game = new_game(THREE)
    tablet = tablet_of(game, 0, 2)
    for client, number in ((tablet, 1), (tablet, 7), (Client(), 0), (client_for(game.host), 2)):
        assert Tab(game, client=client).post("pick-up", seat=number).text == ""
    old = Tab(game, client=tablet)
    play(game)
    assert old.post("pick-up", seat=0).text == ""


def test_without_javascript_a_turn_is_all_posts():
    game = new_game(THREE)
    tab = Tab(game, client=tablet_of(game, 0, 2))
    tab.show(tab.client.post(f"{tab.url}tree/pick-up/", {"seat": 0, "seen": 0}))
    assert re.search('<form id="choice"[^>]* method="post"', tab.html)
    tab.show(tab.client.post(tab.url, {**tab.fields, "tap": "row-2"}))
    page = tab.client.post(f"{tab.url}tree/move/", tab.fields, follow=True)
    assert position(game).log[0].move.row == 2
    assert not holds_a_hand(page.text)


def test_a_player_with_no_rival_on_the_device_taps_once_and_keeps_their_hand():
    game = new_game(THREE)
    tablet = tablet_of(game, 0, others=[make_player("Child")])
    assert not holds_a_hand(Tab(game, client=tablet).html)
    tab = picked_up(game, tablet, 0)
    tab.post("move", row=1)
    assert tab.fields["seat"] == ["0"]


def test_a_seat_that_came_by_a_link_is_passed_around_like_any_other():
    game = new_game(THREE)
    tablet = client_for(seat(game, 2).player)
    seat_keys.add(seat(game, 0), Device.objects.get().pk, personal=True)
    assert "Pass to Ann" in Tab(game, client=tablet).text
    picked_up(game, tablet, 0).post("move", row=1)
    play(game)
    picked_up(game, tablet, 2).post("move", row=1)
    tab = Tab(game, client=tablet)
    assert "Pass to Ann" in tab.text
    assert not holds_a_hand(tab.html)


def test_a_chat_line_is_from_whoever_says_that_they_wrote_it():
    game = new_game(THREE)
    tablet = tablet_of(game, 0, 2)
    assert "Who is writing?" in Tab(game, client=tablet).text
    for number in (2, 1):
        line = {"text": f"from {number}", "writer": seat(game, number).pk}
        tablet.post(f"{game.get_absolute_url()}chat/say/", line)
    assert [line.seat.name for line in game.chat.all()] == ["Bob", "Ann"]


def test_the_result_names_the_winner_and_each_player_has_their_own_review():
    game = play_until(new_game(["Ann", "Bob"], option=3), lambda now: now.over)
    for order in ((1, 0), (0, 1)):
        tablet = tablet_of(game, *order)
        tab = Tab(game, client=tablet)
        assert f"{game.seats.get(place=1).name} wins!" in tab.text
        assert " You " not in tab.text
    assert "Review for Bob" in tab.text
    tablet.post(f"{tab.url}review/", {"seat": 1})
    assert playing(tablet).name == "Bob"
    assert seat(game, 1).review


def test_the_header_comes_back_with_whoever_played_last():
    game = play_until(new_game(["Ann", "Bob"], option=3), lambda now: now.owed is not None)
    last = position(game).turn
    tab = picked_up(game, tablet_of(game, 1 - last, last), last)
    tab.post("move", row=1)
    link = re.search(r'id="player-menu" hx-swap-oob.*?</a>', tab.html, re.DOTALL)[0]
    assert f">{seat(game, last).name}</bdi>" in link


@pytest.fixture
def moving():
    """A game, its tablet, and the link that takes Ann's seat to her phone."""
    game = new_game(["Ann", "Bob", "Cy"], option=3)
    tablet, offer = tablet_of(game, 0, 1, 2), f"{game.get_absolute_url()}seats/move/"
    fields = picked_up(game, tablet, 0).fields
    assert tablet.get(offer, fields).status_code == tablet.post(offer).status_code == 302
    link = re.search(r'data-link="([^"]+)"', tablet.post(offer, fields).text)[1]
    return game, tablet, link, f"{offer}?seat={seat(game, 0).pk}"


def test_a_seat_moves_to_a_phone_with_its_history_and_stays_there_in_a_rematch(moving):
    (game, tablet, link, offer), phone = moving, Client()
    assert "Are you Ann?" in words(phone.get(link))
    assert playing(phone) is None
    assert holds_a_hand(phone.post(link, follow=True).text)
    assert playing(phone) == seat(game, 0).player
    tablet.post("/who/", {"player": playing(phone).pk})
    assert Client().post(link).status_code == 410
    tablet.post("/who/", {"player": seat(game, 1).player_id})

    assert tablet.get(offer, headers=HTMX)["HX-Redirect"] == game.get_absolute_url()
    assert "Pass to" not in Tab(game, client=tablet).text
    play_until(game, lambda now: now.over)
    for device in (phone, tablet):
        device.post(f"{game.get_absolute_url()}rematch/")
    rematch = Game.objects.get(rematch_of=game, status="playing")
    here = tablet.get(rematch.get_absolute_url()).context["holder"].here
    assert sorted(each.name for each in here) == ["Bob", "Cy"]


def test_the_link_to_a_phone_runs_out_and_is_cut_off(moving, clock):
    game, _tablet, link, _offer = moving
    assert Client().post(f"{link[:-2]}/").status_code == 410
    clock.shift(timedelta(minutes=11))
    assert Client().post(link).status_code == 410
    clock.shift(timedelta(minutes=-11))
    assert Client().get(link).status_code == 200
    sign_out_everywhere(seat(game, 0).player)
    assert Client().post(link).status_code == 410
