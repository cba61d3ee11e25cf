"""Joining a party, the host's controls, and its results."""

import csv
import re
from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse

from games.lobby.cleanup import LOBBY_KEPT
from games.parties import controls, rounds, tasks
from games.parties.board import Board, Onlooker
from games.parties.models import Party
from games.parties.spreadsheet import results_csv
from games.players.models import Player
from games.standings import history
from games.tables.models import Game, Invitation, Remark, SeatKey
from harness.factories import client_for, make_player
from harness.parties import change, make_party, play_hand, play_party, play_round

pytestmark = pytest.mark.django_db

PANEL = {"HX-Request": "true", "HX-Target": "controls"}


def control(client, party, do, **fields):
    path = f"{party.get_absolute_url()}controls/"
    answer = client.post(path, {"do": do, **fields}, headers=PANEL)
    party.refresh_from_db()
    return answer


def join(party, name, **fields):
    return Client().post(f"{party.get_absolute_url()}join/", {"name": name, **fields}, follow=True)


def test_a_host_opens_a_party_with_or_without_playing(client):
    form = {"party-minutes": 20, "party-practice": "on", "party-teams": "A, b,B ,"}
    assert client.post("/parties/new/", form).status_code == 400  # no name
    assert client.post("/parties/new/", {**form, "screen": ""}).url.endswith("/screen/")
    client.post("/parties/new/", {**form, "name": "Wendy", "by_itself": "on"})
    screen, playing = Party.objects.order_by("pk")
    assert (screen.guests.count(), playing.guests.get().name) == (0, "Wendy")
    assert (screen.rounds, screen.teams.count()) == (5, 2)
    assert screen.paused_at
    assert not playing.paused_at
    assert playing.get_absolute_url() in client.get("/").text


def test_200_guests_from_one_address_meet_no_limit_and_the_next_is_told(client):
    client.post("/parties/new/", {"party-minutes": 20, "screen": ""})
    party = Party.objects.get()
    for number in range(200):
        phone, wrong = Client(), party.code[:-1] + "B" if number % 4 else party.code[1:]
        assert phone.get("/join/", {"code": wrong}).status_code == 404
        path = phone.get("/join/", {"code": party.code.lower()}).url
        assert phone.post(f"{path}join/", {"name": "Anna"}).status_code == 302
    assert len({guest.name for guest in party.guests.select_related("player")}) == 200
    assert "This party is full" in join(party, "Late").text
    assert Player.objects.count() == 201


def test_a_guest_must_pick_one_of_the_partys_teams():
    party, other = make_party(0, teams=["A", "B"]), make_party(0, teams=["C", "D"])
    assert 'value="Zoë"' in join(party, "Zoë").text
    assert join(party, "Zoë", team=other.teams.first().pk).status_code == 400
    join(party, "Zoë", team=party.teams.last().pk)
    assert party.guests.get().team.name == "B"


@pytest.mark.parametrize("do", ["start", "pause", "lock", "end", "remove", "rename", "hand_on"])
def test_only_a_host_has_the_controls(do):
    party = make_party(3)
    guest, before = party.guests.first(), party.revision
    for client in (Client(), client_for(guest.player)):
        answer = control(client, party, do, guest=guest.pk, name="X")
        assert "Only the host" in answer.text
    assert party.revision == before


def test_the_host_locks_renames_removes_and_hands_on():
    party = make_party(["Rude", "Bob", "Nan"])
    host, (rude, bob, _nan) = client_for(party.host), party.guests.all()
    control(host, party, "lock")
    assert "locked the door" in join(party, "Late").text
    control(host, party, "start")
    control(host, party, "start")
    game = party.tables.get().game
    control(host, party, "rename", guest=rude.pk, name="bob")
    assert {seat.name for seat in game.seats.all()} == {"bob 2", "Bob", "Nan"}
    assert Player.objects.get(pk=rude.player_id).name == "Rude"
    assert control(host, party, "rename", guest=rude.pk, name=" ").status_code == 400
    control(host, party, "remove", guest=rude.pk)
    assert game.seats.get(player=rude.player).conduct == "left"
    assert 'id="hand"' not in client_for(rude.player).get(party.get_absolute_url()).text
    control(host, party, "hand_on", guest=bob.pk)
    assert control(client_for(bob.player), party, "pause").status_code == 200
    assert control(host, party, "resume").status_code == 200  # the big screen keeps them
    host.post(f"{party.get_absolute_url()}controls/", {"do": "end"})
    assert "before any points" in host.get(party.get_absolute_url()).text


def test_one_address_follows_a_guest_and_the_screen_shows_the_final():
    party = make_party(8, rounds=2, hands=1)
    path, phone = party.get_absolute_url(), client_for(party.guests.first().player)
    assert "/ws/party/" in phone.get(path).text
    play_round(party)
    change(party, controls.start)
    mine = party.guests.first().scores.latest("pk").table.game
    assert f"/ws/rush/{mine.slug}/" in phone.get(path).text
    assert phone.get(mine.get_absolute_url()).url == path
    final = party.tables.get(is_final=True).game
    assert f"/ws/rush/{final.slug}/?language=en&amp;screen=1" in phone.get(f"{path}screen/").text


def test_names_stay_text_on_the_board_and_in_the_csv():
    party = make_party(["<b>x</b>", "=1+1"], rounds=1, hands=1)
    board = "".join(Board(party).fragments(Onlooker(None, "en", screen=True)).values())
    assert "&lt;b&gt;x" in board
    assert "<b>x" not in board
    play_party(party)
    text = Client().get(f"{party.get_absolute_url()}results.csv").content.decode("utf-8-sig")
    head, *rows = csv.reader(text.splitlines())
    assert head == ["place", "name", "team", "points", "round_1"]
    assert {row[1] for row in rows} == {"<b>x</b>", "'=1+1"}
    assert [(row[0], row[3], row[4]) for row in rows] == [("1", "100", "100"), ("2", "0", "0")]


def test_a_party_stays_in_its_guests_history_only():
    party = play_party(make_party(2, rounds=1, hands=1))
    phone, path = client_for(party.guests.get(place=2).player), party.get_absolute_url()
    assert path in phone.get("/parties/").text
    assert path not in client_for(make_player()).get("/parties/").text
    game = party.tables.get().game.get_absolute_url()
    assert game in phone.get(path).text
    assert "Place 2 of 2" in phone.get(path).text
    assert path in phone.get(game).text


def test_the_host_cannot_take_a_guests_seat_by_a_link():
    party = make_party(3)
    change(party, controls.start)
    game, host = party.tables.get().game, client_for(party.host)
    path, form = f"{game.get_absolute_url()}seats/", {"seat": game.seats.first().pk}
    assert host.get(path).url == party.get_absolute_url()
    Client().post(f"{path}ask/", form)
    assert "no seat links" in host.post(f"{path}give/", form, follow=True).text
    assert not SeatKey.objects.exists()
    assert not Remark.objects.exists()


def test_a_table_that_was_stopped_shows_its_points_so_far():
    party = make_party(3)
    change(party, controls.start)
    game, phone = party.tables.get().game, client_for(party.guests.first().player)
    play_hand(game)
    change(party, rounds.end_round)
    page = phone.get(game.get_absolute_url()).text
    assert "Its finished hands count" in page
    assert re.findall(r"<b>(\d) points?</b>", page) == ["3", "2", "0"]
    assert page.count("row-item highlight") == 1


def test_a_partys_game_has_no_rematch():
    party = make_party(3, hands=1)
    play_round(party)
    path = party.tables.get().game.get_absolute_url()
    for client in (client_for(party.guests.first().player), client_for(party.host)):
        assert "rematch/" not in client.get(path).text
        assert "rematch/" not in client.get(f"{path}screen/", follow=True).text
        assert "have no rematch" in client.post(f"{path}rematch/", follow=True).text
    client_for(make_player()).post(reverse("flows:wait", args=[party.tables.get().game.slug]))
    assert (Game.objects.count(), Invitation.objects.count()) == (1, 0)


def test_a_guest_takes_over_after_a_long_pause_and_the_host_can_come_back(clock):
    party = make_party(3)
    host, guest, removed = party.guests.all()
    Party.objects.update(host=host.player, screen_host=None)
    phone, panel = client_for(guest.player), f"{party.get_absolute_url()}controls/"
    change(party, controls.pause)
    clock.shift(timedelta(minutes=10))
    assert control(phone, party, "take_over").status_code == 400  # a lobby waits for its host
    change(party, controls.start)
    change(party, controls.remove, removed)
    change(party, controls.pause)
    clock.shift(timedelta(minutes=4))
    assert "take_over" not in phone.get(panel, headers=PANEL).text
    assert control(phone, party, "take_over").status_code == 400
    clock.shift(timedelta(minutes=1))
    for outsider in (Client(), client_for(make_player()), client_for(removed.player)):
        assert control(outsider, party, "take_over").status_code == 400
    assert "take_over" in phone.get(panel, headers=PANEL).text
    assert control(phone, party, "take_over").status_code == 200
    assert (party.host, party.paused_at) == (guest.player, None)
    assert party.is_run_by(host.player_id)


def test_guests_are_told_that_a_party_was_called_off(clock):
    party = make_party(2)
    phone, path = client_for(party.guests.first().player), party.get_absolute_url()
    assert client_for(party.host).post(f"{path}controls/", {"do": "end"}).url == "/"
    for page in (phone.get(path), Client().get(f"{path}screen/"), join(party, "Late")):
        assert "called this party off" in page.text
    assert path not in phone.get("/parties/").text + phone.get("/").text
    clock.shift(LOBBY_KEPT + timedelta(hours=1))
    tasks.clear_away.run()
    assert not Party.objects.exists()


def test_only_a_formula_gets_an_apostrophe_in_the_csv():
    names = ["Wendy", "Wendy", "007", "=1+1", "-x", "@me", "a;+b"]
    party = play_party(make_party(names, hands=1, rounds=1))
    rows = csv.DictReader(results_csv(party).splitlines())
    written = {"Wendy", "Wendy 2", "007", "'=1+1", "'-x", "'@me", "a;'+b"}
    assert {row["name"] for row in rows} == written


def test_history_lists_a_stopped_table_in_its_turn_and_leads_to_the_party(monkeypatch):
    party = make_party([nan := make_player("Nan"), "Bob"], hands=2, rounds=4)
    play_round(party)
    change(party, controls.start)
    play_hand(party.latest_tables.get().game)
    change(party, rounds.end_round)
    play_round(party)
    monkeypatch.setattr(history, "PAGE_SIZE", 1)
    client, games = client_for(nan), [table.game for table in party.tables.order_by("-round")]
    pages = [client.get(f"/history/?page={number}") for number in (1, 2, 3)]
    assert [row.game for page in pages for row in page.context["rows"]] == games
    assert ["Stopped when" in page.text for page in pages] == [False, True, False]
    assert f'href="{party.get_absolute_url()}"' in client.get(games[1].get_absolute_url()).text
    assert not client.get("/history/?result=closed").context["rows"]
