"""Whatever the site does to someone, it tells them."""

import pytest

from games.people.banning import ban, unban
from games.standings import circles
from harness.factories import client_for, make_lobby, make_player
from harness.people import playing
from harness.reading import markup_for

pytestmark = pytest.mark.django_db


def test_a_player_who_is_removed_from_a_lobby():
    game = make_lobby()
    url, seat = game.get_absolute_url(), game.seats.last()
    client_for(game.host).post(f"{url}remove-seat/", {"seat": seat.pk})
    for path in (url, "/inbox/"):
        assert "Wendy removed you from a table of Christmas Tree" in markup_for(seat.player, path)
    for action in ("sit", "stand"):
        client_for(seat.player).post(f"{url}{action}/")
    assert "removed you" not in markup_for(seat.player, url)


def test_a_member_who_is_removed_from_a_circle():
    circle, bob = circles.create(make_player(), "Family"), make_player("Bob")
    circles.join(circle, bob)
    circles.remove(circle, bob)
    assert "Wendy removed you from the circle Family" in markup_for(bob, "/inbox/")


def test_a_guest_who_is_banned():
    game = make_lobby()
    bob = game.seats.last().player
    phone = client_for(bob)
    ban(bob)
    for path in ("/", game.get_absolute_url()):
        assert "has shut this account" in phone.get(path).text
    assert playing(phone) is None
    unban(bob)
    assert "has shut this account" not in phone.get("/").text
    assert playing(phone) is None
