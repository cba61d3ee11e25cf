"""Two people on one device: who may sit there, and whose hands it gets."""

import pytest
from django.test import Client

from games.lobby.rematch import rematch
from games.lobby.starting import start
from games.players.models import Device
from games.players.visitors import COOKIE
from games.rush.hosting.socket_auth import identify
from games.tables.models import Game
from games.tables.store import end
from harness.factories import client_for, make_game, make_lobby, make_player
from harness.results import finish

pytestmark = pytest.mark.django_db


def ends(client, game):
    """The names at the near and the far end, or None on a page with one hand."""
    found = client.get(game.get_absolute_url()).context.get("ends")
    return found and [each["seat"].name for each in found]


def hands_for(client, game):
    """Whose hands this browser's sockets can ask for."""
    cookies = {COOKIE: client.cookies[COOKIE].value}
    seats = game.seats.all()
    return {seat.name for seat in seats if identify(game.slug, cookies, str(seat.number))}


def test_two_names_start_a_game_with_a_hand_at_each_end(client):
    client.post("/new/rush/together/", {"name1": "Nan", "name2": "Poki"})
    game = Game.objects.get()
    assert (game.status, game.settings) == ("playing", {"quiz": False})
    assert ends(client, game) == ["Nan", "Poki"]
    assert hands_for(client, game) == {"Nan", "Poki"}


def test_the_result_calls_neither_of_the_two_you(client):
    client.post("/new/rush/together/", {"name1": "Nan", "name2": "Poki"})
    page = client.get(finish(Game.objects.get()).get_absolute_url()).text
    assert "</bdi> wins!" in page
    assert ">You<" not in page


def test_a_second_person_joins_from_the_lobby_and_a_third_cannot():
    game = make_lobby("rush", ["Wendy", "Bob"])
    tablet, path = client_for(game.host), game.get_absolute_url()
    assert "Two of us share this tablet" in tablet.get(path).text
    tablet.post(f"{path}together/", {"name1": "Poki"})
    assert "Two of us share this tablet" not in tablet.get(path).text
    refused = tablet.post(f"{path}together/", {"name1": "Zoë"}, follow=True)
    assert "Two people already share this device." in refused.text
    game = start(game)
    assert (game.seats.count(), ends(tablet, game)) == (3, ["Wendy", "Poki"])
    assert hands_for(tablet, game) == {"Wendy", "Poki"}


def test_two_guests_answer_an_invitation_together(client):
    game = make_lobby("rush", ["Wendy"])
    client.post(f"{game.get_absolute_url()}together/", {"name1": "Nan", "name2": "Poki"})
    assert ends(client, start(game)) == ["Nan", "Poki"]


def test_a_device_gets_no_hand_of_someone_whom_it_only_remembers():
    wendy, bob = make_player("Wendy"), make_player("Bob")
    game, tablet = make_game("rush", [wendy, bob]), client_for(wendy)
    Device.objects.get().players.add(bob)
    assert (ends(tablet, game), hands_for(tablet, game)) == (None, {"Wendy"})


def test_a_partner_who_is_signed_out_or_on_their_own_phone_shares_nothing(client):
    client.post("/new/rush/together/", {"name1": "Nan", "name2": "Poki"})
    game, tablet = Game.objects.get(), Device.objects.get()
    poki = game.seats.get(player__name="Poki").player
    assert hands_for(client_for(poki), game) == {"Poki"}
    tablet.players.remove(poki)
    assert (ends(client, game), hands_for(client, game)) == (None, {"Nan"})
    assert identify(game.slug, {}, "0") is None


@pytest.mark.parametrize("way_in", ["result", "invitation"])
def test_one_tap_takes_both_into_a_rematch(way_in):
    game, tablet = make_lobby("rush", ["Wendy"]), Client()
    tablet.post(f"{game.get_absolute_url()}together/", {"name1": "Nan", "name2": "Poki"})
    game = start(game)
    end(game, None)
    second = rematch(game, game.host)
    if way_in == "result":
        tablet.post(f"{game.get_absolute_url()}rematch/")
    else:
        tablet.post(f"{second.get_absolute_url()}sit/")
    second.refresh_from_db()
    assert (second.status, ends(tablet, second)) == ("playing", ["Nan", "Poki"])
