from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse

from games.lobby.cleanup import close_table
from games.lobby.starting import start
from games.notices.models import Event
from games.people.banning import ban
from games.players.models import Circle, Player
from games.tables.kinds import KINDS
from games.tables.models import Game, Status
from harness.factories import client_for, make_game, make_lobby, make_player

pytestmark = pytest.mark.django_db


def post(client, game, route, **data):
    return client.post(reverse(f"flows:{route}", args=[game.slug]), data, follow=True)


def names(game):
    return [seat.name for seat in game.seats.all()]


def defaults(kind):
    form = KINDS[kind].options_form()
    return {field.name: field.initial for field in form if field.initial not in (None, False)}


@pytest.mark.parametrize("kind", KINDS)
def test_a_lone_visitor_is_playing_after_one_tap(client, kind):
    response = client.post(reverse("flows:play_now", args=[kind]), follow=True)
    game = Game.objects.get()
    assert response.request["PATH_INFO"] == game.get_absolute_url()
    assert game.status == Status.PLAYING
    assert game.seats.filter(bot="").get().player == game.host


@pytest.mark.parametrize("kind", KINDS)
def test_a_name_is_enough_to_host(client, kind):
    client.post(reverse("flows:new", args=[kind]), {**defaults(kind), "name": " Wendy "})
    game = Game.objects.get()
    assert (game.kind, game.status, names(game)) == (kind, Status.LOBBY, ["Wendy"])


def test_a_bad_option_keeps_the_name_and_makes_nothing(client):
    data = {**defaults("tree"), "name": "Wendy", "option": 99}
    response = client.post(reverse("flows:new", args=["tree"]), data)
    assert response.status_code == 400
    assert 'value="Wendy"' in response.text
    assert not Game.objects.exists()
    assert not Player.objects.exists()


def test_opening_an_invitation_changes_nothing(client):
    game = make_lobby(players=["Wendy"])
    page = client.get(game.get_absolute_url()).text
    assert 'og:title" content="Wendy invites you to Christmas Tree"' in page
    assert f'og:url" content="http://testserver{game.get_absolute_url()}"' in page
    assert Player.objects.count() == 1


@pytest.mark.parametrize("name", ["Zoë", "小明", "O'Brien", "مريم", "Mum 👩‍👧", "<b>x</b>"])
def test_a_name_is_kept_as_typed(client, name):
    game = make_lobby(players=["Wendy"])
    assert "<b>x</b>" not in post(client, game, "sit", name=name).text
    assert names(game) == ["Wendy", name]


@pytest.mark.parametrize("name", ["", "  ", "\u200b\u200d", "\u3164", "\u2800", "x" * 25])
def test_a_blank_or_long_name_is_refused(client, name):
    game = make_lobby(players=["Wendy"])
    assert post(client, game, "sit", name=name).status_code == 400
    assert names(game) == ["Wendy"]


def test_sitting_twice_takes_one_seat(client):
    game = make_lobby(players=["Wendy"])
    post(client, game, "sit", name="Bob")
    post(client, game, "sit", name="Bob")
    assert names(game) == ["Wendy", "Bob"]
    assert [notice.event for notice in game.host.notices.all()] == [Event.JOINED]


def test_two_nans_are_told_apart():
    game = make_lobby(players=[make_player("Nan", avatar="fox"), make_player("nan", avatar="fox")])
    assert names(game) == ["Nan", "nan 2"]
    assert len({seat.avatar for seat in game.seats.all()}) == 2


def test_thirty_guests_join_from_one_address():
    games = [make_lobby("rush", ["Host"]) for _ in range(3)]
    for number in range(30):
        post(Client(), games[number % 3], "sit", name=f"Guest {number}")
    assert [game.seats.count() for game in games] == [11, 11, 11]


def test_a_full_table_says_so(client):
    game = make_lobby(bots=["elf"] * 3)
    assert "Every seat at this table is taken" in post(client, game, "sit", name="Poki").text
    assert game.seats.count() == 5


def test_a_code_works_however_it_is_typed(client):
    game = make_lobby()
    typed = f" {game.code[:2].lower()} - {game.code[2:]} "
    assert client.get("/join/", {"code": typed}).url == game.get_absolute_url()


def test_guessing_codes_is_cut_short(client, clock):
    game = make_lobby()
    assert {client.get("/join/", {"code": "XXXXX"}).status_code for _ in range(60)} == {404}
    assert client.get("/join/", {"code": game.code}).status_code == 429
    clock.shift(timedelta(minutes=10))
    assert client.get("/join/", {"code": game.code}).status_code == 302


def test_only_the_host_runs_the_table():
    game = make_lobby()
    wendy, bob = game.seats.all()
    for client in (Client(), client_for(bob.player)):
        for route in ("add_bot", "remove_seat", "start", "options"):
            assert "Only the host" in post(client, game, route, level="elf", seat=wendy.pk).text
    host = client_for(game.host)
    post(host, game, "remove_seat", seat=bob.pk)
    assert "It takes two" in post(host, game, "start").text
    post(host, game, "add_bot", level="elf")
    post(host, game, "start")
    assert "already started" not in post(host, game, "start").text
    game.refresh_from_db()
    assert (game.status, game.option) == (Status.PLAYING, 15)
    assert sorted(seat.bot for seat in game.seats.all()) == ["", "elf"]


def test_the_host_changes_the_options():
    game = make_lobby()
    post(
        client_for(game.host), game, "options", **{**defaults("tree"), "option": 5, "listed": "on"}
    )
    game.refresh_from_db()
    assert (game.option, game.listed) == (5, True)


def test_seats_are_drawn():
    firsts = {make_game().seats.first().name for _ in range(30)}
    assert firsts == {"Wendy", "Bob"}


def test_the_controls_pass_on_when_the_host_leaves_and_the_last_one_closes_the_lobby():
    game = make_lobby(bots=["elf"])
    post(client_for(game.host), game, "leave")
    game.refresh_from_db()
    assert game.host.name == "Bob"
    post(client_for(game.host), game, "leave")
    assert not Game.objects.exists()


def test_the_others_can_take_over_from_a_host_who_is_away(clock):
    game = make_lobby("rush")
    wendy, bob = (client_for(seat.player) for seat in game.seats.all())
    clock.shift(timedelta(minutes=4))
    wendy.get(game.get_absolute_url())
    assert "still here" in post(bob, game, "take_over").text
    clock.shift(timedelta(minutes=4))
    assert "Bob is now the host" in post(bob, game, "take_over").text


def test_a_form_cannot_lead_off_the_site():
    game = make_lobby()
    url = reverse("flows:add_bot", args=[game.slug])
    response = client_for(game.host).post(url, {"level": "elf", "next": "//example.com/"})
    assert response.url == game.get_absolute_url()


def test_only_people_you_have_played_can_be_invited():
    wendy, bob, stranger = map(make_player, ["Wendy", "Bob", "Stranger"])
    make_game(players=[wendy, bob])
    game = make_lobby(players=[wendy])
    for _ in range(2):
        post(client_for(wendy), game, "invite", invite=[bob.pk, stranger.pk])
    [notice] = bob.notices.filter(event=Event.INVITED)
    assert notice.title == "Wendy invites you to Christmas Tree"
    assert not stranger.notices.exists()
    assert game.get_absolute_url() in client_for(bob).get("/").text


def test_a_game_is_started_with_a_circle():
    wendy, bob = make_player("Wendy"), make_player("Bob")
    circle = Circle.objects.create(name="Family", owner=wendy)
    circle.members.add(wendy, bob)
    data = {**defaults("rush"), "circle": circle.slug, "invite": bob.pk}
    client_for(wendy).post(f"/new/rush/?circle={circle.slug}", data)
    assert bob.invitations.get().game.circle == circle


def test_the_lobby_shows_its_players_who_cannot_be_reached(client):
    game = make_lobby()
    assert client_for(game.host).get(game.get_absolute_url()).text.count("Cannot be told") == 2
    assert "Cannot be told" not in client.get(game.get_absolute_url()).text


def test_a_banned_member_of_a_circle_is_not_invited():
    wendy, bob, poki = make_player(), make_player("Bob"), make_player("Poki")
    circle = Circle.objects.create(name="Family", owner=wendy)
    circle.members.add(wendy, bob, poki)
    ban(bob)
    path, phone = f"/new/rush/?circle={circle.slug}", client_for(wendy)
    page = phone.get(path).text
    assert "Bob" not in page
    assert f'value="{poki.pk}" checked' in page
    phone.post(path, {**defaults("rush"), "invite": [bob.pk, poki.pk]})
    assert Game.objects.get().invitations.get().player == poki


@pytest.mark.parametrize("ending", ["start", "close", "leave"])
def test_a_host_is_not_told_to_start_a_lobby_that_is_no_more(ending):
    game, bob = make_lobby(players=["Wendy"]), make_player("Bob")
    post(client_for(bob), game, "sit")
    unread = game.host.notices.filter(event=Event.JOINED, read_at=None)
    assert unread.exists()
    if ending == "start":
        start(game)
    elif ending == "close":
        close_table(game.pk)
    else:
        for player in (bob, game.host):
            post(client_for(player), game, "leave")
    assert not unread.exists()
