from datetime import UTC, datetime, time, timedelta
from unittest.mock import patch

import pytest
from django.utils import timezone

from games.jobs import pulse
from games.notices.models import Preferences
from games.rules.tree import Take
from games.tree import holidays, people, presence, turns
from games.tree.kind import KIND
from harness.factories import client_for, make_player
from harness.tree_games import Tab, events, new_game, play, position, seat, told, words
from tests.notices.helpers import DAY, HOUR, MINUTE, pass_time

SECOND = timedelta(seconds=1)


def time_left(game, number):
    return seat(game, number).due_at - timezone.now()


def by_date(day, **fields):
    return new_game(pace="date", settings={"finish_by": day}, **fields)


@pytest.mark.parametrize(
    ("pace", "allowed"),
    [("2m", 2 * MINUTE), ("12h", 12 * HOUR), ("1d", DAY), ("3d", 3 * DAY), ("7d", 7 * DAY)],
)
def test_at_the_deadline_a_stand_in_plays_that_one_turn(clock, pace, allowed):
    game = new_game(pace=pace)
    pass_time(clock, allowed - SECOND)
    assert position(game).log == ()
    pass_time(clock, SECOND)
    assert [move.data["stand_in"] for move in game.moves.all()] == [True]
    assert events(seat(game, 0).player) == ["turn", "reminder", "stand_in"]
    assert seat(game, 0).player.notices.filter(read_at=None).get().event == "stand_in"
    assert time_left(game, 1) == allowed
    assert "A stand-in played for Wendy." in Tab(game, 1).text


def test_in_one_sitting_someone_who_is_watching_gets_no_reminder(clock):
    game = new_game(pace="2m")
    Tab(game, 0)
    pass_time(clock, 2 * MINUTE - SECOND)
    assert events(seat(game, 0).player) == ["turn"]


def miss(game, clock, times):
    """Wendy misses her turn and Bob plays his."""
    for _round in range(times):
        pass_time(clock, DAY)
        play(game)


def test_after_three_in_a_row_the_stand_in_keeps_the_seat_until_it_is_taken_back(clock):
    game = new_game(option=20)
    miss(game, clock, 3)
    before = told(seat(game, 0).player)
    pass_time(clock, 2 * SECOND)
    assert (position(game).turn, seat(game, 0).stand_in_turns) == (1, 4)
    assert told(seat(game, 0).player) == before
    play(game)
    tab = Tab(game, 0)
    assert "Take my seat back" in tab.text
    tab.post("do/come-back")
    assert "Your turn" in tab.text
    pass_time(clock, HOUR)
    assert time_left(game, 0) == 23 * HOUR


def test_a_move_of_your_own_clears_the_misses(clock):
    game = new_game(option=20)
    miss(game, clock, 2)
    play(game, 2)
    miss(game, clock, 2)
    assert time_left(game, 0) == DAY


def test_a_player_who_moves_while_the_stand_in_thinks_keeps_their_move(clock):
    game = new_game()

    def slow(name, view, seed):
        turns.play(game, 0, Take(0, 1))
        return Take(0, 2, view.hand[:1])

    with patch("games.tree.tasks.choose_in_pool", slow):
        pass_time(clock, DAY)
    assert [move.data for move in game.moves.all()] == [Take(0, 1).as_record()]
    assert time_left(game, 1) == DAY


def test_a_game_that_everyone_has_left_is_set_aside_and_can_be_resumed(clock):
    game = new_game(bots=["elf"], option=20)
    pass_time(clock, 60 * DAY)
    game.refresh_from_db()
    assert game.status == "set_aside"
    assert not game.seats.filter(to_play=True).exists()
    assert told(seat(game, 0).player)[-1][1].endswith("is set aside")

    Tab(game, 1).post("do/come-back")
    pass_time(clock, 2 * SECOND)
    assert (position(game).turn, game.status) == (0, "playing")
    assert events(seat(game, 0).player)[-1] == "turn"
    pass_time(clock, DAY)
    assert [each.presence.away for each in game.seats.filter(bot="")] == [True, False]


def test_someone_can_leave_a_game_that_is_set_aside(clock):
    game = new_game(("Wendy", "Bob", "Poki"), option=20)
    pass_time(clock, 60 * DAY)
    KIND.leave(game, seat(game, 1))
    assert (position(game).resigned, game.status) == ((1,), "set_aside")
    KIND.leave(game, seat(game, 0))
    assert position(game).places == (2, 3, 1)


def test_time_for_which_the_server_was_down_counts_against_nobody(clock):
    game, resting = new_game(), new_game()
    holidays.begin(seat(resting, 0).player, 10 * DAY)
    clock.shift(5 * HOUR)
    pulse.beat()
    clock.shift(3 * DAY)
    pulse.beat()
    pass_time(clock, SECOND)
    assert time_left(game, 0) == 19 * HOUR - SECOND
    assert events(seat(game, 0).player) == ["turn"]
    assert seat(resting, 0).due_at == resting.started_at + 11 * DAY


def test_a_date_shares_out_the_time_so_that_the_slowest_table_finishes_by_it(clock):
    game = by_date("2026-12-24")
    assert time_left(game, 0) == timedelta(hours=18, minutes=48)  # 23.5 days over 30 turns
    while not position(game).over:
        clock.shift(time_left(game, position(game).turn))
        play(game)
    assert game.ended_at < datetime(2026, 12, 25, tzinfo=UTC)


def test_a_date_that_has_passed_becomes_a_day_a_turn():
    assert time_left(by_date("2026-11-30"), 0) == DAY


def test_a_nudge_can_be_sent_once_in_twelve_hours(clock):
    game = new_game(pace="none")
    for wait in (HOUR, 12 * HOUR - SECOND, SECOND):
        clock.shift(wait)
        presence.nudge(game, seat(game, 1))
        presence.nudge(game, seat(game, 0))
    nudge = ("reminder", "Bob is waiting for your move in Christmas Tree")
    assert told(seat(game, 0).player)[1:] == [nudge, nudge]


def test_with_no_limit_the_others_can_call_the_stand_in_after_a_week(clock):
    game = new_game(pace="none")
    for wait, moves in ((7 * DAY - SECOND, 0), (SECOND, 1)):
        pass_time(clock, wait)
        tab = Tab(game, 1)
        assert ("Call the stand-in" in tab.text) == bool(moves)
        tab.post("do/call-stand-in")
        pass_time(clock, timedelta())
        assert len(position(game).log) == moves


def test_a_game_ends_by_consent_only_when_everyone_agrees():
    game = new_game(("Wendy", "Bob", "Poki"), bots=["elf"])
    wendy, bob, poki = (Tab(game, number) for number in range(3))
    wendy.post("do/agree-to-end")
    bob.post("do/agree-to-end")
    poki.post("do/play-on")
    wendy.post("do/agree-to-end")
    poki.post("do/agree-to-end")
    assert "Poki agrees" in poki.text
    assert events(seat(game, 1).player).count("reminder") == 1
    bob.post("do/agree-to-end")
    game.refresh_from_db()
    assert game.status == "closed"
    assert [events(seat(game, number).player)[-1] for number in (0, 2)] == ["over", "over"]


def test_a_holiday_switched_on_and_off_keeps_the_time_that_was_left(clock):
    game = new_game()
    wendy = seat(game, 0).player
    client = client_for(wendy)
    pass_time(clock, 5 * HOUR)
    for _again in range(3):
        client.post("/holiday/", {"days": 7})
        pass_time(clock, 2 * DAY)
        assert "Wendy is on holiday" in Tab(game, 1).text
        presence.nudge(game, seat(game, 1))
        client.post("/holiday/", {"end": ""})
        assert time_left(game, 0) == 19 * HOUR
    assert events(wendy) == ["turn"]
    assert "15 days left this year" in words(client.get("/holiday/"))


def test_a_holiday_ends_by_itself_and_a_year_has_21_days(clock):
    game = new_game()
    bob = seat(game, 1).player
    holidays.begin(bob, 20 * DAY)
    holidays.begin(bob, 20 * DAY)
    play(game)
    assert time_left(game, 1) == 21 * DAY
    clock.shift(20 * DAY)
    holidays.begin(bob, 5 * DAY)
    assert (time_left(game, 1), holidays.time_left(bob)) == (2 * DAY, timedelta())
    clock.move_to(datetime(2027, 1, 1, tzinfo=UTC))
    assert holidays.time_left(bob) == 21 * DAY


def test_a_holiday_stops_no_clock_in_one_sitting_or_with_a_date():
    wendy = make_player()
    games = [new_game([wendy, "Bob"], pace="2m"), by_date("2026-12-24", players=[wendy, "Bob"])]
    before = [time_left(game, 0) for game in games]
    holidays.begin(wendy, 7 * DAY)
    assert [time_left(game, 0) for game in games] == before


@pytest.mark.parametrize("days", ["", "0", "22", "a week"])
def test_a_holiday_of_no_sensible_length_is_refused(days):
    wendy = make_player()
    assert client_for(wendy).post("/holiday/", {"days": days}).status_code == 400
    assert not wendy.holidays.exists()


def test_a_holiday_follows_a_merge_and_goes_with_its_player():
    game, account = new_game(), make_player(account=True)
    holidays.begin(account, 2 * DAY)
    people.merge(seat(game, 0).player, account)
    assert time_left(game, 0) == 3 * DAY
    assert people.lazy_export(account)["holidays"] == [
        {"from": "2026-12-01T12:00:00+00:00", "until": "2026-12-03T12:00:00+00:00"}
    ]
    people.forget(account)
    assert people.lazy_export(account) == {"holidays": []}


@pytest.mark.parametrize("day", ["", "2026-11-30", "2030-01-01", "soon"])
def test_finishing_by_a_date_needs_a_date_ahead(day):
    assert list(KIND.options_form({"pace": "date", "finish_by": day}).errors) == ["finish_by"]
    assert KIND.options_form({"pace": "date", "finish_by": "2026-12-01"}).is_valid()


def quiet_from_six(browser):
    hours = {"digest_at": "18:00", "quiet": "on", "quiet_from": "06:00", "quiet_until": "11:00"}
    browser.post("/settings/notices/", hours)


def arrive_in_new_york(browser):
    browser.cookies["xmas_zone"] = "America/New_York"
    browser.get("/")


@pytest.mark.parametrize(
    ("change", "after"), [(quiet_from_six, 17.5 * HOUR), (arrive_in_new_york, 14.5 * HOUR)]
)
def test_the_reminder_follows_a_change_of_night_during_the_turn(clock, change, after):
    """The turn begins at noon. 80% of its day has gone at 07:12, or at 02:12 in New York."""
    wendy = make_player("Wendy")
    Preferences.objects.create(player=wendy, quiet_from=time(22), quiet_until=time(5))
    new_game([wendy, "Bob"], pace="1d")
    change(client_for(wendy))
    pass_time(clock, after - MINUTE)
    assert "reminder" not in events(wendy)
    pass_time(clock, 2 * MINUTE)
    assert events(wendy).count("reminder") == 1


@pytest.mark.parametrize("by", [MINUTE, HOUR, 400 * DAY])
def test_a_turn_keeps_its_time_when_the_clock_is_set_back(clock, by):
    game = new_game(pace="2m")
    pass_time(clock, 30 * SECOND)
    pulse.beat()
    clock.shift(-by)
    begun_since = new_game(pace="2m")
    assert not pulse.is_beating()
    pulse.beat()
    assert (time_left(game, 0), time_left(begun_since, 0)) == (90 * SECOND, 2 * MINUTE)
    pass_time(clock, 89 * SECOND)
    assert (game.moves.count(), begun_since.moves.count()) == (0, 0)
    pass_time(clock, SECOND)
    assert (game.moves.count(), begun_since.moves.count()) == (1, 0)


def test_a_holiday_ends_on_its_date_when_the_clock_is_set_back(clock):
    game = new_game(pace="1d")
    holidays.begin(seat(game, 0).player, 2 * DAY)
    due_at = seat(game, 0).due_at
    pulse.beat()
    clock.shift(-HOUR)
    pulse.beat()
    assert seat(game, 0).due_at == due_at
