from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.core.management import call_command
from django.test import Client, RequestFactory
from django.urls import get_resolver

from games.players.accounts.backend import MOST_AT_AN_ADDRESS
from games.players.models import Device, Player
from games.players.visitors import COOKIE, may_start_alone, visitor_with
from harness.factories import client_for, make_game, make_lobby, make_player
from harness.people import PASSWORD, last_code, make_account, playing, sign_in

pytestmark = pytest.mark.django_db


def sign_up(client, username="wendy", path="/accounts/signup/", **fields):
    form = {"name": "Wendy", "username": username, "password1": PASSWORD, "password2": PASSWORD}
    return client.post(path, form | fields)


def test_sign_up_out_and_in_with_no_address(client, mailoutbox):
    assert sign_up(client, next="/inbox/").url == "/inbox/"
    wendy = playing(client)
    assert (wendy.name, wendy.user.username, mailoutbox) == ("Wendy", "wendy", [])
    client.get("/accounts/logout/")
    assert playing(client) == wendy
    client.post("/accounts/logout/")
    assert playing(client) is None
    assert not Device.objects.exists()
    sign_in(client, " WENDY ")
    assert playing(client) == wendy


def test_an_address_given_on_signing_up_counts_once_confirmed(client):
    response = sign_up(client, email=" Wendy@Example.ORG")
    assert playing(client).email == ""
    assert client.post(response.url, {"code": last_code()}).url == "/"
    assert playing(client).email == "wendy@example.org"


@pytest.mark.parametrize(
    ("fields", "wrong"),
    [
        ({"name": "\u3164 \u200b"}, "name"),
        ({"username": "BOB"}, "username"),
        ({"username": "\uff42ob"}, "username"),
        ({"username": "bob@example.org"}, "username"),
        ({"password1": "password", "password2": "password"}, "password1"),
        ({"password2": "something else"}, "password2"),
        ({"email": "wendy"}, "email"),
    ],
)
def test_a_bad_sign_up_says_what_is_wrong_and_makes_nobody(client, fields, wrong):
    make_account("Bob")
    assert list(sign_up(client, **fields).context["form"].errors) == [wrong]
    assert (Player.objects.count(), User.objects.count()) == (1, 1)


def test_a_guest_keeps_their_games_on_signing_up():
    guest = make_player("Nan")
    game = make_game(players=[guest, "Bob"])
    client = client_for(guest)
    assert "The games played here as <bdi>Nan</bdi>" in client.get("/accounts/signup/").text
    sign_up(client, guest=guest.pk)
    assert game.seats.get(player__user__username="wendy").player == playing(client) == guest


@pytest.mark.parametrize("how", [{"path": "/accounts/signup/?new"}, {"guest": ""}, {"guest": "0"}])
def test_someone_else_signing_up_does_not_take_the_guest(how):
    guest = make_player("Nan")
    client = client_for(guest)
    sign_up(client, **how)
    guest.refresh_from_db()
    assert (guest.name, guest.is_guest) == ("Nan", True)
    assert set(guest.devices.get().players.all()) == {guest, playing(client)}
    assert playing(client) != guest


def test_a_family_signs_in_by_one_address_and_their_own_passwords():
    make_account("Wendy", email="family@example.org")
    bob = make_account("Bob", password="another one entirely", email="family@example.org")
    client = Client()
    sign_in(client, "Family@Example.org", "another one entirely")
    assert playing(client) == bob
    make_account("Poki", email="family@example.org")
    client = Client()
    sign_in(client, "family@example.org")  # Wendy or Poki?
    assert playing(client) is None


def test_signing_in_changes_the_token():
    wendy, client = make_account(), client_for(make_player("Nan"))
    before = client.cookies[COOKIE].value
    sign_in(client)
    assert playing(client) == wendy
    assert visitor_with({COOKIE: before}).device is None


def test_a_sign_in_whose_answer_was_lost_can_be_repeated_without_losing_the_guest():
    wendy, bob, nan = make_account(), make_account("Bob"), make_player("Nan")
    client = client_for(nan)
    old = client.cookies[COOKIE].value
    sign_in(client)
    client.cookies[COOKIE] = old
    sign_in(client)
    assert set(Device.objects.get().players.all()) == {nan, wendy}
    client.cookies[COOKIE] = old
    sign_in(client, "bob")  # the old token opens the device to nobody else
    assert list(bob.devices.get().players.all()) == [bob]


@pytest.mark.parametrize(
    "elsewhere", ["https://example.org/", "//example.org", "/\\example.org", "home", "/\n"]
)
def test_next_stays_on_this_site(client, elsewhere):
    make_account()
    assert sign_in(client, next=elsewhere).url == "/"


def test_the_way_in_without_a_password_comes_before_the_password(client):
    page = client.get("/inbox/", follow=True).text
    assert page.index("Sign in with a code") < page.index('type="password"')


def test_a_form_sent_after_signing_out_leads_back_to_its_page(client):
    make_account()
    page = {"HX-Request": "true", "HX-Current-URL": "http://testserver/g/abc/"}
    response = client.post("/settings/", {"name": "Changed"}, headers=page)
    assert response["HX-Redirect"] == "/accounts/login/?next=%2Fg%2Fabc%2F"
    then = client.get(response["HX-Redirect"]).context["next"]
    assert sign_in(client, next=then).url == "/g/abc/"
    assert playing(client).name == "Wendy"


def test_guessing_one_password_is_limited_for_a_while(client, clock):
    make_account()
    bob = make_account("Bob")
    for _guess in range(10):
        assert "do not go together" in sign_in(client, password="wrong").text
    assert sign_in(client, "Wendy").status_code == 429
    sign_in(client, "bob")
    assert playing(client) == bob
    clock.shift(timedelta(minutes=10))
    sign_in(client)
    assert playing(client).name == "Wendy"


def test_thirty_guests_and_thirty_sign_ups_from_one_address_in_a_minute(clock):
    for number in range(30):
        assert Client().post("/who/add/", {"name": "Guest"}).status_code == 302
        assert sign_up(Client(), f"user{number}", email=f"{number}@example.org").status_code == 302
    assert Player.objects.count() == 60


def test_a_superuser_can_play_and_the_next_player_gets_no_admin(client, monkeypatch):
    monkeypatch.setenv("DJANGO_SUPERUSER_PASSWORD", PASSWORD)
    call_command("createsuperuser", interactive=False, username="root", email="", verbosity=0)
    sign_in(client, "root")
    assert playing(client).name == "root"
    assert client.get("/admin/").status_code == 200
    client.post("/who/add/", {"name": "Poki"})
    assert client.get("/admin/").status_code == 302


def test_invite_only_turns_away_strangers(client, settings):
    settings.XMAS_INVITE_ONLY = True
    assert not may_start_alone(RequestFactory().get("/"))
    assert sign_up(client).status_code == 403
    assert client.post("/who/add/", {"name": "Wendy"}).status_code == 403
    assert "/accounts/signup/" not in client.get("/accounts/login/").text
    client.cookies["xmas_invited"] = "1"
    assert sign_up(client).status_code == 403
    assert not Player.objects.exists()


def test_invite_only_admits_a_guest_and_for_a_day_whoever_opened_a_link(settings, clock):
    settings.XMAS_INVITE_ONLY = True
    assert sign_up(client_for(make_player()), "guest").status_code == 302
    prompt, late, link = Client(), Client(), make_lobby().get_absolute_url()
    prompt.get(link)
    late.get(link)
    assert sign_up(prompt).status_code == 302
    clock.shift(timedelta(hours=25))
    assert sign_up(late, "late").status_code == 403


def test_every_account_page_is_one_of_ours():
    routes = get_resolver().reverse_dict
    views = [view for view in routes if callable(view)]
    assert not [view for view in views if view.__module__.startswith("allauth")]
    for name in ("login", "signup", "reset_password", "reset_password_done"):
        response = Client().get("/" + routes[f"account_{name}"][0][0][0])
        assert "players/_page.html" in [template.name for template in response.templates]


@pytest.mark.parametrize(
    ("username", "typed"),
    [("Ömer", "ömer"), ("Ömer", "O\u0308MER\u200e"), ("Strauß", "strauss"), ("ipek", "İpek")],
)
def test_usernames_that_are_drawn_alike_are_one_account(client, username, typed):
    sign_up(Client(), f"\u202a{username}\u202c")
    assert "has that username already" in sign_up(client, typed).text
    sign_in(client, typed)
    assert playing(client).user.username == username


def test_accounts_that_were_alike_before_keep_working():
    older, newer = make_account(username="Ömer"), make_account(username="ömer")
    for player in (older, newer):
        sign_in(client := Client(), player.user.username)
        assert playing(client) == player


def test_every_spelling_of_a_username_shares_its_limit_on_guesses(client):
    make_account(username="Strauß")
    for _guess in range(10):
        sign_in(client, "Strauß", "wrong")
    assert sign_in(client, "STRAUSS").status_code == 429


def test_a_username_that_grows_too_long_in_its_normal_form_is_refused(client):
    assert sign_up(client, "ﬃ" * 60).context["form"].has_error("username", "max_length")


def test_strangers_who_typed_an_address_do_not_crowd_out_its_owner(client, mailoutbox):
    for number in range(MOST_AT_AN_ADDRESS):
        User.objects.create(username=f"stranger{number}", email="wendy@example.org")
    wendy = make_account(email="wendy@example.org")
    client.post("/accounts/password/reset/", {"login": "wendy@example.org"})
    assert [mail.to for mail in mailoutbox] == [["wendy@example.org"]]
    sign_in(client, "wendy@example.org")
    assert playing(client) == wendy


def test_everyone_at_a_crowded_address_has_a_way_in(client, mailoutbox):
    for number in range(MOST_AT_AN_ADDRESS):
        make_account(f"cousin{number}", password="another", email="all@example.org")
    make_account(email="all@example.org")
    assert "sign in with your username" in sign_in(client, "all@example.org").text
    client.post("/accounts/password/reset/", {"login": "all@example.org"})
    assert len(mailoutbox) == MOST_AT_AN_ADDRESS + 1


def test_a_forgotten_password_with_an_unconfirmed_address_says_what_to_do(client, mailoutbox):
    sign_up(Client(), email="wendy@example.org")
    mailoutbox.clear()
    page = client.post("/accounts/password/reset/", {"login": "wendy"}, follow=True)
    assert mailoutbox == []
    assert "No link goes to an address that was never confirmed" in page.text
    assert "Confirm it in Settings" in page.text
