"""Requests that no page makes, or that come a moment too late."""

import pytest
from django.urls import reverse

from games.lobby import seating
from games.people.merging import merge
from games.standings import circles
from games.tables.models import Game
from harness.factories import client_for, make_lobby, make_player

pytestmark = pytest.mark.django_db


def test_a_lobby_that_goes_in_mid_request_is_not_found(monkeypatch):
    game, lock = make_lobby(), seating.lock

    def lock_too_late(game_id):
        Game.objects.all().delete()
        return lock(game_id)

    monkeypatch.setattr(seating, "lock", lock_too_late)
    assert client_for(game.host).post(reverse("flows:leave", args=[game.slug])).status_code == 404


@pytest.mark.parametrize("path", ["/new/tree/", "/parties/new/"])
def test_a_circle_that_no_database_could_name_is_ignored(path):
    page = client_for(make_player()).get(path, {"circle": "\0"})
    assert page.status_code == 200


@pytest.mark.parametrize("route", ["pardon", "remove", "hand_over"])
def test_a_member_whose_id_no_database_could_hold_is_nobody(route):
    circle = circles.create(make_player(), "Family")
    url = reverse(f"standings:{route}", args=[circle.slug, 10**30])
    assert client_for(circle.owner).post(url).status_code in (302, 404)


def test_a_host_from_outside_a_tables_circle_can_leave_it_there():
    family = circles.create(make_player("Nan"), "Family")
    game = make_lobby(circle=family)
    circles.create(game.host, "Office")
    page = client_for(game.host).get(reverse("flows:options", args=[game.slug]))
    assert f'value="{family.slug}" selected' in page.text


def test_nobody_is_both_a_member_and_removed_after_a_merge():
    circle = circles.create(make_player("Nan"), "Family")
    account, guest = make_player(account=True), make_player("Guest")
    circles.remove(circle, account)
    circles.join(circle, guest)
    merge(guest, account)
    assert (list(account.circles.all()), circle.removals.count()) == ([circle], 0)


@pytest.mark.parametrize(
    ("guesser", "neighbour"),
    [("2001:db8::{}", "2001:db8:0:1::1"), ("::ffff:192.0.2.1", "::ffff:192.0.2.2")],
)
def test_changing_ones_ipv6_address_gives_no_more_guesses(client, guesser, neighbour):
    def guess(address):
        return client.get("/join/", {"code": "CCCCC"}, REMOTE_ADDR=address).status_code

    assert [guess(guesser.format(n)) for n in range(61)][-2:] == [404, 429]
    assert guess(neighbour) == 404
