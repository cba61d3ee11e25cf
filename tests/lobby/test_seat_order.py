"""The first seat of a rematch."""

import pytest

from games.lobby import seating, starting
from games.lobby.rematch import rematch
from games.lobby.seat_order import moves_round
from games.tables.models import Game
from games.tables.store import end
from harness.factories import make_game, make_player
from harness.tree_games import close

pytestmark = pytest.mark.django_db


def order(game):
    return [seat.name for seat in game.seats.all()]


def test_everyone_begins_in_turn_whoever_taps_first():
    game = make_game(bots=["level-1", "level-1", "elf"])
    first = order(game)
    for played in range(1, 6):
        close(old := game)
        for seat in old.seats.filter(bot="").order_by("?"):
            game = rematch(old, seat.player)
        assert order(game) == first[played:] + first[:played]


def test_it_moves_round_on_a_shared_device(client):
    client.post("/new/tree/together/", {"name1": "Nan", "name2": "Bob", "name3": "Zoë"})
    close(old := Game.objects.get())
    client.post(f"{old.get_absolute_url()}rematch/")
    first, *others = order(old)
    assert order(Game.objects.get(rematch_of=old)) == [*others, first]


@pytest.mark.parametrize(
    ("gone", "new", "expected"),
    [("A", "", "BC"), ("B", "", "CA"), ("C", "D", "BDA"), ("", "D", "BCAD")],
)
def test_people_come_and_go(gone, new, expected):
    old = seating.open_table("tree", make_player("Screen"))
    players = [make_player(name) for name in "ABC"]
    for player in players:
        seating.sit(old, player)
    close(old := starting.start(old, shuffle=False))
    game = rematch(old, old.host)
    for player in [*(each for each in players if each.name != gone), *map(make_player, new)]:
        seating.sit(game, player)
    assert "".join(order(starting.start(game))) == expected


def test_rush_draws_its_seats_again():
    end(old := make_game("rush"), None)
    assert not moves_round(rematch(old, old.host))
