"""A league ends by its last day, however slow its players are."""

from datetime import UTC, date, datetime, timedelta

import pytest
from django.utils import timezone

from games.jobs.signals import outage_ended
from games.jobs.worker import run_due
from games.leagues import store, timetable, verify
from games.leagues.tasks import advance
from games.tables.models import Seat, Status
from games.tree import holidays, paces, presence
from games.tree.models import Clock
from harness.leagues import make_league, play_round, players_of
from harness.tree_games import Tab, play

DAY, HOUR, SECOND = timedelta(days=1), timedelta(hours=1), timedelta(seconds=1)


@pytest.mark.parametrize("zone", ["Europe/London", "America/Los_Angeles", "Australia/Lord_Howe"])
@pytest.mark.parametrize("days", [6, 13, 14, 22, 45, 366])
@pytest.mark.parametrize("turns", [20, 30, 120])
def test_turns_that_use_all_their_time_still_end_by_the_last_day(zone, days, turns):
    for first in (date(2026, 12, 2), date(2027, 3, 10), date(2027, 3, 25), date(2027, 10, 1)):
        now = timetable.moment(first, timetable.STARTS, zone)
        ends = timetable.moment(first + days * DAY, timetable.ENDS, zone)
        for rounds_left in range(timetable.rounds_within(ends - now) + 1, 0, -1):
            round_ends = timetable.end_of_round(now, ends, rounds_left)
            assert round_ends - now >= 3 * DAY
            for played in range(turns):
                now += paces.share_of(round_ends - now, max(30 - played, 8))
        assert now <= ends


def test_a_december_has_two_rounds_and_a_first_turn_outlasts_a_day(db, clock):
    league = make_league()
    assert (league.rounds, league.round_ends_at) == (2, datetime(2026, 12, 9, 6, tzinfo=UTC))
    assert {each.allowed for each in Clock.objects.all()} == {26 * HOUR}


@pytest.mark.parametrize(
    ("days", "targets"),
    [(1, [7, 6, 4, 3]), (7.8, [8, 6, 5, 3]), (14, [15, 12, 9, 7]), (60, [15, 12, 9, 7])],
)
def test_a_shorter_round_has_lower_targets(days, targets):
    assert [timetable.target_for(seats, days * DAY) for seats in (2, 3, 4, 5)] == targets


@pytest.mark.slow
def test_players_who_move_at_the_last_second_have_a_champion_in_time(db, clock):
    league = make_league(3, days=7)
    while not league.ended_at:
        if due := Clock.objects.order_by("seat__due_at").first():
            clock.move_to(max(due.runs_out_at - SECOND, timezone.now()))
            play(due.game)
        else:
            advance.run(league.pk)
            league.refresh_from_db()
    assert league.ends_at - DAY < league.ended_at <= league.ends_at
    assert league.entries.filter(is_champion=True).count() == 1


@pytest.mark.slow
def test_if_everyone_vanishes_stand_ins_finish_and_nobody_is_champion(db, clock):
    league = make_league(3, days=7)
    while not league.ended_at:
        if due := min((each.runs_out_at for each in Clock.objects.all()), default=None):
            clock.move_to(max(due, timezone.now()))
        run_due()
        advance.run(league.pk)
        league.refresh_from_db()
    assert league.ended_at <= league.ends_at
    assert {each.game.status for each in league.fixtures.all()} == {Status.FINISHED}
    assert not league.entries.filter(is_champion=True).exists()
    assert verify.faults() == []


def test_when_a_rounds_time_is_up_the_stand_ins_finish_it(db, clock):
    league = make_league(3)
    clock.move_to(league.round_ends_at)
    run_due()
    assert not store.games_in_play(league).exists()


def test_time_that_a_round_saves_goes_to_the_later_ones(db, clock):
    league = make_league(3)
    clock.shift(DAY)
    play_round(league)
    assert (league.round, league.round_ends_at) == (2, datetime(2026, 12, 13, 16, tzinfo=UTC))
    assert [game.option for game in store.games_in_play(league)] == [9, 9]  # 6 in the first round


@pytest.mark.parametrize(("down", "later"), [(DAY, 0 * HOUR), (7 * DAY, 75 * HOUR)])
def test_an_outage_costs_no_turn_and_at_most_half_of_a_round(db, clock, down, later):
    league, began = make_league(3), timezone.now()
    planned = league.round_ends_at
    clock.shift(down)
    outage_ended.send(None, began=began, ended=timezone.now())
    run_due()
    league.refresh_from_db()
    assert league.round_ends_at == planned + later
    assert not Seat.objects.filter(stand_in_turns__gt=0).exists()
    for game in store.games_in_play(league):
        assert game.clock.due_at == timezone.now() + 26 * HOUR
        assert game.settings["ends_at"] == league.round_ends_at.isoformat()


def test_a_league_game_cannot_be_stopped(db, clock):
    league = make_league(3)
    game = store.games_in_play(league).first()
    for player in players_of(league):
        holidays.begin(player, 10 * DAY)
    for seat in game.seats.all():
        presence.agree_to_end(game, seat)
    play(game)
    assert game.status == Status.PLAYING
    assert Clock.objects.get(game=game).due_at == timezone.now() + 26 * HOUR
    board = Tab(game, 0).text
    assert "Resign" in board
    assert "Finish by December 9" in board
    assert "Ask to end the game" not in board
    assert "Holiday" not in board
