import re
from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.test import Client
from django.urls import reverse

from games.limits.rates import SEAT_LINKS
from games.lobby.rematch import rematch
from games.players.visitors import COOKIE, visitor_with
from games.standings import circles
from games.tables import chat, link_requests, seat_links
from games.tables.errors import TableError
from games.tables.models import SeatKey
from games.tables.seats import seat_of
from games.tables.store import end, store_moves
from harness.factories import client_for, make_game, make_lobby, make_player

pytestmark = pytest.mark.django_db


@pytest.fixture
def game():
    return make_game(players=["Wendy", "Nan", make_player("Bob", account=True)])


def seat(game, name):
    return game.seats.get(player__name=name)


def post(client, game, route, name):
    url = reverse(f"tables:{route}", args=[game.slug])
    return client.post(url, {"seat": seat(game, name).pk}, follow=True)


def give(game, name="Nan", by="Wendy"):
    page = post(client_for(seat(game, by).player), game, "give_key", name).text
    found = re.search(r'value="http://testserver(/seat/[^"]+)"', page)
    return found and found[1]


def seat_held(client, game):
    token = client.cookies[COOKIE].value if COOKIE in client.cookies else ""
    return seat_of(game, visitor_with({COOKIE: token}))


def test_a_stranger_is_offered_their_seat_and_the_host_hears_of_it(game, client):
    assert "I already have a seat" in client.get(game.get_absolute_url()).text
    post(client, game, "ask_key", "Nan")
    post(client, game, "ask_key", "Nan")
    assert game.remarks.count() == 1
    assert "may be locked out" in client_for(game.host).get(game.get_absolute_url()).text


def test_a_link_opens_that_seat_alone_and_once(game, client):
    other_game = make_game(players=[seat(game, "Nan").player, "Tom"])
    link = give(game)
    assert client.get(link).status_code == 200
    assert seat_held(client, game) is None
    assert client.post(link).url == game.get_absolute_url()
    assert seat_held(client, game) == seat(game, "Nan")
    assert seat_held(client, other_game) is None
    assert client.post(link).url == game.get_absolute_url()
    assert Client().post(link).status_code == 410
    assert "Wendy gave Nan a link" in Client().get(game.get_absolute_url(), {"more": ""}).text


def test_old_and_replaced_links_fail(game, client, clock):
    first, second = give(game), give(game)
    assert client.post(first).status_code == 410
    clock.shift(timedelta(days=2))
    assert client.post(second).status_code == 410


def test_only_the_host_gives_links_and_only_to_guests(game):
    assert give(game, "Bob") is None
    assert give(game, "Nan", by="Bob") is None
    assert give(game, "Wendy", by="Bob") is None
    assert not SeatKey.objects.exists()


def agree(game, by):
    post(client_for(seat(game, by).player), game, "agree_to_key", "Wendy")


def test_a_locked_out_hosts_link_takes_two_players(game, client):
    agree(game, "Nan")  # before anyone has asked
    post(client, game, "ask_key", "Wendy")
    agree(game, "Bob")
    assert give(game, "Wendy", by="Bob") is None
    agree(game, "Nan")
    client.post(give(game, "Wendy", by="Bob"))
    assert seat_held(client, game) == seat(game, "Wendy")
    post(Client(), game, "ask_key", "Wendy")
    assert give(game, "Wendy", by="Bob") is None  # consent is to one request


def test_the_hosts_only_opponent_gives_the_link_alone(client):
    game = make_game(players=["Wendy", "Bob"], bots=["elf"])
    post(client, game, "ask_key", "Wendy")
    assert give(game, "Wendy", by="Bob")


def test_sitting_down_twice_in_a_lobby_is_no_way_to_the_hosts_link(client, clock):
    game = make_lobby(players=["Wendy", "Bob", "Bob again", "Nan"])
    clock.shift(link_requests.HOST_JUST_HERE)
    post(client, game, "ask_key", "Wendy")
    agree(game, "Bob again")
    assert give(game, "Wendy", by="Bob") is None
    agree(game, "Nan")
    assert give(game, "Wendy", by="Bob")


def test_a_browser_that_came_in_by_a_link_gives_none(game, client):
    client.post(give(game, "Wendy"))
    assert "Make a link" not in client.get(reverse("tables:seats", args=[game.slug])).text
    for name in ("Nan", "Wendy"):
        assert "cannot give links" in post(client, game, "give_key", name).text
    assert SeatKey.objects.count() == 1


def test_a_browser_that_came_in_by_a_link_can_agree_to_the_hosts(game, client):
    client.post(give(game))
    post(Client(), game, "ask_key", "Wendy")
    post(client, game, "agree_to_key", "Wendy")
    assert give(game, "Wendy", by="Bob")


def test_the_host_can_dismiss_a_mistaken_request_and_a_stranger_cannot(game, client):
    host, notices = client_for(game.host), game.host.notices.filter(title__contains="asks for")
    post(client, game, "ask_key", "Nan")
    post(client, game, "dismiss_request", "Nan")
    post(client_for(seat(game, "Bob").player), game, "dismiss_request", "Nan")
    assert "may be locked out" in host.get(game.get_absolute_url()).text
    assert notices.filter(read_at=None).count() == 1
    assert "may be locked out" not in post(host, game, "dismiss_request", "Nan").text
    assert not notices.filter(read_at=None).exists()
    post(client, game, "ask_key", "Nan")
    assert "may be locked out" in host.get(game.get_absolute_url()).text


def test_a_request_ends_when_that_player_moves_in_person(game):
    nan, take = seat(game, "Nan"), {"do": "take", "row": 1}
    store_moves(game, 0, [{"seat": nan.number, **take}])
    link_requests.ask(nan)
    others = [{"seat": seat(game, "Bob").number}, {"seat": nan.number, "stand_in": True}]
    store_moves(game, 1, [{**each, **take} for each in others])
    assert link_requests.asked_for(game) == {nan.pk}
    store_moves(game, 3, [{"seat": nan.number, **take}])
    assert link_requests.asked_for(game) == set()


def test_shutting_yourself_out_asks_first(game, client):
    client.post(give(game))
    assert "Shut this browser out too?" in post(client, game, "take_back_keys", "Nan").text
    assert seat_held(client, game) == seat(game, "Nan")
    client.post(reverse("tables:take_back_keys", args=[game.slug]), {"sure": ""})
    assert seat_held(client, game) is None


def test_a_browser_can_forget_a_seat_and_others_keep_it(game, client):
    other = Client()
    client.post(give(game))
    other.post(give(game))
    post(client, game, "forget_seat", "Nan")
    assert (seat_held(client, game), seat_held(other, game)) == (None, seat(game, "Nan"))


def test_a_seat_regained_can_take_a_holiday(game, client):
    page, nan = reverse("tree:seat_holiday", args=[game.slug]), seat(game, "Nan").player
    assert client.post(page, {"days": 3}).url == reverse("tables:seats", args=[game.slug])
    client.post(give(game))
    assert "You are on holiday until" in client.post(page, {"days": 3}, follow=True).text
    assert nan.holidays.count() == 1


@pytest.mark.parametrize("sign", ["move", "chat", "lobby"])
def test_nobody_gives_away_the_seat_of_a_host_who_was_just_here(clock, sign):
    game = (make_lobby if sign == "lobby" else make_game)(players=["Wendy", "Bob"])
    if sign == "lobby":
        client_for(game.host).get(game.get_absolute_url())
    elif sign == "chat":
        chat.say(seat(game, "Wendy"), "Hello")
    else:
        store_moves(game, 0, [{"seat": seat(game, "Wendy").number, "do": "take", "row": 1}])
    link_requests.ask(seat(game, "Wendy"))
    clock.shift(link_requests.HOST_JUST_HERE - timedelta(seconds=1))
    with pytest.raises(TableError, match="a moment ago"):
        seat_links.give(seat(game, "Wendy"), seat(game, "Bob").player)
    clock.shift(timedelta(seconds=1))
    assert give(game, "Wendy", by="Bob")


def test_moves_that_were_made_for_a_host_or_by_others_keep_nobody_locked_out(game):
    wendy, bob = seat(game, "Wendy"), seat(game, "Bob")
    take = {"do": "take", "row": 1}
    for_her = [{**take, "stand_in": True}, {"do": "skip"}]
    store_moves(game, 0, [{"seat": wendy.number, **each} for each in for_her])
    store_moves(game, 2, [{"seat": bob.number, **take}])
    link_requests.ask(wendy)
    link_requests.agree(wendy, seat(game, "Nan").player)
    assert seat_links.find(seat_links.give(wendy, bob.player)).seat == wendy


@pytest.mark.parametrize(("name", "by"), [("Nan", "Wendy"), ("Wendy", "Nan")])
def test_the_seats_owner_is_told_and_the_links_holder_cannot_hide_that(client, name, by):
    game = make_game(players=["Wendy", "Nan"])
    owner, page = seat(game, name).player, reverse("tables:seats", args=[game.slug])
    post(client, game, "ask_key", name)
    give(game, name, by)
    post(client, game, "ask_key", name)
    client.post(give(game, name, by))
    client.get(game.get_absolute_url())
    client.get(page)
    client.post(reverse("tables:take_back_keys", args=[game.slug]), {"sure": ""})
    assert owner.notices.get(read_at=None, path=page).title.startswith("A link to your seat")
    assert f"{by} gave {name} a link" in client_for(owner).get(page).text
    assert not owner.notices.filter(read_at=None, path=page).exists()


def test_each_link_is_news_but_links_are_no_way_to_flood_a_guest(game):
    nan = seat(game, "Nan")
    for _time in range(SEAT_LINKS.times):
        seat_links.give(nan, game.host)
    assert post(client_for(game.host), game, "give_key", "Nan").status_code == 429
    assert nan.player.notices.filter(key__startswith="seat-link:").count() == SEAT_LINKS.times


def test_a_player_cannot_spend_another_players_link(game):
    client_for(game.host).post(give(game))
    assert SeatKey.objects.get().device is None


def test_the_guest_can_shut_the_link(game, client):
    client.post(give(game))
    post(client_for(seat(game, "Nan").player), game, "take_back_keys", "Nan")
    assert seat_held(client, game) is None


def test_the_device_follows_its_seat_into_a_rematch(game, client):
    client.post(give(game))
    end(game, None)
    again = rematch(game, seat(game, "Nan").player)
    assert seat_held(client, again) == seat(again, "Nan")


def test_the_rematchs_log_shows_the_link_and_shutting_it_there_lasts(game, client):
    client.post(give(game))
    end(game, None)
    nan = seat(game, "Nan").player
    again = rematch(game, nan)
    rematch(game, nan)
    [remark] = again.remarks.all()
    assert "Wendy gave Nan a link" in str(remark)
    post(client_for(nan), again, "take_back_keys", "Nan")
    rematch(game, nan)
    assert seat_held(client, again) is None


def test_no_link_follows_a_guest_who_has_signed_up(game, client):
    client.post(give(game))
    end(game, None)
    nan = seat(game, "Nan").player
    nan.user = User.objects.create_user("nan")
    nan.save()
    assert seat_held(client, rematch(game, nan)) is None


def test_a_link_shows_neither_the_guests_circles_nor_their_friends(client):
    game = make_lobby(players=["Nan", "Wendy"])
    friend = make_player("Secret friend")
    circles.create(game.host, "Secret circle").members.add(friend)
    client.post(give(game, "Nan", by="Nan"))
    for page in (game.get_absolute_url(), reverse("flows:options", args=[game.slug])):
        assert "Secret" in client_for(game.host).get(page).text
        assert "Secret" not in client.get(page).text
    client.post(reverse("flows:invite", args=[game.slug]), {"invite": friend.pk})
    assert not game.invitations.exists()
