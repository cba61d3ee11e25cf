"""The quick way to find a socket's seat agrees with `seat_of`."""

import pytest

from games.lobby import starting
from games.players.models import Player
from games.players.visitors import COOKIE, new_device, visitor_with
from games.tables.seats import own_seat_at, seat_of
from harness.factories import make_lobby, make_player

pytestmark = pytest.mark.django_db


def test_it_finds_the_same_seat_for_every_kind_of_visitor():
    players = [make_player(name) for name in ("Ann", "Bob", "Banned", "Deleted")]
    game, elsewhere = make_lobby("rush", players=players), make_player("Elsewhere")
    other = make_lobby("rush", players=[elsewhere, players[1], players[0]])
    visitors = [new_device(player) for player in (*players, elsewhere, None)]
    visitors[-1].device.players.add(players[0])  # it only remembers her
    browsers = [*({COOKIE: each.token} for each in visitors), {COOKIE: "unknown"}, {}]
    assert own_seat_at(game.slug, "rush", browsers[0]) is None  # not started
    starting.start(game)
    starting.start(other)
    Player.objects.filter(name="Banned").update(banned=True)
    Player.objects.filter(name="Deleted").update(deleted=True)

    def by_seat_of(cookies):
        visitor = visitor_with(cookies)
        seat = seat_of(game, visitor)
        return seat and (game.pk, seat.number, seat.player_id, visitor.device.pk)

    found = [own_seat_at(game.slug, "rush", cookies) for cookies in browsers]
    assert found == [by_seat_of(cookies) for cookies in browsers]
    assert [bool(each) for each in found] == [True] * 2 + [False] * 6
    assert own_seat_at(game.slug, "tree", browsers[0]) is None
