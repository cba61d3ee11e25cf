import re
from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.core.management import call_command
from django.test import Client

from games.notices import routes
from games.people.passwords import reset_path
from games.players import codes, sign_in_cards
from games.players.visitors import COOKIE, new_device, visitor_with
from games.tables.seats import seat_of
from harness.factories import client_for, make_game, make_player
from harness.people import PASSWORD, last_code, make_account, playing, shared_token, sign_in

pytestmark = pytest.mark.django_db
NEW = {"password1": "brandy butter", "password2": "brandy butter"}
CHANGE, RESET = "/accounts/password/change/", "/accounts/password/reset/"


def link_in(message):
    return re.search(r"http\S+/reset/key/\S+", message.body)[0]


def test_a_change_shuts_out_everything_but_this_device():
    wendy, bob = make_account(), make_player("Bob")
    game, borrowed = make_game(players=[wendy, bob]), new_device()
    game.seats.get(player=wendy).keys.create(token_hash="x", device=borrowed.device)
    phone, tablet = client_for(wendy), {COOKIE: shared_token(wendy, bob)}
    copied, card = phone.cookies[COOKIE].value, sign_in_cards.token_of(sign_in_cards.issue(wendy))
    assert "not your current" in phone.post(CHANGE, {"oldpassword": "no", **NEW}).text
    assert visitor_with(tablet).player == wendy

    phone.post(CHANGE, {"oldpassword": PASSWORD, **NEW})
    assert playing(phone) == wendy
    assert visitor_with(tablet).player is visitor_with({COOKIE: copied}).player is None
    assert list(visitor_with(tablet).device.players.all()) == [bob]
    assert sign_in_cards.holder_of(card) is seat_of(game, borrowed) is None
    assert sign_in(Client()).status_code == 200
    assert sign_in(Client(), password="brandy butter").status_code == 302


def test_guessing_the_current_password_is_limited():
    phone = client_for(make_account())
    for _guess in range(10):
        phone.post(CHANGE, {"oldpassword": "no", **NEW})
    assert phone.post(CHANGE, {"oldpassword": PASSWORD, **NEW}).status_code == 429


def test_a_reset_link_is_for_the_sites_own_address_and_is_spent_only_by_the_button(
    client, mailoutbox, settings
):
    settings.XMAS_URL, settings.ALLOWED_HOSTS = "http://testserver", ["*"]
    wendy = make_account(email="wendy@example.org")
    old_phone = client_for(wendy)
    Client().post(RESET, {"login": "Wendy", "next": "/inbox/"}, headers={"Host": "other.test"})
    link = link_in(mailoutbox[0])
    assert link.startswith("http://testserver/")
    assert "other.test" not in mailoutbox[0].alternatives[0].content
    assert Client().get(link).status_code == 200
    assert playing(old_phone) == wendy

    assert client.post(link, NEW).url == "/inbox/"
    assert (playing(client), playing(old_phone)) == (wendy, None)
    assert "no longer works" in Client().post(link, NEW).text


def test_each_account_at_a_shared_address_gets_its_own_link(client, mailoutbox):
    make_account(email="family@example.org")
    bob = make_account("Bob", email="family@example.org")
    client.post(RESET, {"login": "Family@example.org "})
    assert ["is wendy" in each.body for each in mailoutbox] == [True, False]
    client.post(link_in(mailoutbox[1]), NEW)
    assert playing(client) == bob


def test_asking_for_a_link_tells_nothing_about_an_account(client, mailoutbox):
    make_account()
    answers = {client.post(RESET, {"login": login}).url for login in ("wendy", "nobody")}
    assert (len(answers), mailoutbox) == (1, [])


def test_the_operators_link_works_for_a_day_with_no_address(client, clock):
    root = User.objects.create_superuser("root", password=PASSWORD)
    old = reset_path(root)
    clock.shift(timedelta(hours=25))
    assert client.post(old, NEW).status_code == 404
    client.post(reset_path(root), NEW)
    assert playing(client).user == root


@pytest.mark.parametrize("rest", ["x/y", "z" * 40 + "/a-b", "1/-", "-/_"])
def test_a_mangled_link_is_explained(client, rest):
    make_account()
    assert "no longer works" in client.get(f"{RESET}key/{rest}/").text


def test_no_link_goes_to_an_address_that_was_never_confirmed(client, mailoutbox):
    fields = {"name": "Wendy", "username": "wendy", "email": "typo@example.org", **NEW}
    client.post("/accounts/signup/", fields)
    code = last_code()
    for login in ("wendy", "typo@example.org"):
        Client().post(RESET, {"login": login})
    assert len(mailoutbox) == 1
    client.post("/settings/email/confirm/", {"code": code})
    Client().post(RESET, {"login": "wendy"})
    assert Client().get(link_in(mailoutbox[1])).status_code == 200


def test_the_operators_command_shuts_out_devices_and_the_card(monkeypatch):
    wendy = make_account()
    phone, card = client_for(wendy), sign_in_cards.token_of(sign_in_cards.issue(wendy))
    monkeypatch.setattr("getpass.getpass", lambda prompt: "brandy butter")
    call_command("changepassword", "wendy")
    assert playing(phone) is sign_in_cards.holder_of(card) is None
    assert sign_in(phone, password="brandy butter").status_code == 302


def with_every_route():
    """Wendy's own phone, and an account to which someone else has added all that they could."""
    wendy = make_account(email="grinch@example.org")
    phone = client_for(wendy)
    mine = visitor_with({COOKIE: phone.cookies[COOKIE].value}).device
    for label, device in (("mine", mine), ("theirs", new_device(wendy).device)):
        routes.add_browser(wendy, device, f"https://push.example/{label}", {}, label)
    routes.set_webhook(wendy, "https://chat.example/hook", "Slack")
    return wendy, phone


@pytest.mark.parametrize("by_link", [False, True])
@pytest.mark.parametrize("disowned", [False, True])
def test_a_new_password_ends_what_an_intruder_added(by_link, disowned):
    wendy, phone = with_every_route()
    url = reset_path(wendy.user) if by_link else CHANGE
    page = phone.get(url).text
    assert "<bdi>grinch@example.org</bdi></strong> can still sign in" in page
    assert "webhook is removed too" in page
    phone.post(
        url, {"oldpassword": PASSWORD, **NEW} | ({"remove_address": "on"} if disowned else {})
    )
    wendy = playing(phone)
    left = [route.label or route.address for route in routes.of(wendy)]
    assert left == (["mine"] if disowned else ["grinch@example.org", "mine"])
    assert codes.players_at("grinch@example.org") == ([] if disowned else [wendy])
    assert wendy.user.email == wendy.email
    assert wendy.user.check_password("brandy butter")


def test_a_refused_password_removes_nothing_and_keeps_the_tick():
    _wendy, phone = with_every_route()
    page = phone.post(CHANGE, {"oldpassword": "no", **NEW, "remove_address": "on"}).text
    assert re.search(r'name="remove_address"[^>]* checked', page)
    assert len(routes.of(playing(phone))) == 4


def test_the_operator_cannot_ask_whose_the_address_is_so_it_goes(monkeypatch):
    wendy, _phone = with_every_route()
    monkeypatch.setattr("getpass.getpass", lambda prompt: "brandy butter")
    call_command("changepassword", "wendy")
    wendy.refresh_from_db()
    assert (wendy.email, routes.of(wendy)) == ("", [])
