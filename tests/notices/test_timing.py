from datetime import UTC, datetime, time
from zoneinfo import ZoneInfo

import pytest
from django.utils import timezone

from games.notices.models import Delivery, Event
from games.notices.outbox import mark_seen, withdraw
from games.notices.quiet import before_quiet_hours
from harness.factories import make_player
from tests.notices.helpers import DAY, HOUR, MINUTE, pass_time, prefer, tell, text_of


def at(text, zone="UTC"):
    return datetime.fromisoformat(text).replace(tzinfo=ZoneInfo(zone)).astimezone(UTC)


def move(player, zone):
    player.time_zone = zone
    player.save()


def sent_times():
    return sorted(set(Delivery.objects.filter(state="sent").values_list("sent_at", flat=True)))


@pytest.mark.parametrize(
    ("zone", "told", "sent"),
    [
        ("Asia/Taipei", "2026-12-02 21:50", "2026-12-02 21:51:30"),
        ("Asia/Taipei", "2026-12-02 21:59", "2026-12-03 08:00"),
        ("America/Los_Angeles", "2026-12-02 23:30", "2026-12-03 08:00"),
        ("America/Los_Angeles", "2026-12-03 03:00", "2026-12-03 08:00"),
        ("Europe/London", "2027-03-27 23:30", "2027-03-28 08:00"),  # the clocks go forward
        ("America/New_York", "2027-11-06 23:30", "2027-11-07 08:00"),  # and back
    ],
)
def test_the_default_quiet_hours_follow_the_players_clock(nan, mailbox, clock, zone, told, sent):
    move(nan, zone)
    clock.move_to(at(told, zone))
    tell(nan)
    pass_time(clock, DAY)
    assert sent_times() == [at(sent, zone)]


@pytest.mark.parametrize(
    ("choices", "told", "sent"),
    [
        ({"quiet": False}, "2026-12-02 23:00", "2026-12-02 23:00"),
        ({"quiet_from": time(9), "quiet_until": time(17)}, "2026-12-02 10:00", "2026-12-02 17:00"),
        ({"quiet_from": time(9), "quiet_until": time(17)}, "2026-12-02 23:00", "2026-12-02 23:00"),
        ({"quiet_until": time(1, 30)}, "2027-03-27 23:00", "2027-03-28 02:30"),  # no 01:30 that day
    ],
)
def test_chosen_quiet_hours(nan, mailbox, clock, choices, told, sent):
    move(nan, "Europe/London")
    prefer(nan, **choices)
    clock.move_to(at(told, "Europe/London"))
    tell(nan, Event.INVITED)
    pass_time(clock, DAY)
    assert sent_times() == [at(sent, "Europe/London")]


@pytest.mark.parametrize(
    ("last_turn", "wanted", "pause", "at_once"),
    [
        ("played", True, 5, True),
        ("played", True, 40, False),
        ("played", False, 5, False),
        ("left to the stand-in", True, 5, False),
    ],
)
def test_a_late_game_in_one_sitting_is_not_silenced(
    nan, mailbox, clock, last_turn, wanted, pause, at_once
):
    prefer(nan, tell_while_playing=wanted)
    clock.move_to(at("2026-12-02 23:00"))
    tell(nan, key="first")
    mark_seen(nan, "first") if last_turn == "played" else withdraw("first")
    pass_time(clock, pause * MINUTE)
    tell(nan, key="second")
    pass_time(clock, 2 * MINUTE)
    assert len(mailbox.messages) == at_once


def test_someone_who_has_just_arrived_is_up(db, mailbox, clock):
    clock.move_to(at("2026-12-02 23:00"))
    tell(make_player("Zoë", email="zoe@example.org"))
    pass_time(clock, 2 * MINUTE)
    assert len(mailbox.messages) == 1


def test_a_held_notice_follows_a_change_of_time_zone(nan, mailbox, clock):
    clock.move_to(at("2026-12-02 23:00"))
    tell(nan)
    pass_time(clock, 5 * MINUTE)
    move(nan, "America/Los_Angeles")  # where it is mid-afternoon
    pass_time(clock, HOUR)
    assert len(mailbox.messages) == 1


def test_a_retry_does_not_wake_anyone(nan, mailbox, clock):
    clock.move_to(at("2026-12-02 21:50"))
    mailbox.refusal = "451 Not now"
    tell(nan)
    pass_time(clock, 10 * MINUTE)
    mailbox.refusal = None
    pass_time(clock, DAY)
    assert sent_times() == [at("2026-12-03 08:00")]


def test_a_digest_is_one_message_a_day_at_the_chosen_hour(nan, mailbox, clock):
    zone = "Europe/London"
    move(nan, zone)
    prefer(nan, digest=True, digest_at=time(7))  # in quiet hours, and over a clock change
    clock.move_to(at("2027-03-26 09:00", zone))
    for number in range(6):
        tell(nan, key=f"turn {number}", title=f"Turn {number}", path=f"/g/game{number}/")
        mark_seen(nan, "turn 1")
        pass_time(clock, 8 * HOUR)
    pass_time(clock, 3 * DAY)
    assert sent_times() == [at("2027-03-27 07:00", zone), at("2027-03-28 07:00", zone)]
    first = mailbox.messages[0]
    assert first["Subject"] == "Your day at Xmas: Turn 2 (and 1 more)"
    assert [f"Turn {number}" in text_of(first) for number in range(4)] == [True, False, True, False]


def test_a_reminder_does_not_wait_for_the_digest(nan, mailbox, clock):
    prefer(nan, digest=True)
    tell(nan, Event.REMINDER)
    pass_time(clock, MINUTE)
    assert sent_times() == [timezone.now() - MINUTE]


@pytest.mark.parametrize(
    ("when", "earliest", "moved"),
    [
        ("2027-03-27 15:00", "2027-03-27 09:00", "2027-03-27 15:00"),
        ("2027-03-28 07:59", "2027-03-27 09:00", "2027-03-27 21:30"),
        ("2027-03-28 08:00", "2027-03-27 09:00", "2027-03-28 08:00"),
        ("2027-03-28 03:00", "2027-03-27 21:45", "2027-03-27 21:45"),
        ("2027-03-28 07:00", "2027-03-27 22:30", "2027-03-28 07:00"),
    ],
)
def test_a_reminder_is_moved_ahead_of_quiet_hours(nan, when, earliest, moved):
    zone = "Europe/Berlin"
    move(nan, zone)
    assert before_quiet_hours(nan, at(when, zone), at(earliest, zone)) == at(moved, zone)
