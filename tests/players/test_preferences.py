from datetime import UTC, datetime

import pytest
from django.http import HttpResponse
from django.urls import include, path
from django.utils import timezone

from harness.factories import client_for, make_player
from harness.people import make_account, playing

pytestmark = [pytest.mark.django_db, pytest.mark.urls(__name__)]
LATE = datetime(2026, 12, 24, 23, 30, tzinfo=UTC)
urlpatterns = [
    path("when/", lambda request: HttpResponse(f"{timezone.localtime(LATE):%d %H:%M}")),
    path("", include("xmas.urls")),
]


def language_for(client, accepted, **headers):
    return client.get("/when/", headers={"Accept-Language": accepted, **headers})[
        "Content-Language"
    ]


def save(client, **fields):
    return client.post("/settings/", {"name": "Wendy", "avatar": "owl", **fields})


@pytest.mark.parametrize(
    ("accepted", "language"),
    [
        ("zh-TW,zh;q=0.9", "zh-hant"),
        ("zh-HK", "zh-hant"),
        ("zh-Hant-TW", "zh-hant"),
        ("de-AT", "de"),
        ("fr,es-MX;q=0.8", "es"),
        ("fr", "en"),
    ],
)
def test_the_language_follows_the_browser_and_is_stored_for_notices(client, accepted, language):
    assert language_for(client, accepted) == language
    known = client_for(make_player(language="de"))
    assert language_for(known, accepted) == playing(known).language == language


def test_a_background_refresh_does_not_change_the_language():
    client = client_for(make_player(language="de"))
    assert language_for(client, "es", **{"HX-Request": "true"}) == "de"


def test_a_visitor_chooses_a_language_and_keeps_it_as_a_guest(client):
    assert client.post("/settings/language/", {"language": "es", "next": "/who/"}).url == "/who/"
    client.post("/settings/language/", {"language": "klingon"})
    assert language_for(client, "de") == "es"
    client.post("/who/add/", {"name": "Abuela"})
    assert language_for(client_for(playing(client)), "de") == "es"
    save(client, language="")
    assert language_for(client, "de") == "de"


def test_a_players_choice_does_not_pass_to_the_next_on_the_tablet():
    client = client_for(make_player())
    client.post("/settings/language/", {"language": "es"})
    assert language_for(client, "de") == "es"
    client.post("/who/add/", {"name": "Oma"})
    assert language_for(client, "de") == "de"


def test_dates_follow_the_detected_zone_until_one_is_chosen(client):
    client.cookies["xmas_zone"] = "Asia/Taipei"
    assert client.get("/when/").text == "25 07:30"
    client.post("/who/add/", {"name": "Wendy"})
    assert playing(client).time_zone == "Asia/Taipei"
    for useless in ("UTC", "../../etc/passwd", "Mars/Olympus"):
        client.cookies["xmas_zone"] = useless
        assert client.get("/when/").text == "25 07:30"
    client.cookies["xmas_zone"] = "Europe/Berlin"
    assert client.get("/when/").text == "25 00:30"
    save(client, time_zone="America/New_York")
    assert client.get("/when/").text == "24 18:30"
    save(client, time_zone="")
    assert playing(client).time_zone == "Europe/Berlin"


def test_settings_are_saved():
    client = client_for(make_account())
    save(client, name="Wen", avatar="seal", theme="dark")
    wendy = playing(client)
    assert (wendy.name, wendy.avatar, wendy.on_leaderboards) == ("Wen", "seal", False)
    assert 'data-theme="dark"' in client.get("/settings/").text


def test_a_guest_does_not_opt_out_of_boards_that_they_were_never_asked_about():
    client = client_for(make_player())
    save(client)
    assert playing(client).on_leaderboards


@pytest.mark.parametrize("field", ["avatar", "language", "time_zone", "theme"])
def test_a_bad_setting_saves_nothing_and_keeps_what_was_typed(field):
    client = client_for(make_player())
    page = save(client, name="Changed", **{field: "nonsense"})
    assert list(page.context["form"].errors) == [field]
    assert 'value="Changed"' in page.text
    assert playing(client).name == "Wendy"


def test_a_settings_page_left_open_does_not_change_the_next_player():
    wendy = make_player()
    client = client_for(wendy)
    client.post("/who/add/", {"name": "Bob"})
    save(client, drawn_for=wendy.pk)
    assert playing(client).name == "Bob"
