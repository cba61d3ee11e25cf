import json

import pytest

from games.players import sign_in_cards
from games.rules import records
from games.tables import store
from games.tables.models import Game, Status
from harness.factories import client_for, make_game, make_lobby, make_player
from harness.people import make_account

pytestmark = pytest.mark.django_db


def test_the_download_holds_ones_data_and_no_secret():
    wendy = make_account("小明", "ming", email="ming@example.org")
    players = [wendy, make_player("Bob", email="bob@example.org")]
    ended, aside = make_game(players=players), make_game(players=players)
    store.end(ended, None)
    Game.objects.filter(pk=aside.pk).update(status=Status.SET_ASIDE)
    going = [
        aside,
        make_game(players=players),
        make_game("rush", players),
        make_lobby(players=players),
    ]
    ended.chat.create(seat=ended.seats.get(player=wendy), text="Well played")
    card = sign_in_cards.issue(wendy)

    response = client_for(wendy).get("/settings/data.json")
    data = response.json()
    assert "attachment" in response["Content-Disposition"]
    assert (data["player"]["name"], data["account"]["username"]) == ("小明", "ming")
    assert data["tables"]["chat"][0]["text"] == "Well played"
    assert ["record" in game for game in data["games"]] == [True, False, False, False, False]
    assert records.read(json.dumps(data["games"][0]["record"]).encode()).seed == ended.seed
    for secret in (*(g.seed for g in going), card.slug, wendy.user.password, "bob@example.org"):
        assert secret not in response.text


def test_a_stranger_downloads_nothing(client):
    assert client.get("/settings/data.json").url.startswith("/accounts/login/")
