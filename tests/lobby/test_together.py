import pytest
from django.test import Client

from games.players.models import Player
from games.tables.models import Game
from harness.factories import client_for, make_lobby
from harness.people import playing
from harness.tree_games import new_game, play_until, words

pytestmark = pytest.mark.django_db
NEW = "/new/tree/together/"


def named(*names, **others):
    return {f"name{number}": name for number, name in enumerate(names, 1)} | others


def seated(game):
    return sorted(seat.name for seat in game.seats.all())


def test_names_on_one_screen_start_a_game_with_no_clock(client):
    page = client.post(NEW, named("Nan", "", " Zoë ", "Nan"), follow=True)
    game = Game.objects.get()
    assert (game.status, game.settings["pace"]) == ("playing", "none")
    assert seated(game) == ["Nan", "Nan 2", "Zoë"]
    assert f"Pass to {game.seats.first().name}" in words(page)


def test_the_same_people_are_ticked_next_time_and_a_typed_name_is_not_a_second_person(client):
    client.post(NEW, named("Nan", "Bob", "Zoë"))
    nan, bob, _zoe = client.get(NEW).context["form"].ticked
    client.post(NEW, named("bob", "NAN", player=[nan.pk]))
    assert client.get(NEW).context["form"].ticked == [nan, bob]
    assert Player.objects.count() == 3


def test_a_guest_with_no_name_yet_takes_the_first(client):
    assert "Your name" not in words(client.get(NEW))
    client.post("/play/tree/")
    guest = playing(client)
    assert client.get(NEW).context["form"]["name1"].label == "Your name"
    client.post(NEW, named("Nan", "Bob"))
    assert (playing(client), playing(client).name, Player.objects.count()) == (guest, "Nan", 2)


@pytest.mark.parametrize(
    ("form", "said"),
    [
        (named(), "Type a name."),
        (named("Nan", "\u200b"), "It takes two to play."),
        (named("Nan", "x" * 25), "at most 24 characters"),
    ],
)
def test_a_refusal_keeps_what_was_typed_and_makes_nobody(client, form, said):
    page = client.post(NEW, form | {"other": ""})
    assert said in words(page)
    assert ('value="Nan"' in page.text) == bool(form)
    assert not Player.objects.exists()


def test_too_many_are_refused_and_a_strangers_tick_seats_nobody(client):
    client.post(NEW, named("A", "B"))
    ticks = list(Player.objects.values_list("pk", flat=True))
    assert "room for 5" in words(client.post(NEW, named("C", "D", "E", "F", player=ticks)))
    assert Client().post(NEW, named("G", player=ticks)).status_code == 400


def test_an_unknown_game_and_a_private_site_offer_no_such_screen(client, settings):
    assert client.get("/new/snap/together/").status_code == 404
    settings.XMAS_INVITE_ONLY = True
    assert client.post(NEW, named("Nan", "Bob")).status_code == 403


def test_a_tablet_phones_and_bots_mix_and_the_tablet_taps_rematch_once(client):
    client.post(NEW, named("Nan", wait=""))
    game, phone = Game.objects.get(), Client()
    path = game.get_absolute_url()
    client.post(f"{path}together/", named("Bob"))
    phone.post(f"{path}sit/", {"name": "Far"})
    client.post(f"{path}add-bot/", {"level": "elf"})
    Game.objects.update(option=3)
    client.post(f"{path}start/")
    play_until(game, lambda now: now.over)

    client.post(f"{path}rematch/")
    rematch = Game.objects.get(rematch_of=game)
    assert [each.player.name for each in rematch.invitations.all()] == ["Far"]
    assert playing(client) == rematch.host
    phone.post(f"{path}rematch/")
    rematch.refresh_from_db()
    assert (rematch.status, seated(rematch)) == ("playing", seated(game))


def test_a_household_joins_anothers_table_from_one_device(client):
    lobby = make_lobby(players=["Wendy", "Bob", "Poki"])
    path = f"{lobby.get_absolute_url()}together/"
    assert len(client.get(path).context["form"].fields) == 2
    client.post(path, named("Nan", "Zoë"))
    assert seated(lobby) == ["Bob", "Nan", "Poki", "Wendy", "Zoë"]
    assert "Every seat" in words(client_for(lobby.host).get(path, follow=True))


def test_a_name_that_has_a_place_is_not_seated_twice(client):
    lobby = make_lobby()
    for _sent in range(2):
        page = client.post(f"{lobby.get_absolute_url()}together/", named("Nan"))
    assert "Nan already has a place here" in words(page)
    assert seated(lobby) == ["Bob", "Nan", "Wendy"]


def test_a_newcomer_can_join_a_rematch_beside_the_last_who_is_awaited(client):
    game = play_until(new_game(option=3), lambda now: now.over)
    wendy, bob = (seat.player for seat in game.seats.all())
    rematch = client_for(wendy).post(f"{game.get_absolute_url()}rematch/").url
    client_for(bob).post(f"{rematch}together/", named("Cousin", player=[bob.pk]))
    assert seated(Game.objects.get(rematch_of=game, status="playing")) == ["Bob", "Cousin", "Wendy"]
