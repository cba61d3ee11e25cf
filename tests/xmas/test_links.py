"""Links, as chat apps and people pass them on."""

import re

import pytest
from django.urls import reverse

from games.core.http import number_in
from games.core.text import LONGEST_PASTE
from games.people.passwords import reset_path
from games.players import sign_in_cards
from games.standings import circles
from harness.factories import make_lobby
from harness.parties import make_party
from harness.people import make_account

pytestmark = pytest.mark.django_db

ENDINGS = [
    ")",
    ").",
    ",",
    "!!",
    "*",
    "_",
    "’s",
    ">",
    "\u200e",
    " ",
    "。快來",
    "🎄",
    "/",
    "…",
    ".Come",
]


@pytest.fixture
def shared_links():
    wendy = make_account()
    card = sign_in_cards.token_of(sign_in_cards.issue(wendy))
    circle = circles.create(wendy, "Family")
    return [
        make_lobby().get_absolute_url(),
        reverse("standings:join_circle", args=[circle.invitation]),
        reverse("players:use_card", args=[card]),
        reverse("tables:key", args=["-A_token-"]),
        reverse("notices:unsubscribe", args=["_A-token_"]),
        reverse("replays:download", args=["abc"]),
        reset_path(wendy.user),
        reverse("parties:party", args=[circle.slug]),
        reverse("parties:csv", args=[circle.slug]),
        reverse("leagues:league", args=[circle.slug, 12]),
        reverse("calendar:door", args=["2026-12-01"]),
        reverse("learning:retry", args=[circle.slug, 12]),
        reverse("ladder:ladder"),
    ]


def test_a_link_with_the_end_of_a_sentence_attached_opens_its_page(client, shared_links):
    for link in shared_links:
        for ending in ENDINGS:
            assert client.get(link + ending).url == link, ending
    assert client.get(shared_links[0].rstrip("/") + ")").url == shared_links[0]
    assert client.get("/).").url == "/"


@pytest.mark.parametrize("path", ["/.env", "/no/such/", "/g/abc/", "/g/abc/)/x", "/%2Fexample.org"])
def test_any_other_unknown_address_is_still_not_found(client, path):
    assert client.get(path).status_code == 404


def test_a_number_that_ends_a_link_is_read_through_punctuation(rf):
    assert number_in(rf.get("/", {"move": "12)."}), "move") == 12


@pytest.mark.parametrize(
    "message",
    [
        "https://xmas.example.org{}",
        "192.168.1.25:8000{}?utm_source=chat",
        "Tree and/or Rush? (https://xmas.example.org{}).",
        "來玩\u200ehttps://xmas.example.org{}，快點",
    ],
)
def test_a_link_pasted_into_the_code_box_opens_its_page(client, shared_links, message):
    for link in shared_links:
        assert client.get("/join/", {"code": message.format(link)}).url == link


@pytest.mark.parametrize("path", ["/", "/join/"])
def test_the_code_box_cuts_no_pasted_message_short(client, path):
    (box,) = re.findall(r'<input[^>]*name="code"[^>]*>', client.get(path).text)
    assert f'maxlength="{LONGEST_PASTE}"' in box


@pytest.mark.parametrize("make", [make_lobby, make_party])
def test_a_message_with_the_sites_address_and_a_code_opens_the_table(client, make):
    game = make()
    typed = f"Go to https://xmas.example.org/ and enter {game.code}."
    assert client.get("/join/", {"code": typed}).url == game.get_absolute_url()
