"""A player in a browser that does not know them gets back to their own seat."""

import json
import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from games.limits.rates import LINK_MAILS
from games.lobby import starting
from games.lobby.cleanup import close_table
from games.lobby.rematch import rematch
from games.notices.carriers import chat, email, push
from games.notices.carriers.message import Message
from games.notices.models import Route
from games.people.banning import ban, unban
from games.people.deleting import delete
from games.people.merging import merge
from games.people.passwords import password_changed
from games.players import codes, personal_links
from games.players.models import Player
from games.players.visitors import COOKIE, IDLE, visitor_with
from games.tables import link_requests, seat_links
from games.tables.models import Game, Status
from games.tables.seats import seat_of
from games.tables.store import end
from harness.factories import client_for, make_game, make_lobby, make_player
from harness.people import playing
from xmas.config.logs import DiscreetFormatter

pytestmark = pytest.mark.django_db
LINK = re.compile(r"/g/\w+/continue/\S+")


@pytest.fixture(autouse=True)
def site(settings):
    settings.XMAS_URL, settings.XMAS_SMTP_URL = "http://testserver", "smtp://127.0.0.1"


@pytest.fixture
def nan():
    return make_player("Nan", email="nan@example.org")


@pytest.fixture
def game(nan):
    return make_game(players=["Wendy", nan, make_player("Bob", account=True)])


def named(name):
    return Player.objects.get(name=name)


def link(player, game):
    return personal_links.path_for(player, game.get_absolute_url())


def visitor(client):
    return visitor_with({COOKIE: client.cookies[COOKIE].value} if COOKIE in client.cookies else {})


def holder(client, game):
    seat = seat_of(game, visitor(client))
    return seat and seat.player


def way_in(game, player):
    return reverse("flows:way_in", args=[game.slug, player.pk])


def post(client, route, game, **data):
    return client.post(reverse(route, args=[game.slug]), data, follow=True)


def mailed(player, digest=False):
    message = Message(list(player.notices.all()), digest)
    return email.compose(Route(player=player, address=player.email), message)


@pytest.mark.parametrize("name", ["Nan", "Bob"])
def test_one_tap_opens_that_seat_and_nothing_else(game, client, name):
    player = named(name)
    other = make_game(players=[player, "Tom"])
    [path] = [each for each in LINK.findall(mailed(player).body) if game.slug in each]
    with CaptureQueriesContext(connection) as queries:
        assert f"Continue as <bdi>{name}</bdi>" in client.get(path).text
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}
    assert client.post(path).url == game.get_absolute_url()
    assert (holder(client, game), holder(client, other), playing(client)) == (player, None, None)
    assert client.get(reverse("players:settings")).status_code == 302
    client.post(path.replace(game.slug, other.slug))
    assert holder(client, other) is None


def test_a_link_works_again_for_a_mail_app_that_keeps_no_cookies(game, nan):
    path = link(nan, game)
    for client in (Client(), Client()):
        client.post(path)
        assert holder(client, game) == nan


def test_a_browser_that_is_already_that_player_goes_straight_on(game, nan, client, clock):
    path = link(nan, game)
    client.post(path)
    clock.shift(personal_links.LIFETIME * 2)
    for browser in (client, client_for(nan)):
        assert browser.get(path).url == game.get_absolute_url()


def test_a_digest_has_a_link_for_each_game_in_both_its_parts(game, nan):
    lobby = make_lobby(players=["Tom"])
    starting.invite(lobby, [nan], lobby.host)
    mail = mailed(nan, digest=True)
    paths = LINK.findall(mail.body)
    assert {path.split("/")[2] for path in paths} == {game.slug, lobby.slug}
    assert all(f'{path}"' in mail.alternatives[0].content for path in paths)


def test_a_notice_about_another_page_of_the_game_leads_to_that_page(game, nan, client):
    seat_links.give(game.seats.get(player=nan), game.host)
    [path] = [each for each in LINK.findall(mailed(nan).body) if "next=" in each]
    assert client.post(path).url == reverse("tables:seats", args=[game.slug])


def test_a_webhook_gets_the_spectators_link(game, nan, monkeypatch):
    bodies = []
    monkeypatch.setattr(chat.https, "post", lambda url, hosts, body, headers: bodies.append(body))
    route = Route(player=nan, address="https://hooks.slack.com/services/one")
    chat.send(route, Message(list(nan.notices.all())))
    assert json.loads(bodies[0])["text"].endswith(game.get_absolute_url())


def test_a_push_opens_without_cookies_until_its_player_signs_out_there(game, nan):
    phone, first, second = client_for(nan), Client(), Client()
    route = Route(player=nan, device=visitor(phone).device)
    path = json.loads(push.payload(Message(list(nan.notices.all())), route))["link"]
    first.post(path)
    phone.post(reverse("account_logout"))
    second.post(path)
    assert (holder(first, game), holder(second, game)) == (nan, None)


def test_an_expired_link_leads_to_a_new_one(game, nan, client, clock, mailoutbox):
    path = link(nan, game)
    clock.shift(personal_links.LIFETIME)
    assert client.get(path).status_code == 200
    clock.shift(timedelta(seconds=1))
    page = client.post(path, follow=True)
    assert holder(client, game) is None
    assert "too old" in page.text
    assert "E-mail me a link" in page.text
    assert "example.org" not in post(client, "flows:mail_link", game, whose=nan.pk).text
    assert mailoutbox[0].to == [nan.email]
    client.post(LINK.search(mailoutbox[0].body)[0])
    assert holder(client, game) == nan


def there_and_back(player):
    address = player.email
    codes.set_address(player, "other@example.org")
    codes.set_address(player, address)


CUTS = {
    "elsewhere": lambda bob, game: client_for(bob).post(reverse("people:sign_out_elsewhere")),
    "password": lambda bob, game: password_changed(bob.user, keep_address=True),
    "ban": lambda bob, game: (ban(bob), unban(bob)),
    "deletion": lambda bob, game: delete(bob),
    "new address": lambda bob, game: there_and_back(bob),
    "no address": lambda bob, game: client_for(bob).post(reverse("players:remove_email")),
    "shutting": lambda bob, game: post(client_for(bob), "tables:take_back_keys", game),
}


@pytest.mark.parametrize("cut", CUTS)
def test_what_cuts_off_other_devices_cuts_off_links_and_their_browsers(game, nan, cut):
    bob, inside, outside, nans = named("Bob"), Client(), Client(), Client()
    codes.set_address(bob, "bob@example.org")
    path = link(bob, game)
    inside.post(path)
    nans.post(link(nan, game))
    assert holder(inside, game) == bob
    CUTS[cut](bob, game)
    assert outside.post(path, follow=True).status_code == 200
    assert [holder(each, game) for each in (inside, outside, nans)] == [None, None, nan]


def test_a_merged_guests_link_does_not_open_the_accounts_seat(game, nan, client):
    path = link(nan, game)
    client.post(path)
    merge(nan, make_player("Nancy", account=True))
    client.post(path)
    assert holder(client, game) is None


@pytest.mark.parametrize("change", ["player", "signature", "nonsense"])
def test_a_changed_link_opens_nothing(game, nan, client, change):
    token = link(nan, game).split("/")[-2]
    forged = {
        "player": f"{game.host_id}.{token.partition('.')[2]}",
        "signature": token[:-4],
        "nonsense": "9" * 30 + "\u0663.x",
    }[change]
    assert (
        client.post(reverse("continue_as", args=[game.slug, forged]), follow=True).status_code
        == 200
    )
    assert holder(client, game) is None


def test_the_log_never_has_a_token(game, nan, caplog):
    path = link(nan, game)
    assert Client(enforce_csrf_checks=True).post(path).status_code == 403
    [record] = caplog.records
    line = DiscreetFormatter().format(record)
    assert "/continue/<str:token>/" in line
    assert path.split(".")[-1] not in line


def test_two_peoples_links_in_one_browser_each_open_their_own_seat(game, nan, client):
    wendy = game.host
    for player in (nan, wendy, nan):
        assert f"Continue as <bdi>{player}</bdi>" in client.get(link(player, game)).text
        client.post(link(player, game))
        assert holder(client, game) == player


def test_a_link_in_a_mail_gives_no_holiday_from_the_players_other_games(game, nan, client):
    client.post(link(nan, game))
    asked = client.post(reverse("tree:seat_holiday", args=[game.slug]), {"days": 21})
    assert asked.url.startswith(reverse("players:code"))
    assert not nan.holidays.exists()


def test_two_peoples_links_work_where_one_of_them_is_signed_in(game, nan):
    wendy, client = game.host, client_for(game.host)
    for player in (nan, wendy, nan, wendy):
        page = client.post(link(player, game), follow=True)
        assert page.request["PATH_INFO"] == game.get_absolute_url()
        assert holder(client, game) == player
    assert playing(client) == wendy


def test_a_link_on_a_shared_device_outlasts_idling_but_not_just_watching(game, nan, clock):
    client = client_for(game.host)
    client.post(link(nan, game))
    clock.shift(IDLE)
    assert "Continue as <bdi>Nan</bdi>" in client.get(link(nan, game)).text
    assert not client.post(link(nan, game), follow=True).redirect_chain[1:]
    client.post(reverse("players:who"), {"player": "nobody", "next": game.get_absolute_url()})
    assert holder(client, game) is None


def test_a_host_with_no_seat_is_led_to_sign_in_and_is_not_seated(nan, client):
    lobby = make_lobby(players=[nan, "Bob"])
    lobby.seats.filter(player=nan).delete()
    for send in (client.get, client.post):
        assert send(link(nan, lobby)).url.startswith(reverse("players:code"))
    assert lobby.seats.count() == 1


def test_a_link_from_the_host_can_be_switched_back_to(game, nan, client):
    given = reverse("tables:key", args=[seat_links.give(game.seats.get(player=nan), game.host)])
    client.post(given)
    client.post(link(named("Bob"), game))
    assert "Open my seat" in client.get(given).text
    assert holder(client, game) == named("Bob")
    client.post(given)
    assert holder(client, game) == nan


def test_an_invitations_link_seats_the_invited_player_or_declines(nan, client):
    for answer, seated in (({}, nan), ({"decline": ""}, None)):
        lobby = make_lobby(players=["Tom"])
        starting.invite(lobby, [nan], lobby.host)
        assert "Not this time" in client.get(link(nan, lobby)).text
        assert lobby.invitations.exists()
        client.post(link(nan, lobby), answer)
        assert (holder(client, lobby), lobby.invitations.exists()) == (seated, False)


def test_an_invitation_opened_too_late_leads_to_the_next_game(nan, client):
    started, closed = make_game(), make_lobby()
    client.post(link(nan, started))
    assert (started.invitations.get().player, holder(client, started)) == (nan, None)
    close_table(closed.pk)
    assert "That table has closed" in client.get(link(nan, closed), follow=True).text


@pytest.mark.parametrize("door", ["mail", "old game", "rematch"])
@pytest.mark.parametrize("account", [False, True])
def test_a_player_who_came_by_a_link_is_the_same_person_in_the_rematch(client, door, account):
    nan = make_player("Nan", account=account)
    old = make_game(players=["Wendy", nan])
    client.post(link(nan, old))
    end(old, None)
    game = rematch(old, old.host)
    assert game.get_absolute_url() in client.get("/").text
    if door == "mail":
        client = Client()
        client.post(link(nan, game))
    elif door == "old game":
        post(client, "flows:rematch", old)
    else:
        assert "Sit down as <bdi>Nan</bdi>" in client.get(game.get_absolute_url()).text
        post(client, "flows:sit", game)
    assert (Game.objects.get(pk=game.pk).status, holder(client, game)) == (Status.PLAYING, nan)
    assert Player.objects.count() == 2


def test_a_link_to_the_old_seat_opens_the_one_already_taken_in_the_rematch(game, nan, client):
    end(game, None)
    again = rematch(game, nan)
    client.post(link(nan, game))
    post(client, "flows:sit", again)
    assert holder(client, again) == nan


def test_an_invited_guest_with_no_link_claims_their_place(client):
    old = make_game(players=["Wendy", "Nan"])
    end(old, None)
    nan, game = named("Nan"), rematch(old, old.host)
    assert "I already have a seat" in client.get(old.get_absolute_url()).text
    assert client.get(way_in(old, nan)).url == way_in(game, nan)
    assert "Asked. <bdi>Wendy</bdi>" in post(client, "flows:claim", game, whose=nan.pk).text
    assert holder(client, game) is None
    assert "may be locked out" in client_for(game.host).get(game.get_absolute_url()).text
    token = seat_links.give(game.seats.get(player=nan), game.host)
    client.post(reverse("tables:key", args=[token]))
    assert (holder(client, game), game.invitations.exists()) == (nan, False)
    assert "Go to the rematch" in client.get(old.get_absolute_url()).text
    post(client, "flows:rematch", old, name="Nan")
    assert Player.objects.count() == 2
    assert way_in(game, nan) in Client().get(reverse("tables:key", args=[token])).text


def come_by_a_seat_link(client, game, player):
    token = seat_links.give(game.seats.get(player=player), game.host)
    client.post(reverse("tables:key", args=[token]))


def come_by_a_personal_link(client, game, player):
    client.post(link(player, game))


def come_by_the_rematch_button(client, game, player):
    client.cookies = client_for(player).cookies
    post(client, "flows:rematch", game.rematch_of)


@pytest.mark.parametrize(
    "come", [come_by_a_seat_link, come_by_a_personal_link, come_by_the_rematch_button]
)
@pytest.mark.parametrize(("others", "status"), [([], Status.PLAYING), (["Tom"], Status.LOBBY)])
def test_a_claimed_seat_gets_the_controls_and_starts_the_rematch_once_its_player_comes(
    client, come, others, status
):
    old = make_game(players=["Nan", "Bob", *others])
    end(old, None)
    nan, game = old.host, rematch(old, named("Bob"))
    page = post(client, "flows:claim", game, whose=nan.pk).text
    game.refresh_from_db()
    assert (game.host, game.status) == (named("Bob"), Status.LOBBY)
    assert "Asked. <bdi>Bob</bdi>" in page
    come(client, game, nan)
    game.refresh_from_db()
    assert (holder(client, game), game.host, game.status) == (nan, nan, status)


def test_a_link_for_someone_who_was_never_locked_out_starts_nothing(client):
    old = make_game(players=["Nan", "Bob"])
    end(old, None)
    game = rematch(old, old.host)
    starting.leave(game, named("Bob"))
    starting.join(game, make_player("Tom"))
    come_by_a_seat_link(client, game, named("Tom"))
    game.refresh_from_db()
    assert (holder(client, game), game.status) == (named("Tom"), Status.LOBBY)


@pytest.mark.parametrize("after", [")", ".", "）。", ",then"])
def test_a_personal_link_is_mended_of_the_sentence_around_it(game, nan, client, after):
    path = link(nan, game)
    assert client.get(path + after).url == path


@pytest.mark.parametrize("token", ["3-4.1vX2ab.sig", "3-4.1vX2ab.-_Sig-"])
def test_so_is_a_link_that_moves_a_seat(client, token):
    assert client.get(f"/move/{token}/).").url == f"/move/{token}/"


def test_nobody_claims_an_account_holders_place(client):
    lobby, bob = make_lobby(players=["Wendy"]), make_player("Bob", account=True)
    starting.invite(lobby, [bob], lobby.host)
    post(client, "flows:claim", lobby, whose=bob.pk)
    assert (lobby.seats.count(), lobby.remarks.count()) == (1, 0)


def test_coming_in_by_a_link_ends_a_request_for_one(game, nan, client):
    post(client, "flows:claim", game, whose=nan.pk)
    assert link_requests.asked_for(game)
    client.post(link(nan, game))
    assert not link_requests.asked_for(game)


@pytest.mark.parametrize(
    ("account", "address", "offered"),
    [
        (False, "", {"ask"}),
        (False, "pat@example.org", {"ask", "mail"}),
        (True, "", {"password"}),
        (True, "pat@example.org", {"password", "mail"}),
    ],
)
def test_each_player_is_offered_only_the_ways_that_can_work(client, account, address, offered):
    pat = make_player("Pat", account=account, email=address)
    game = make_game(players=["Wendy", pat])
    assert way_in(game, pat) in client.get(reverse("tables:seats", args=[game.slug])).text
    page = client.get(way_in(game, pat)).text
    signs = {"ask": "</bdi> for a link", "mail": "E-mail me a link", "password": "/accounts/login/"}
    assert {way for way, sign in signs.items() if sign in page} == offered
    assert "example.org" not in page


def test_no_mail_is_offered_by_a_site_that_sends_none(game, nan, client, settings, mailoutbox):
    settings.XMAS_SMTP_URL = ""
    assert "E-mail me" not in post(client, "flows:mail_link", game, whose=nan.pk).text
    assert not mailoutbox


def test_mailed_links_are_limited_and_go_only_to_this_tables_players(game, nan, mailoutbox):
    post(Client(), "flows:mail_link", game, whose=make_player(email="tom@example.org").pk)
    for _time in range(LINK_MAILS.times):
        post(Client(), "flows:mail_link", game, whose=nan.pk)
    assert post(Client(), "flows:mail_link", game, whose=nan.pk).status_code == 429
    assert [mail.to for mail in mailoutbox] == [[nan.email]] * LINK_MAILS.times


def test_a_guest_among_bots_is_told_that_nobody_can_help(client):
    game = make_game(players=["Nan"], bots=["elf"])
    page = post(client, "flows:claim", game, whose=game.host_id).text
    assert "Nobody else at this table can give you a link" in page
    assert "you can start a new one" in page
    assert not game.remarks.exists()


def test_no_door_of_a_table_asks_a_guest_for_a_password(game, nan, client):
    seats = reverse("tables:seats", args=[game.slug])
    assert "/accounts/login/" not in client.get(game.get_absolute_url()).text
    for route in ("tree:move", "tables:say"):
        page = post(client, route, game, text="Hello")
        assert page.redirect_chain == [(seats, 302)]
        assert "That was not saved" in page.text
    preferences = re.search(r"/settings/notices/\S*", mailed(nan).body)[0]
    assert client.get(preferences).url.startswith(reverse("players:code"))


def table_for(route):
    game = (make_lobby if route == "sit" else make_game)(players=["Wendy", "Nan"])
    if route == "rematch":
        end(game, None)
        return game, rematch(game, game.host)
    return game, game


@pytest.mark.parametrize("route", ["sit", "wait", "rematch"])
def test_a_name_that_is_at_the_table_asks_before_making_a_second_guest(client, route):
    game, latest = table_for(route)
    page = post(client, f"flows:{route}", game, name=" NAN\u200b").text
    assert "Is this you?" in page
    assert way_in(latest, named("Nan")) in page
    assert Player.objects.count() == 2
    post(client, f"flows:{route}", game, name="Nan", another="")
    assert Player.objects.filter(name="Nan").count() == 2


def test_a_guest_who_was_just_added_to_a_device_is_asked_too():
    lobby = make_lobby(players=["Wendy", "Nan"])
    client = client_for(lobby.host)
    client.post(reverse("players:add"), {"name": "Nan"})
    assert "Is this you?" in post(client, "flows:sit", lobby).text
    assert lobby.seats.count() == 2
