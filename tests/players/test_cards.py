import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from games.players import sign_in_cards
from harness.factories import client_for, make_player
from harness.people import playing

pytestmark = pytest.mark.django_db


def make_card(client):
    return client.post("/settings/card/", follow=True).context["link"]


def test_a_card_signs_in_with_one_tap_again_and_again():
    nan = make_player("Nan")
    phone = client_for(nan)
    phone.get("/settings/card/")
    assert sign_in_cards.card_of(nan) is None
    link = make_card(phone)
    assert make_card(phone) == link
    for device in (Client(), Client()):
        device.post(link)
        assert playing(device) == nan


def test_opening_a_card_changes_nothing(client):
    link = make_card(client_for(make_player("Nan")))
    with CaptureQueriesContext(connection) as queries:
        page = client.get(link)
    assert "Hello, <bdi>Nan</bdi>" in page.text
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}
    assert playing(client) is None


def test_a_revoked_or_cut_short_card_does_not_work(client):
    nan = make_player("Nan")
    phone = client_for(nan)
    old = make_card(phone)
    phone.post("/settings/card/", {"revoke": ""})
    new = make_card(phone)
    for link in (old, f"{new[:-2]}/", f"/card/{sign_in_cards.card_of(nan).slug}/"):
        assert "no longer works" in client.post(link).text
    assert (playing(client), playing(phone)) == (None, nan)
