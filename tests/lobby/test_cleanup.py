from datetime import timedelta

import pytest
from django.db import transaction

from games.jobs.worker import run_due, schedule_repeating
from games.lobby import cleanup
from games.players.models import Circle, Player
from games.tables import store
from games.tables.models import Game
from harness.factories import make_game, make_lobby, make_player, token_for

pytestmark = pytest.mark.django_db


def names():
    return set(Player.objects.values_list("name", flat=True))


def test_a_lobby_goes_after_a_month_of_silence(clock):
    silent, chatty = make_lobby(), make_lobby()
    clock.shift(timedelta(days=29))
    chatty.chat.create(seat=chatty.seats.first(), text="Still on?")
    cleanup.clear_away()
    assert set(Game.objects.all()) == {silent, chatty}
    clock.shift(timedelta(days=2))
    schedule_repeating()
    run_due()
    assert list(Game.objects.all()) == [chatty]


def test_a_code_is_free_again_a_day_after_its_game_ended(clock):
    ended, playing = make_game(), make_game()
    with transaction.atomic():
        store.end(ended, None)
    for hours, codes in ((23, {ended.code, playing.code}), (2, {"", playing.code})):
        clock.shift(timedelta(hours=hours))
        cleanup.clear_away()
        assert set(Game.objects.values_list("code", flat=True)) == codes


def test_a_guest_who_never_played_is_kept_for_a_year_if_they_can_come_back(clock):
    make_player("Lost")
    token_for(make_player("Remembered"))
    for days, kept in ((6, {"Lost", "Remembered"}), (359, {"Remembered"}), (3, set())):
        clock.shift(timedelta(days=days))
        cleanup.clear_away()
        assert names() == kept


def test_started_games_and_everyone_with_something_to_lose_stay_for_good(clock):
    game = make_game(players=("Wendy", "Bob"))
    make_player("Account", account=True)
    make_player("Address", email="nan@example.org")
    make_player("Banned", banned=True)
    Circle.objects.create(name="Family", owner=make_player("Owner")).members.add(make_player("Kin"))
    everyone = names()
    clock.shift(timedelta(days=3000))
    cleanup.clear_away()
    assert names() == everyone
    assert Game.objects.get() == game
