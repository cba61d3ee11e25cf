from datetime import timedelta

import pytest
from django.contrib.auth.models import AnonymousUser
from django.db import connection
from django.http import HttpResponse
from django.test import Client, RequestFactory
from django.test.utils import CaptureQueriesContext
from django.urls import include, path

from games.players.cleanup import forget_devices
from games.players.models import Device, Player
from games.players.visitors import (
    COOKIE,
    ask_who_again,
    must_ask_who,
    visitor_of,
    visitor_with,
    welcome_guest,
)
from harness.factories import client_for, make_player, token_for
from harness.people import playing, shared_token

pytestmark = [pytest.mark.django_db, pytest.mark.urls(__name__)]
HTMX = {"HX-Request": "true"}


def board(request, slug):
    """Stands for a game: a POST is a move that hands the turn to the player `to`."""
    if request.method == "POST":
        ask_who_again(request, Player.objects.get(pk=request.POST["to"]))
    return HttpResponse("ask" if must_ask_who(request) else str(visitor_of(request).player))


urlpatterns = [
    path("board/<slug:slug>/", board),
    path("seen/", lambda request: HttpResponse(status=204)),
    path("", include("xmas.urls")),
]


@pytest.fixture
def nan():
    return make_player("Nan", avatar="owl")


@pytest.fixture
def bob():
    return make_player("Bob", avatar="fox")


@pytest.fixture
def tablet(nan, bob, clock):
    client = Client()
    client.cookies[COOKIE] = shared_token(nan, bob)
    return client


def answer(client, player):
    return client.post("/who/", {"player": player, "next": "/board/one/"}, follow=True).text


def test_a_socket_finds_its_player_in_one_query(nan, django_assert_num_queries):
    token = token_for(nan)
    with django_assert_num_queries(1):
        assert visitor_with({COOKIE: token}).player.name == "Nan"
    assert visitor_with({COOKIE: "\udcff nonsense"}).player is None
    assert not Device.objects.filter(token_hash=token).exists()


def test_an_ordinary_request_costs_one_read_and_sets_no_cookie(nan):
    client = client_for(nan)
    with CaptureQueriesContext(connection) as queries:
        response = client.get("/board/one/", headers={"Accept-Language": "en"})
    assert [query["sql"].split()[0] for query in queries] == ["SELECT"]
    assert (response.text, dict(response.cookies)) == ("Nan", {})


def test_a_guest_is_remembered_for_a_year_from_their_last_visit(clock):
    client = Client()
    client.post("/who/add/", {"name": "Nan"})
    clock.shift(timedelta(days=300))
    cookie = client.get("/board/one/").cookies[COOKIE]
    assert cookie["max-age"] >= 366 * 24 * 3600
    assert cookie["httponly"]
    assert playing(client).seen_at - playing(client).created_at == timedelta(days=300)
    clock.shift(timedelta(days=366))
    forget_devices()
    assert playing(client).name == "Nan"
    clock.shift(timedelta(days=2))
    forget_devices()
    assert playing(client) is None


def test_a_guest_who_gives_no_name_is_called_after_their_avatar():
    request = RequestFactory().post("/")
    request.user = AnonymousUser()
    guest = welcome_guest(request)
    assert (guest.name.lower(), guest.named) == (guest.avatar, False)


def test_a_tablet_asks_once_for_each_game(tablet, bob):
    assert tablet.get("/board/one/").text == "ask"
    assert answer(tablet, bob.pk) == "Bob"
    assert tablet.get("/board/one/").text == "Bob"
    assert tablet.get("/board/two/").text == "ask"
    assert tablet.get("/board/one/")["Cache-Control"] == "private, no-store"


def test_a_tablet_asks_when_the_turn_passes_to_someone_on_it(tablet, nan, bob):
    answer(tablet, nan.pk)
    assert tablet.post("/board/one/", {"to": make_player("Far away").pk}).text == "Nan"
    assert tablet.post("/board/one/", {"to": nan.pk}).text == "Nan"
    assert tablet.post("/board/one/", {"to": bob.pk}).text == "ask"
    assert tablet.get("/board/one/").text == "ask"
    assert answer(tablet, bob.pk) == "Bob"


def test_a_tablet_asks_after_idling_however_often_its_page_refreshes(tablet, nan, clock):
    answer(tablet, nan.pk)
    for _look in range(3):
        clock.shift(timedelta(minutes=9))
        assert tablet.get("/board/one/").text == "Nan"
    clock.shift(timedelta(minutes=6))
    assert tablet.get("/board/one/", headers=HTMX).text == "Nan"
    tablet.post("/seen/")
    clock.shift(timedelta(minutes=6))
    assert tablet.get("/board/one/", headers=HTMX).text == "ask"
    assert tablet.get("/board/one/").text == "ask"


def test_one_can_just_watch_on_a_tablet(tablet, nan):
    assert answer(tablet, "nobody") == "None"
    assert tablet.get("/settings/").url.startswith("/who/")
    assert answer(tablet, nan.pk) == "Nan"


def test_a_tablet_cannot_become_a_player_whom_it_does_not_remember(tablet, nan):
    assert "no longer signed in" in answer(tablet, make_player("Stranger").pk)
    assert playing(tablet) == nan


def test_a_tablet_stops_asking_when_the_other_player_is_gone(tablet, bob):
    bob.delete()
    assert tablet.get("/board/one/").text == "Nan"


def test_signing_out_of_a_tablet_forgets_that_player_alone(tablet, nan, bob):
    tablet.post("/accounts/logout/", {"drawn_for": bob.pk})  # a page that Bob left open
    assert playing(tablet) == nan
    assert tablet.post("/accounts/logout/", {"drawn_for": nan.pk}).url == "/who/"
    assert tablet.get("/board/one/").text == "ask"
    assert "no longer signed in" in answer(tablet, nan.pk)
    assert answer(tablet, bob.pk) == "Bob"
    assert tablet.get("/board/two/").text == "Bob"


def test_a_guest_with_no_way_back_is_warned_before_signing_out(nan):
    assert "you would lose your games" in client_for(nan).get("/accounts/logout/").text
    safe = make_player(email="w@example.org")
    assert "you would lose your games" not in client_for(safe).get("/accounts/logout/").text


def test_two_nans_are_two_players_with_different_avatars(nan):
    client = client_for(nan)
    assert "Is this you?" in client.post("/who/add/", {"name": "nan"}).text
    for _nan in range(11):
        client.post("/who/add/", {"name": "Nan", "another": ""})
    page = client.get("/who/")
    assert len({player.avatar for player in page.context["players"]}) == 12
    assert "<bdi>Nan</bdi><small>Owl</small>" in page.text


@pytest.mark.parametrize(
    ("name", "html"),
    [
        *((name, name) for name in ("Zoë", "小明", "سارة", "Nan 🎄", "👩‍👩‍👧")),
        ("O'Brien", "O&#x27;Brien"),
        ("<b>x</b>", "&lt;b&gt;x&lt;/b&gt;"),
    ],
)
def test_a_name_is_shown_as_typed(client, name, html):
    client.post("/who/add/", {"name": name})
    assert playing(client).name == name
    assert f"<bdi>{html}</bdi>" in client.get("/settings/").text


@pytest.mark.parametrize("name", ["", "  ", "\u200b", "\u3164", "\u2800", "\u202e", "x" * 25])
def test_a_blank_looking_or_long_name_is_refused(client, name):
    assert "name" in client.post("/who/add/", {"name": name}).context["form"].errors
    assert not Player.objects.exists()
