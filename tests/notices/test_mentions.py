"""A notice names players by id."""

import pytest

from games.lobby import seating, starting
from games.people.deleting import delete
from games.people.merging import merge
from games.players.names import rename
from harness.factories import make_game, make_lobby, make_player

pytestmark = pytest.mark.django_db


def titles(player):
    return [notice.title for notice in player.notices.order_by("pk")]


def host_whom(*joiners, **fields):
    host = make_player("Host", **fields)
    game = make_lobby(players=[host])
    for player in joiners:
        starting.join(game, player)
        seating.leave(game, player)
    return host


def test_deleting_nan_leaves_nancy_and_every_other_nan_alone():
    nan = make_player("Nan")
    host = host_whom(nan, make_player("Nancy"), make_player("Nan"))
    delete(nan)
    assert [title.partition(" joined")[0] for title in titles(host)] == [
        "Former player",
        "Nancy",
        "Nan",
    ]


def test_a_deleted_player_is_named_in_the_readers_language():
    nan = make_player("Nan")
    host = host_whom(nan, language="de")
    delete(nan)
    assert not any(word in titles(host)[0] for word in ("Nan", "Former"))


def test_a_rename_and_a_merge_show_in_old_notices():
    nan = make_player("Nan")
    host = host_whom(nan)
    rename(nan, r"\1 100% 7:")
    assert titles(host) == [r"\1 100% 7: joined your game of Christmas Tree"]
    wendy = make_player("Wendy", account=True)
    merge(nan, wendy)
    rename(wendy, "Gwen")
    assert titles(host) == ["Gwen joined your game of Christmas Tree"]


def test_a_notice_from_an_older_release_stays_until_a_player_of_its_game_is_deleted():
    nan, bob = make_player("Nan"), make_player("Bob")
    path = make_game(players=[nan, bob]).get_absolute_url()
    old = bob.notices.create(event="over", key="old", title="Nan won", path=path)
    rename(nan, "Gran")
    assert "Nan won" in titles(bob)
    delete(nan)
    old.refresh_from_db()
    assert old.title == "Game over"
