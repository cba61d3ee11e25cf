import re
from html import unescape

import pytest
from django.contrib import admin
from django.contrib.auth.models import Permission, User
from django.urls import reverse
from django.utils import timezone

from games.jobs.models import Job, KeyPrint
from games.limits.rates import WRONG_SIGN_INS
from games.notices.models import Letter, Route
from games.players.models import Player
from games.tables.models import ChatLine, Game, Status
from harness.factories import client_for, make_game, make_lobby, make_player
from xmas.server import keys

pytestmark = pytest.mark.django_db


@pytest.fixture
def operator(client):
    client.force_login(User.objects.create_superuser("operator", password="mince pies 25"))
    return client


def page_of(model, view="changelist", *arguments):
    return reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_{view}", args=arguments)


def act(client, action, row, **fields):
    form = {"action": action, "_selected_action": row.pk, **fields}
    return client.post(page_of(row), form)


def is_signed_in(browser, player):
    return browser.get("/").context["me"] == player


def test_no_page_shows_a_secret_and_failures_are_shown(operator):
    game = make_game()
    game.moves.create(number=1, data={"card": "SECRET"})
    game.chat.create(seat=game.seats.first(), text="Hello")
    failed = {"trouble": "refused", "detail": "550 Mailbox full"}
    secret = {"address": "SECRET", "token": "SECRET", "keys": {"auth": "SECRET"}}
    Route.objects.create(player=game.host, carrier="push", **secret, **failed)
    Letter.objects.create(address="nan@example.org", content=b"SECRET", **failed)
    error = f"ValueError({game.seed})"
    Job.objects.create(key="k", due_at=timezone.now(), arguments={"a": "SECRET"}, error=error)

    shown = {}
    for model in admin.site._registry:
        rows = [page_of(model, "change", row.pk) for row in model.objects.all()]
        shown[model] = "".join(operator.get(p, follow=True).text for p in [page_of(model), *rows])
        assert "SECRET" not in shown[model]
        assert game.seed not in shown[model]
    assert {model.__name__ for model in shown} == {
        *("Player", "User", "Group", "Game", "Party", "League", "ChatLine"),
        *("Route", "Letter", "Job"),
    }
    assert shown[Route].count("550 Mailbox full") == shown[Letter].count("550 Mailbox full") == 2
    assert "ValueError([hidden])" in shown[Job]


@pytest.mark.parametrize(
    ("model", "lookup"),
    [
        (Game, "seed__startswith"),
        (Game, "moves__data__icontains"),
        (ChatLine, "game__seed__gt"),
        (Route, "token__gt"),
    ],
)
def test_a_list_cannot_be_filtered_by_a_secret(operator, model, lookup):
    assert operator.get(page_of(model), {lookup: "a"}).status_code == 400
    assert operator.get(page_of(Game), {"status__exact": "lobby"}).status_code == 200


def test_a_player_is_found_and_renamed(operator):
    player, _ = make_player("Rude Name"), make_player("Wendy")
    found = operator.get(page_of(player), {"q": "rude"}).context["cl"].result_list
    assert list(found) == [player]
    change = page_of(player, "change", player.pk)
    assert operator.post(change, {"name": "\u2800"}).context["errors"]
    operator.post(change, {"name": "Nice Name"})
    player.refresh_from_db()
    assert player.name == "Nice Name"


def test_a_ban_asks_first_then_shuts_the_player_out(operator):
    player = make_player()
    browser = client_for(player)
    assert "signed out" in act(operator, "ban", player).text
    assert is_signed_in(browser, player)
    act(operator, "ban", player, sure="yes")
    assert not is_signed_in(browser, player)
    act(operator, "unban", player)
    assert is_signed_in(client_for(player), player)


def test_an_operator_cannot_ban_themselves_out_of_the_admin(operator):
    refused = act(operator, "ban", make_player(user=User.objects.get()), sure="yes")
    assert User.objects.get().is_active
    (told,) = operator.get(refused.url).context["messages"]
    assert "can use the admin" in str(told)


def test_a_rows_page_offers_what_applies_and_an_action_says_what_it_did(operator):
    def offered(row):
        page = operator.get(page_of(row, "change", row.pk))
        return re.findall(r'name="action" value="(\w+)"', page.text)

    player, game = make_player("Scrooge"), make_game()
    assert (offered(player), offered(game)) == (["ban", "reset_password"], ["close"])
    assert "Done: Scrooge" in operator.get(act(operator, "ban", player, sure="yes").url).text
    act(operator, "close", game, sure="yes")
    assert (offered(player), offered(game)) == (["unban", "reset_password"], [])
    assert "does not apply" in operator.get(act(operator, "close", game).url).text


def test_a_game_is_found_by_its_whole_link_or_its_code(operator):
    game, _ = make_lobby(), make_lobby()
    for typed in (f"https://xmas.example.org{game.get_absolute_url()}", game.code.lower()):
        assert list(operator.get(page_of(Game), {"q": typed}).context["cl"].result_list) == [game]


def test_the_first_page_counts_failures_and_warns_of_foreign_keys(operator):
    Route.objects.create(player=make_player(), trouble="gone")
    keys.register()
    page = operator.get("/admin/")
    assert "Failed notices</a> (1)" in page.text
    assert "acceptkeys" not in page.text
    assert {entry["url"] for entry in page.context["entries"]} == {
        page_of(model) for model in admin.site._registry
    }
    KeyPrint.objects.update(digest="of other keys")
    assert "acceptkeys" in operator.get("/admin/").text


def test_a_helper_is_offered_only_what_they_may_do(client):
    assert client.get("/admin/").url.startswith(reverse("admin:login"))
    helper = User.objects.create_user("helper", is_staff=True)
    helper.user_permissions.add(Permission.objects.get(codename="view_player"))
    client.force_login(helper)
    assert [entry["url"] for entry in client.get("/admin/").context["entries"]] == [page_of(Player)]
    assert not client.get(page_of(Player, "change", make_player().pk)).context["row_actions"]


def test_a_line_of_chat_is_removed_from_open_pages(operator):
    game = make_lobby()
    act(operator, "remove", game.chat.create(seat=game.seats.first(), text="Humbug"), sure="yes")
    assert not game.chat.exists()
    assert Game.objects.get().revision > game.revision


@pytest.mark.parametrize("kind", ["tree", "rush"])
def test_closing_ends_a_game_and_takes_a_lobby_away(operator, kind):
    game = make_game(kind)
    for table in (game, make_lobby(kind)):
        act(operator, "close", table, sure="yes")
    assert list(Game.objects.values_list("pk", "status")) == [(game.pk, Status.CLOSED)]


def test_a_password_is_reset_with_no_mail(operator, client):
    player = make_player(account=True)
    link = re.search(">(http.*)</textarea>", act(operator, "reset_password", player).text)[1]
    new = dict.fromkeys(("password", "password1", "password2"), "brandy butter 9")
    type(client)().post(unescape(link), new)
    assert User.objects.get(player=player).check_password("brandy butter 9")
    assert "No link" in act(operator, "reset_password", make_player()).text


def test_setting_a_password_signs_its_devices_out(operator):
    player = make_player(account=True)
    browser = client_for(player)
    new = {"password1": "brandy butter 9", "password2": "brandy butter 9"}
    operator.post(reverse("admin:auth_user_password_change", args=[player.user_id]), new)
    assert not is_signed_in(browser, player)


def test_changing_ones_own_password_signs_ones_other_devices_out():
    player = make_player(user=User.objects.create_superuser("operator", password="mince pies 25"))
    here, elsewhere = client_for(player), client_for(player)
    here.force_login(player.user)
    new = dict.fromkeys(("new_password1", "new_password2"), "brandy butter 9")
    here.post(reverse("admin:password_change"), {"old_password": "mince pies 25", **new})
    assert (is_signed_in(here, player), is_signed_in(elsewhere, player)) == (True, False)
    assert here.get("/admin/").status_code == 200


def test_a_failing_route_can_be_tried_again_at_once(operator):
    route = Route.objects.create(player=make_player(), trouble="gone", next_try_at=timezone.now())
    act(operator, "try_again", route)
    assert Route.objects.get().next_try_at is None


def test_guessing_the_operators_password_is_stopped(client):
    User.objects.create_superuser("operator", password="mince pies 25")

    def sign_in(password):
        form = {"username": "operator", "password": password}
        return client.post(reverse("admin:login"), form).status_code

    assert sign_in("mince pies 25") == 302
    client.logout()
    assert {sign_in("guess") for _ in range(WRONG_SIGN_INS.times)} == {200}
    assert sign_in("mince pies 25") == 429


def test_an_account_is_shut_only_by_a_ban(operator):
    page = operator.get(page_of(User, "change", User.objects.get().pk)).text
    assert 'name="is_staff"' in page
    assert 'name="is_active"' not in page
