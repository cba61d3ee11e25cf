"""Two Nans are told apart, however they came to share a name, and only while they do."""

import pytest
from django.urls import reverse

from games.lobby import seating
from games.people.deleting import delete
from games.people.merging import merge
from games.standings import circles
from harness.factories import client_for, make_game, make_lobby, make_player
from harness.people import PASSWORD, make_account

pytestmark = pytest.mark.django_db


def names(game):
    return [seat.name for seat in game.seats.order_by("pk")]


def people(game):
    return [seat.player for seat in game.seats.order_by("pk")]


def by_settings(player, name):
    client_for(player).post("/settings/", {"name": name, "avatar": player.avatar})


def by_signing_up(player, name):
    form = {"name": name, "username": "newcomer", "password1": PASSWORD, "password2": PASSWORD}
    client_for(player).post("/accounts/signup/", form)


def by_merging(player, name):
    merge(player, make_account(name))


@pytest.mark.parametrize("become", [by_settings, by_signing_up, by_merging])
@pytest.mark.parametrize(
    ("was", "now", "shown"), [("Nan", "Granny", "Granny"), ("Granny", "nan", "nan 2")]
)
def test_the_number_follows_a_new_name(become, was, now, shown):
    game = make_game(players=["Nan", was])
    revision = game.revision
    become(people(game)[1], now)
    game.refresh_from_db()
    assert names(game) == ["Nan", shown]
    assert game.revision > revision


def test_a_lobbys_second_nan_is_nan_once_the_first_has_gone():
    game = make_lobby(players=["Wendy", "Nan", "Nan", "Nan"])
    seating.remove_seat(game, game.seats.order_by("pk")[1].pk)
    assert names(game) == ["Wendy", "Nan", "Nan 2"]
    seating.leave(game, people(game)[1])
    assert names(game) == ["Wendy", "Nan"]


def test_two_former_players_are_told_apart():
    game = make_game(players=["Nan", "Nan", "Bob", "Poki"])
    for player in people(game)[1:3]:
        delete(player)
    assert names(game) == ["Nan", "Former player", "Former player 2", "Poki"]


def test_two_nans_are_told_apart_among_those_to_invite():
    wendy = make_player()
    circle = circles.create(wendy, "Family")
    circle.members.add(make_player("Nan"), make_player("Nan"))
    new = f"{reverse('flows:new', args=['tree'])}?circle={circle.slug}"
    for path in (new, make_lobby(players=[wendy]).get_absolute_url()):
        assert "<bdi>Nan 2</bdi>" in client_for(wendy).get(path).text
