"""Downloads and changes for a player with more games than fit in one query or one chunk."""

import csv
import io
import json

import pytest
from django.core.serializers.json import DjangoJSONEncoder
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.core import downloads
from games.core.downloads import with_lists
from games.limits.rates import EXPORTS
from games.people import exporting
from games.players.names import rename
from games.standings.models import Result
from games.standings.results import results_of
from games.tables.models import Game, Seat, Status
from harness.factories import client_for, make_player

pytestmark = pytest.mark.django_db


def veteran(games):
    """A player who has beaten Bob this often."""
    players = make_player("Zoë", time_zone="Asia/Taipei"), make_player("Bob")
    ended = {"status": Status.FINISHED, "started_at": timezone.now(), "ended_at": timezone.now()}
    made = [Game(kind="rush", host=players[0], option=1, **ended) for _ in range(games)]
    tables = [
        [Seat(game=game, number=n, place=n + 1, player=each) for n, each in enumerate(players)]
        for game in Game.objects.bulk_create(made)
    ]
    Seat.objects.bulk_create(seat for seats in tables for seat in seats)
    Result.objects.bulk_create(r for seats in tables for r in results_of(seats[0].game, seats, ()))
    return players[0]


@pytest.fixture
def small_chunks(monkeypatch):
    monkeypatch.setattr(downloads, "CHUNK", 1000)


def test_the_spreadsheet_holds_any_number_of_games_in_the_players_zone(small_chunks):
    response = client_for(veteran(1001)).get("/history/results.csv")
    assert response.streaming
    rows = list(csv.DictReader(io.StringIO(response.getvalue().decode("utf-8-sig"))))
    assert len(rows) == 1001
    assert {(row["name"], row["ended"][-6:]) for row in rows} == {("Zoë", "+08:00")}


def test_a_long_export_is_read_as_it_is_sent_and_is_the_same_json(small_chunks):
    player = veteran(downloads.ROWS + 1)
    client = client_for(player)
    with CaptureQueriesContext(connection) as before_sending:
        response = client.get("/settings/data.json")
    assert len(before_sending) < 40
    sent = response.getvalue().decode()
    player.refresh_from_db()
    assert sent == json.dumps(
        with_lists(exporting.lazy_export(player)), cls=DjangoJSONEncoder, ensure_ascii=False
    )
    assert len(json.loads(sent)["games"]) == downloads.ROWS + 1


def test_exports_are_rate_limited():
    client = client_for(make_player())
    answers = [client.get("/settings/data.json").status_code for _ in range(EXPORTS.times + 1)]
    assert answers == [200] * EXPORTS.times + [429]


def test_a_new_name_is_numbered_in_every_game_with_a_few_queries(django_assert_max_num_queries):
    player = veteran(60)
    with django_assert_max_num_queries(15):
        rename(player, "bob")
    assert [seat.name for seat in player.seats.all()] == ["bob 2"] * 60
