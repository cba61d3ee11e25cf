import pytest

from games.people.deleting import delete
from games.people.merging import merge
from games.players import sign_in_cards
from games.players.models import Circle, Device, Player
from games.standings.results import finish_game
from harness.factories import client_for, make_game, make_lobby, make_player
from harness.people import make_account, playing, sign_in

pytestmark = pytest.mark.django_db


@pytest.fixture
def nan():
    return make_player("Nan", email="nan@example.org")


@pytest.fixture
def wendy():
    return make_account()


def test_a_guest_keeps_games_circles_and_address_on_signing_in(nan, wendy):
    running, finished = make_game(players=[nan, "Bob"]), make_game(players=[nan, "Bob"])
    finish_game(finished, [1, 2])
    circle = Circle.objects.create(name="Family", owner=nan)
    circle.members.add(nan)
    phone = client_for(nan)
    question = sign_in(phone, next="/inbox/").url
    assert "has 2 games on this device" in phone.get(question).text
    for _tap in range(2):
        assert phone.post(question, {"same": "yes"}).url == "/inbox/"
    assert {seat.game for seat in wendy.seats.all()} == {running, finished}
    assert wendy.hosted_games.count() == 2
    assert wendy.results.get().game == finished
    assert wendy.circles.get() == wendy.owned_circles.get() == circle
    assert playing(phone).email == "nan@example.org"
    assert not Player.objects.filter(pk=nan.pk).exists()
    assert not Device.objects.get().shared


@pytest.mark.parametrize("answer", [None, {"same": "no"}, {}])
def test_nobody_is_merged_without_saying_yes(nan, wendy, answer):
    make_game(players=[nan, "Bob"])
    tablet = client_for(nan)
    question = sign_in(tablet).url
    tablet.get(f"{question}&same=yes")
    if answer is not None:
        tablet.post(question, answer)
    assert (nan.seats.count(), wendy.seats.count()) == (1, 0)
    assert tablet.get("/who/").context["players"] == [nan, wendy]


def test_only_a_guest_on_this_device_can_be_merged(nan, wendy):
    bob = make_account("Bob")
    phone = client_for(bob)
    sign_in(phone)
    for other in (nan, bob, wendy):
        phone.post(f"/who/same/{other.pk}/", {"same": "yes"})
    assert Player.objects.filter(merged_into=None).count() == 3


def test_the_guests_devices_and_card_do_not_open_the_account(nan, wendy):
    elsewhere, card = client_for(nan), sign_in_cards.token_of(sign_in_cards.issue(nan))
    merge(nan, wendy)
    assert playing(elsewhere) is sign_in_cards.holder_of(card) is None


def test_two_seats_in_one_lobby_become_one(nan, wendy):
    game = make_lobby(players=[nan, wendy, "Bob"])
    merge(nan, wendy)
    game.refresh_from_db()
    assert ([seat.name for seat in game.seats.all()], game.host) == (["Wendy", "Bob"], wendy)


def test_a_finished_game_between_the_two_stays_as_it_was_until_deletion(nan, wendy):
    game = make_game(players=[nan, wendy])
    finish_game(game, [1, 2])
    before = [(seat.name, seat.place) for seat in game.seats.all()]
    merge(nan, wendy)
    merge(nan, wendy)
    assert [(seat.name, seat.place) for seat in game.seats.all()] == before
    delete(wendy)
    assert [seat.player.name for seat in game.seats.all()] == ["", ""]


def test_the_guest_leaves_a_running_game_in_which_both_sit(nan, wendy):
    game = make_game(players=[nan, wendy, "Bob"])
    phone = client_for(nan)
    question = sign_in(phone).url
    assert "The guest will leave it." in phone.get(question).text
    phone.post(question, {"same": "yes"})
    assert [seat.name for seat in game.seats.exclude(conduct="")] == ["Nan"]
