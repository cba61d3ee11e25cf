"""Two guests on one tablet."""

import pytest
from django.test import Client

from games.parties import controls, door, feed
from games.parties.board import Board, Onlooker
from games.players.models import Player
from games.players.visitors import COOKIE
from games.rush.hosting.socket_auth import identify
from harness.parties import change, make_party, play_party, play_table

pytestmark = pytest.mark.django_db


def join_together(party):
    tablet, path = Client(), f"{party.get_absolute_url()}together/"
    return tablet, tablet.post(path, {"name1": "Nan", "name2": "Poki"}, follow=True)


def cookies_of(client):
    return {COOKIE: client.cookies[COOKIE].value}


def ends(tablet, party):
    found = tablet.get(party.get_absolute_url()).context["ends"]
    return [(end["name"], end.get("game")) for end in found]


def test_each_end_plays_at_its_own_table_and_holds_no_other_seat(monkeypatch):
    party = make_party(6, hands=1)
    tablet, _page = join_together(party)
    monkeypatch.setattr(
        "games.parties.seating.seat", lambda guests, *_: [sorted(guests)[n::2] for n in (0, 1)]
    )
    change(party, controls.start)
    first, second = (table.game for table in party.tables.all())
    assert ends(tablet, party) == [("Nan", first), ("Poki", second)]
    held = [
        seat.name
        for game in (first, second)
        for seat in game.seats.all()
        if identify(game.slug, cookies_of(tablet), str(seat.number))
    ]
    assert held == ["Nan", "Poki"]
    play_table(first)
    assert ends(tablet, party) == [("Nan", None), ("Poki", second)]


def test_each_has_their_own_panel_buttons_and_place():
    party = make_party(2, ["A", "B"], hands=1, rounds=1)
    tablet, _page = join_together(party)
    path, (nan, poki) = party.get_absolute_url(), party.guests.all()[2:]
    player_id, partner_id = feed._identify(party.slug, cookies_of(tablet))
    parts = Board(party).fragments(Onlooker(player_id, "en", False, partner_id))
    assert "Nan" in parts["mine"]
    assert "Poki" in parts["partner"]
    assert f"{path}team/?partner" in parts["partner"]
    tablet.post(f"{path}team/?partner", {"team": party.teams.last().pk})
    assert [door.guest_of(party, each.player).team for each in (nan, poki)] == [
        None,
        party.teams.last(),
    ]
    play_party(party)
    podium = tablet.get(path).text
    for guest in party.guests.all()[2:]:
        assert f"Place {guest.place} of 4" in podium


def test_a_partner_who_has_signed_out_is_no_longer_played_here():
    party = make_party(2)
    tablet, _page = join_together(party)
    poki = party.guests.last().player
    poki.devices.clear()
    change(party, controls.start)
    seat = poki.seats.get()
    assert "ends" not in tablet.get(party.get_absolute_url()).context
    assert identify(seat.game.slug, cookies_of(tablet), str(seat.number)) is None


def test_two_are_turned_away_from_the_last_place_and_neither_becomes_a_player(monkeypatch):
    party = make_party(2)
    monkeypatch.setattr(door, "MOST_GUESTS", 3)
    assert "This party is full" in join_together(party)[1].text
    assert (party.guests.count(), Player.objects.count()) == (2, 3)
