from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.urls import reverse

from games.lobby.rematch import rematch
from games.lobby.starting import start
from games.notices.models import Event
from games.people.deleting import delete
from games.people.merging import merge
from games.standings import circles
from games.tables.invitations import acquaintances
from games.tables.models import Game, Status
from games.tables.store import end
from harness.factories import client_for, make_game, make_lobby, make_player
from harness.people import playing

pytestmark = pytest.mark.django_db


def ended(*args, **kwargs):
    game = make_game(*args, **kwargs)
    end(game, None)
    return game


def tap(client, game, **data):
    return client.post(reverse("flows:rematch", args=[game.slug]), data)


def names(game):
    return sorted(seat.name for seat in game.seats.all())


def test_it_starts_when_the_last_player_has_tapped():
    old = ended(bots=["elf"], option=4)
    first, second = (seat.player for seat in old.seats.filter(bot=""))
    tap(client_for(first), old)
    game = Game.objects.get(rematch_of=old)
    assert game.status == Status.LOBBY
    assert second.notices.filter(event=Event.REMATCH).count() == 1
    assert tap(client_for(second), old).url == game.get_absolute_url()
    game.refresh_from_db()
    assert (game.status, game.option, names(game)) == (Status.PLAYING, 4, names(old))
    assert game.seed != old.seed


@pytest.mark.django_db(transaction=True)
def test_everyone_tapping_at_once_makes_one_game():
    old = ended("rush", ["Wendy", "Bob", "Poki", "Nan"])

    def tap_in_a_thread(seat):
        try:
            return rematch(old, seat.player).pk
        finally:
            connection.close()

    with ThreadPoolExecutor(8) as threads:
        [pk] = set(threads.map(tap_in_a_thread, list(old.seats.all()) * 2))
    game = Game.objects.get(pk=pk)
    assert (game.status, names(game)) == (Status.PLAYING, names(old))


def test_a_latecomer_is_awaited_and_takes_a_bots_place(client):
    old = make_game(players=["Wendy"], bots=["elf"] * 4)
    client.post(reverse("flows:wait", args=[old.slug]), {"name": "Nan"})
    end(old, None)
    tap(client_for(old.host), old)
    assert Game.objects.get(rematch_of=old).status == Status.LOBBY
    tap(client, old)
    game = Game.objects.get(rematch_of=old)
    assert game.status == Status.PLAYING
    assert {"Wendy", "Nan"} < set(names(game))
    assert client.get("/join/", {"code": old.code}).url == game.get_absolute_url()


def test_no_rematch_of_a_running_game_or_by_a_stranger(client):
    running = make_game()
    tap(client_for(running.host), running)
    tap(client, ended(), name="Stranger")
    assert not Game.objects.exclude(rematch_of=None).exists()


@pytest.mark.parametrize("route", ["sit", "wait", "rematch"])
def test_the_link_to_an_old_game_lets_no_stranger_into_the_site(client, settings, route):
    settings.XMAS_INVITE_ONLY = True
    client.post(reverse(f"flows:{route}", args=[ended().slug]), {"name": "Stranger"})
    assert playing(client) is None
    assert client.post(reverse("flows:play_now", args=["tree"])).status_code == 403


def test_it_does_not_wait_for_a_guest_who_was_merged():
    wendy, guest, bob = make_player(account=True), make_player("Guest"), make_player("Bob")
    old = ended(players=[wendy, guest, bob])
    merge(guest, wendy)
    rematch(old, wendy)
    assert rematch(old, bob).seats.exclude(number=None).count() == 2
    assert acquaintances(bob) == [wendy]


def test_a_big_screen_whose_player_has_gone_does_not_host_it():
    lobby = make_lobby("rush", ["Screen", "Wendy", "Bob"])
    lobby.seats.filter(player=lobby.host).delete()
    old = start(lobby)
    end(old, None)
    delete(old.host)
    bob = old.seats.get(player__name="Bob").player
    assert rematch(old, bob).host == bob


@pytest.mark.parametrize("members", [0, 1])
def test_it_stays_in_a_circle_only_while_a_member_plays(members):
    circle = circles.create(make_player("Owner"), "Family")
    old = ended()
    old.circle = circle
    old.save()
    first, second = (seat.player for seat in old.seats.all())
    circle.members.add(*[second][:members])
    assert rematch(old, first).circle == (circle if members else None)


def test_someone_who_arrives_at_the_podium_is_awaited_too(client, clock):
    old, long_over = ended("rush", ["Wendy"], ["gentle"]), ended("rush")
    assert "Join the next game" in client.get(old.get_absolute_url()).text
    client.post(reverse("flows:wait", args=[old.slug]), {"name": "Nan"})
    assert rematch(old, old.host).invitations.get().player.name == "Nan"
    clock.shift(timedelta(hours=1))
    client.post(reverse("flows:wait", args=[long_over.slug]))
    assert not long_over.invitations.exists()


def test_two_nans_are_told_apart_while_one_is_awaited():
    old = ended(players=["Nan", "Nan"])
    page = client_for(old.host).get(rematch(old, old.host).get_absolute_url()).text
    assert "<bdi>Nan 2</bdi>" in page


@pytest.mark.parametrize("route", ["rematch", "sit"])
def test_a_head_start_goes_on_by_the_button_or_by_the_new_link(route):
    old = ended("rush", ["Wendy", "Nan"])
    old.seats.filter(player__name="Nan").update(head_start_ms=500)
    nan, game = old.seats.get(player__name="Nan").player, rematch(old, old.host)
    client_for(nan).post(reverse(f"flows:{route}", args=[(game if route == "sit" else old).slug]))
    assert game.seats.get(player=nan).head_start_ms == 500


def test_a_second_tap_leaves_the_hosts_new_head_start_alone():
    old = ended("rush")
    game = rematch(old, old.host)
    game.seats.update(head_start_ms=300)
    assert rematch(old, old.host).seats.get().head_start_ms == 300


def cast(old):
    return {seat.name: seat.player for seat in old.seats.all()}


@pytest.mark.parametrize(
    ("taps", "hosts"),
    [
        ("Scrooge Wendy Bob", "Scrooge Wendy Wendy"),
        ("Scrooge Bob Nan Wendy", "Scrooge Bob Bob Wendy"),
        ("Bob Scrooge Nan", "Bob Bob Bob"),
    ],
)
def test_the_last_host_hosts_if_they_come_and_a_scrooge_only_while_alone(taps, hosts):
    old = ended("rush", ["Wendy", "Bob", "Nan", "Scrooge"])
    old.seats.filter(player__name="Scrooge").update(conduct="scrooge")
    assert [rematch(old, cast(old)[name]).host.name for name in taps.split()] == hosts.split()
    assert Game.objects.get(rematch_of=old).host.name == hosts.split()[-1]


@pytest.mark.parametrize(("kind", "status"), [("rush", Status.PLAYING), ("tree", Status.LOBBY)])
def test_it_waits_for_one_who_resigned_but_not_for_one_who_left_the_room(kind, status):
    old = ended(kind, ["Wendy", "Bob", "Nan"])
    old.seats.filter(player__name="Nan").update(conduct="left")
    for name in ("Wendy", "Bob"):
        rematch(old, cast(old)[name])
    assert Game.objects.get(rematch_of=old).status == status


@pytest.mark.parametrize("how", ["declines", "is deleted"])
def test_it_starts_when_the_last_invited_player_will_not_come(how):
    old = ended("rush", ["Wendy", "Bob", "Nan"])
    for name in ("Wendy", "Bob"):
        game = rematch(old, cast(old)[name])
    if how == "declines":
        client_for(cast(old)["Nan"]).post(reverse("flows:leave", args=[game.slug]))
    else:
        delete(cast(old)["Nan"])
    game.refresh_from_db()
    assert (game.status, names(game)) == (Status.PLAYING, ["Bob", "Wendy"])
