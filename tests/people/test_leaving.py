import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from django.contrib.auth.models import User
from django.db import connection, transaction
from django.test import Client

from games.lobby import seating, starting
from games.lobby.cleanup import close_table
from games.notices.models import Notice
from games.people.banning import ban, unban
from games.people.deleting import delete
from games.people.merging import merge
from games.people.passwords import reset_path
from games.players import sign_in_cards
from games.players.models import Circle, Player
from games.players.names import rename
from games.standings.results import finish_game
from games.tables import store
from games.tables.models import Game, Status
from harness.factories import client_for, make_game, make_lobby, make_player
from harness.people import PASSWORD, make_account, playing, sign_in
from harness.server import wait_for

pytestmark = pytest.mark.django_db


@pytest.fixture
def wendy():
    return make_account(email="wendy@example.org", time_zone="Europe/Berlin")


@pytest.fixture
def bob():
    return make_player("Bob")


def test_deleting_needs_the_password_and_a_tick(wendy):
    phone = client_for(wendy)
    phone.get("/settings/delete/", {"password": PASSWORD, "sure": "on"})
    phone.post("/settings/delete/", {"password": "wrong", "sure": "on"})
    phone.post("/settings/delete/", {"password": PASSWORD})
    assert playing(phone) == wendy
    assert phone.post("/settings/delete/", {"password": PASSWORD, "sure": "on"}).url == "/"
    wendy.refresh_from_db()
    assert (wendy.name, wendy.email, wendy.time_zone, wendy.deleted) == ("", "", "UTC", True)
    assert playing(phone) is None
    assert not User.objects.exists()


def test_a_guest_can_be_deleted_but_not_by_the_last_players_page(wendy, bob):
    phone = client_for(bob)
    phone.post("/settings/delete/", {"sure": "on", "drawn_for": wendy.pk})
    assert playing(phone) == bob
    phone.post("/settings/delete/", {"sure": "on", "drawn_for": bob.pk})
    assert Player.objects.get(deleted=True) == bob


def test_the_others_keep_their_games_with_that_seat_anonymous(wendy, bob):
    game = make_game(players=[wendy, bob])
    finish_game(game, [1, 2])
    places = [seat.place for seat in game.seats.all()]
    delete(wendy)
    assert {seat.name for seat in game.seats.all()} == {"Former player", "Bob"}
    assert [seat.place for seat in game.seats.all()] == places
    assert bob.results.get().game == game
    record = client_for(bob).get("/settings/data.json").json()["games"][0]["record"]
    assert set(record["players"]) == {"Former player", "Bob"}


@pytest.mark.parametrize("remove", [delete, ban])
@pytest.mark.parametrize("kind", ["tree", "rush"])
def test_running_games_go_on_without_them(wendy, bob, remove, kind):
    game = make_game(kind, players=[wendy, bob, "Poki"])
    remove(wendy)
    game.refresh_from_db()
    assert (game.status, game.host) == (Status.PLAYING, bob)
    assert [seat.player for seat in game.seats.exclude(conduct="")] == [wendy]


@pytest.mark.parametrize("remove", [delete, ban])
def test_lobbies_and_circles_are_handed_on(wendy, bob, remove):
    shared, _alone = make_lobby(players=[wendy, bob]), make_lobby(players=[wendy])
    circle = Circle.objects.create(name="Family", owner=wendy)
    for member in (wendy, make_player("Banned", banned=True), bob, make_player("Late")):
        circle.members.add(member)
    remove(wendy)
    assert Game.objects.get(host=bob) == Game.objects.get() == shared
    assert [seat.player for seat in shared.seats.all()] == [bob]
    assert bob.owned_circles.get() == circle


def test_a_circle_with_nobody_left_is_deleted(wendy):
    Circle.objects.create(name="Just me", owner=wendy).members.add(wendy)
    delete(wendy)
    assert not Circle.objects.exists()


@pytest.mark.parametrize("remove", [delete, ban])
def test_no_way_in_is_left(wendy, remove, mailoutbox):
    phone, stranger = client_for(wendy), Client()
    card, link = sign_in_cards.token_of(sign_in_cards.issue(wendy)), reset_path(wendy.user)
    remove(wendy)
    sign_in(stranger)
    stranger.post(f"/card/{card}/")
    stranger.post(link, {"password1": "brandy butter", "password2": "brandy butter"})
    stranger.post("/accounts/code/", {"email": "wendy@example.org"})
    stranger.post("/accounts/password/reset/", {"login": "wendy"})
    assert (playing(phone), playing(stranger), mailoutbox) == (None, None, [])


def test_a_ban_is_explained_and_can_be_lifted(wendy, client):
    ban(wendy)
    assert "has shut this account" in sign_in(client).text
    assert "has shut this account" not in sign_in(client, password="wrong").text
    unban(wendy)
    sign_in(client)
    assert playing(client) == wendy


def test_an_operator_who_deletes_their_player_keeps_the_admin(wendy):
    User.objects.update(is_staff=True)
    delete(wendy)
    assert User.objects.get().username == "wendy"


def test_no_notice_to_the_others_keeps_their_name(wendy, bob):
    ended, left = make_game(players=[wendy, bob]), make_lobby(players=[bob])
    close_table(ended.pk)
    make_game(players=[wendy, bob, "Poki"])
    rename(wendy, "Gwen")
    starting.join(left, wendy)
    seating.leave(left, wendy)
    other = make_game(players=[bob, "Tom"])
    assert bob.notices.filter(title__regex="Wendy|Gwen").count() == 4
    before = set(bob.notices.values_list("pk", flat=True))
    delete(wendy)
    assert not re.search("Wendy|Gwen", str(list(Notice.objects.values("title", "body"))))
    assert before <= set(bob.notices.values_list("pk", flat=True))
    assert "Tom" in bob.notices.get(path=other.get_absolute_url()).title


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("change", ["merge", "ban"])
def test_changing_all_their_games_waits_for_a_move_without_a_deadlock(wendy, bob, change):
    if connection.vendor != "postgresql":
        pytest.skip("SQLite has one lock for everything")
    make_game(players=[bob, "Tom"])
    game = make_game(players=[bob, "Poki"])

    def meanwhile():
        with closing(connection):
            return merge(bob, wendy) if change == "merge" else ban(bob)

    def is_waiting():
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM pg_locks WHERE NOT granted")
            return cursor.fetchone()

    with ThreadPoolExecutor(1) as threads:
        with transaction.atomic():
            game = store.lock(game.pk)
            changed = threads.submit(meanwhile)
            wait_for(is_waiting)
            finish_game(game, [1, 2])
        changed.result()
    assert game.results.count() == 2
