"""A form acts only for the player whom it was drawn for, and only once."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.db import connection
from django.test import Client
from django.urls import reverse

from games.lobby import starting
from games.parties.models import Party
from games.players import sign_in_cards
from games.players.models import Circle, Device, Player
from games.players.visitors import COOKIE
from games.standings import circles
from games.tables.models import Game, SeatKey
from harness.factories import client_for, make_lobby, make_player
from harness.parties import make_party
from harness.people import make_account, playing, shared_token

pytestmark = pytest.mark.django_db

HIDDEN = re.compile(r'<input type="hidden" name="(\w+)" value="([^"]*)">')
REFUSAL = "That page was another player’s"


def forms_on(client, path):
    """The action and hidden fields of each form that posts."""
    found = re.findall(r'<form([^>]*method="post"[^>]*)>(.*?)</form>', client.get(path).text, re.S)
    actions = [re.search(r' action="([^"]*)"', attributes) for attributes, _body in found]
    return [
        (action[1] if action else path, dict(HIDDEN.findall(body)))
        for action, (_attributes, body) in zip(actions, found, strict=True)
    ]


def test_no_form_left_open_acts_for_the_next_player(client):
    nan, bob = make_account("Nan", email="nan@example.org"), make_account("Bob")
    cards = [sign_in_cards.issue(player) for player in (nan, bob)]
    circle, lobby = circles.create(nan, "Family"), make_lobby(players=[nan, bob])
    client.cookies[COOKIE] = shared_token(nan, bob)
    routes = (
        "players:settings", "players:card", "players:email", "notices:preferences", "tree:holiday",
        "people:delete", "people:sign_out_elsewhere", "account_logout", "account_change_password",
    )  # fmt: skip
    paths = [*map(reverse, routes), f"/c/{circle.slug}/people/", lobby.get_absolute_url()]
    forms = [form for path in paths for form in forms_on(client, path)]
    client.post("/who/", {"player": bob.pk})
    assert len(forms) > 2 * len(paths)
    for action, fields in forms:
        assert REFUSAL in client.post(action, {**fields, "revoke": ""}, follow=True).text, action
    assert [sign_in_cards.card_of(player) for player in (nan, bob)] == cards


def test_a_form_that_switches_player_works_from_any_tab(client):
    nan, bob = make_player("Nan"), make_player("Bob")
    client.cookies[COOKIE] = shared_token(nan, bob)
    client.post("/who/", {"player": bob.pk})
    assert playing(client) == bob
    client.post("/who/", {"player": nan.pk, "drawn_for": nan.pk})
    assert playing(client) == nan


def test_every_form_that_posts_says_whom_it_was_drawn_for(settings):
    forms = [
        (path.name, form)
        for path in settings.TEMPLATES_DIR.rglob("*.html")
        for form in re.findall(r'<form[^>]*method="post".*?</form>', path.read_text(), re.S)
    ]
    assert len(forms) > 50
    token = re.compile('{% csrf_token %}|{% include "players/_fields.html"')
    # An unsubscribe link names its player, and works without cookies.
    assert [name for name, form in forms if not token.search(form)] == ["unsubscribe.html"]


def htmx_headers(browser, path):
    found = re.search(r"<body[^>]* hx-headers='([^']*)'", browser.get(path).text)
    return {**json.loads(found[1]), "HX-Request": "true"}


def test_a_party_button_left_open_does_not_act_for_the_next_player(client):
    nan, bob = make_player("Nan"), make_player("Bob")
    party = make_party([nan, bob])
    url = party.get_absolute_url()
    client.cookies[COOKIE] = shared_token(nan, bob)
    nans = htmx_headers(client, url)
    client.post("/who/", {"player": bob.pk})
    refused = client.post(f"{url}away/", {"away": "1"}, headers=nans)
    assert "HX-Trigger" not in refused
    assert not party.guests.filter(away=True).exists()
    client.post(f"{url}away/", {"away": "1"}, headers=htmx_headers(client, url))
    assert party.guests.get(away=True).player == bob


@pytest.mark.parametrize(
    ("others", "typed", "is_seated"),
    [([], "Zed", False), (["Kim"], "Zed", False), (["Kim"], "", False), ([], "nan", True)],
)
def test_a_form_drawn_for_nobody_acts_for_no_other_person(client, others, typed, is_seated):
    nan, game = make_player("Nan"), make_lobby()
    url = game.get_absolute_url()
    fields = dict(forms_on(client, url))[f"{url}sit/"] | {"name": typed}
    client.cookies.update(client_for(nan).cookies)
    if others:
        client.cookies[COOKIE] = shared_token(nan, *map(make_player, others))
    assert (REFUSAL in client.post(f"{url}sit/", fields, follow=True).text) != is_seated
    assert game.seats.filter(player=nan).exists() == is_seated
    client.post(f"{url}sit/")  # as a program would
    assert game.seats.filter(player=nan).exists()


def test_passing_to_a_seat_held_by_a_link_tells_the_page_that_nobody_is_signed_in():
    nan, bob = make_player("Nan"), make_player("Bob")
    game, browser = make_lobby(players=[nan, bob]), client_for(nan)
    starting.start(game)
    seat = game.seats.get(player=bob)
    SeatKey.objects.create(seat=seat, device=nan.devices.get())
    form = {"seen": 0, "seat": seat.number, "drawn_for": nan.pk}
    url = reverse("tree:pick_up", args=[game.slug])
    response = browser.post(url, form, headers={"HX-Request": "true"})
    assert json.loads(response["HX-Trigger"])["drawn-for"] == {"player": ""}
    browser.post(reverse("tables:say", args=[game.slug]), {"text": "Hello", "drawn_for": ""})
    assert game.chat.get(text="Hello").seat == seat


def test_signing_out_on_other_devices_takes_the_admin_from_them_too():
    wendy = make_account()
    User.objects.update(is_staff=True, is_superuser=True)
    here, there, colleague = client_for(wendy), client_for(wendy), Client()
    for browser in (here, there):
        browser.force_login(wendy.user)
    colleague.force_login(User.objects.create_superuser("colleague"))
    here.post(reverse("people:sign_out_elsewhere"))
    statuses = [each.get(reverse("admin:index")).status_code for each in (here, there, colleague)]
    assert statuses == [200, 302, 200]


def copy_of(browser):
    copy = Client()
    copy.cookies.load({name: each.value for name, each in browser.cookies.items()})
    return copy


def tap_twice(browser, page, action, typed):
    """The browser drops the first response, and so its cookie. Returns both responses."""
    fields = next(fields for each, fields in forms_on(browser, page) if each == action) | typed
    return copy_of(browser).post(action, fields), browser.post(action, fields)


def test_a_double_tap_seats_one_guest_and_the_browser_is_theirs(client):
    game = make_lobby()
    url = game.get_absolute_url()
    tap_twice(client, url, f"{url}sit/", {"name": "Nan"})
    assert [seat.name for seat in game.seats.all()] == ["Wendy", "Bob", "Nan"]
    assert playing(client) == game.seats.last().player


@pytest.mark.parametrize("known", [False, True])
def test_a_double_tap_on_we_are_all_here_starts_one_game(known):
    browser, path = client_for(make_player()) if known else Client(), "/new/tree/together/"
    first, second = tap_twice(browser, path, path, {"name1": "Ann", "name2": "Bob"})
    assert first.url == second.url == Game.objects.get().get_absolute_url()
    assert Player.objects.count() == 2 + known
    assert "Pass to" in browser.get(second.url).text


@pytest.mark.django_db(transaction=True)
def test_taps_that_arrive_together_start_one_game(client):
    path = "/new/tree/together/"
    fields = forms_on(client, path)[0][1] | {"name1": "Ann", "name2": "Bob"}

    def tap(browser):
        with closing(connection):
            return browser.post(path, fields).url

    with ThreadPoolExecutor(4) as threads:
        urls = set(threads.map(tap, [copy_of(client) for _tap in range(4)]))
    assert urls == {Game.objects.get().get_absolute_url()}
    assert Player.objects.count() == 2


def test_a_double_tap_by_htmx_starts_one_game(client):
    path = "/new/tree/together/"
    fields = dict(forms_on(client, path))[path] | {"name1": "Ann", "name2": "Bob"}
    answers = [client.post(path, fields, headers={"HX-Request": "true"}) for _tap in range(2)]
    assert {each["HX-Redirect"] for each in answers} == {Game.objects.get().get_absolute_url()}


def test_a_double_tap_opens_one_party_and_lets_in_one_guest(client):
    tap_twice(Client(), "/parties/new/", "/parties/new/", {"name": "Wendy", "party-minutes": 20})
    party = Party.objects.get()
    url = party.get_absolute_url()
    tap_twice(client, url, f"{url}join/", {"name": "Nan"})
    assert sorted(guest.name for guest in party.guests.all()) == ["Nan", "Wendy"]
    assert party.guests.filter(player=playing(client)).exists()


@pytest.mark.parametrize("route", ["rush:guided", "learning:guided"])
def test_a_double_tap_starts_one_guided_game(client, route):
    fields = forms_on(client, "/")[0][1]
    for browser in (copy_of(client), client):
        browser.post(reverse(route), fields)
    assert Game.objects.get().host == Player.objects.get() == playing(client)


def test_a_double_tap_founds_one_circle(client):
    tap_twice(client, "/circles/", "/circles/", {"name": "Nan", "circle_name": "Us"})
    assert Circle.objects.get().owner == playing(client)


def test_two_browsers_that_send_the_same_page_are_two_people():
    game = make_lobby()
    url, one, other = game.get_absolute_url(), Client(), Client()
    fields = forms_on(one, url)[0][1]
    other.get(url)
    one.post(f"{url}sit/", {**fields, "name": "Nan"})
    other.post(f"{url}sit/", {**fields, "name": "Nan", "another": ""})
    assert playing(one) != playing(other)


def test_a_refused_form_leaves_no_device_and_an_old_one_is_no_double_tap(client, clock):
    fields = forms_on(client, "/circles/")[0][1] | {"circle_name": "Us"}
    assert client.post("/circles/", fields).status_code == 400
    assert not Device.objects.exists()
    for _time in range(2):
        client.post("/circles/", {**fields, "name": "Nan"})
        clock.shift(timedelta(minutes=2))
    assert Circle.objects.count() == 2
