"""A family's whole December of doors and league games, hour by hour, on an injected clock."""

from collections import Counter
from datetime import UTC, date, datetime, time, timedelta
from functools import partial
from random import Random
from zoneinfo import ZoneInfo

import pytest
from django.db.models import F
from django.utils import timezone

from games.calendar import champions, days, notices, tasks, verify
from games.calendar.circles import calendar_of
from games.calendar.models import Door
from games.calendar.progress import streak_of
from games.jobs import pulse
from games.jobs.models import Pulse
from games.jobs.worker import run_due
from games.leagues import tasks as league_tasks
from games.leagues import verify as league_verify
from games.leagues.table import table_of
from games.lobby import seating
from games.notices.models import Carrier, Delivery, Event, Preferences
from games.people.deleting import delete
from games.standings import circles
from games.tables.models import Game, Seat
from harness.doors import FREE_ROWS, best_way, make_door, play_try, send_take
from harness.factories import client_for, make_player
from harness.tree_games import play, words

HOUR = timedelta(hours=1)
DOWN = datetime(2026, 12, 15, 6, tzinfo=UTC), datetime(2026, 12, 16, 9, tzinfo=UTC)
NOT_MAILED = [each for each in Event if each not in (Event.DOOR, Event.LEAGUE)]  # this saves time
LOOKS_IN = (8, 11, 14, 17, 20)  # the hours at which everyone makes their league moves


class Person:
    """Plays at one hour of each day in `days`, and then every door that they have missed."""

    def __init__(self, name, zone, hour, days, rough_tries, solves):
        self.name, self.zone, self.hour, self.days = name, ZoneInfo(zone), hour, days
        self.rough_tries, self.solves, self.player = rough_tries, solves, None

    def join(self, circle=None):
        address = f"{self.name.lower()}@example.org"
        self.player = make_player(self.name, time_zone=self.zone.key, email=address)
        self.player.routes.get_or_create(carrier=Carrier.EMAIL, address=address)
        Preferences.objects.create(player=self.player, muted={Carrier.EMAIL: NOT_MAILED})
        self.client = client_for(self.player)
        notices.subscribe(self.player)
        if circle:
            circles.join(circle, self.player)

    def sign_up(self, league):
        return self.client.post(f"{league.get_absolute_url()}sign-up/", follow=True).text

    def live(self, circle):
        now = timezone.now().astimezone(self.zone)
        if self.player and now.day in self.days and now.hour in LOOKS_IN:
            for game in Game.objects.filter(seats__player=self.player, seats__to_play=True):
                play(game)
        if now.month != 12 or now.hour != self.hour or now.day not in self.days:
            return
        if self.player is None:
            self.join(circle)
            self.told = self.sign_up(circle.leagues.get())
        opened = self.player.tries.values("door")
        for door in Door.objects.filter(day__in=days.advent(2026)[: now.day]).exclude(
            pk__in=opened
        ):
            for _try in range(self.rough_tries):
                play_try(self.player, door)
            if self.solves:
                for seen, move in enumerate(best_way(door)):
                    send_take(self.client, door, self.rough_tries + 1, seen, move, self.player)


def points_of(player, rounds):
    """All of these tables have four seats, and those left to a stand-in count for nothing."""
    seats = Seat.objects.filter(
        game__fixture__round__in=rounds, stand_in_turns__lte=F("turns") * 0.75
    )
    own = seats.filter(player=player)
    return sum(12 - 4 * seats.filter(game=each.game, place__lt=each.place).count() for each in own)


@pytest.mark.slow
def test_a_whole_december(db, clock, settings, tmp_path, monkeypatch):
    dice = Random(0)  # the same draws and deals in every run
    monkeypatch.setattr("games.leagues.rounds.Random", lambda: dice)
    monkeypatch.setattr(seating, "open_table", partial(seating.open_table, seed="tinsel"))
    settings.DATA_DIR = tmp_path  # with no mail server, mail is written there
    clock.move_to(datetime(2026, 11, 30, 12, tzinfo=UTC))
    for number in range(28):
        make_door(date(2026, 11, 30) + days.DAY * number)
    every_day = range(1, 25)
    nan = Person("Nan", "Europe/London", 19, every_day, rough_tries=0, solves=True)
    mei = Person("Mei", "Asia/Taipei", 21, every_day, rough_tries=1, solves=True)
    kit = Person("Kit", "America/Los_Angeles", 17, every_day, rough_tries=3, solves=False)
    late = Person("Lee", "Europe/London", 20, range(10, 25), rough_tries=0, solves=True)
    gone = Person("Bob", "America/Los_Angeles", 12, range(1, 6), rough_tries=2, solves=True)
    nan.join()
    circle = circles.create(nan.player, "Family")
    for person in (mei, kit, gone):
        person.join(circle)
    Preferences.objects.filter(player=mei.player).update(digest=True, digest_at=time(18))
    chosen = {"first_day": "2026-12-02", "last_day": "2026-12-24"}
    nan.client.post(f"/c/{circle.slug}/league/new/", chosen)
    league = circle.leagues.get()
    for person in (nan, mei, kit, gone):
        person.sign_up(league)
    everyone = (nan, mei, kit, late, gone)
    tasks.crown_and_notify.schedule(tasks.crown_and_notify.name)
    league_tasks.check.schedule(league_tasks.check.name)
    Pulse.objects.create(pk=1, at=DOWN[0])  # the last heartbeat before the outage

    crowned_at, most_at_once = None, 0
    while timezone.now() < datetime(2026, 12, 26, tzinfo=UTC):
        clock.shift(HOUR)
        if DOWN[0] <= timezone.now() < DOWN[1]:
            continue
        if timezone.now() == DOWN[1]:
            pulse.beat()
        run_due()
        for person in everyone:
            person.live(circle)
        seated = Counter(Seat.objects.filter(game__ended_at=None).values_list("player"))
        most_at_once = max([most_at_once, *seated.values()])
        if not crowned_at and circle.crownings.filter(year=2026).exists():
            crowned_at = timezone.now()

    # The site was down at everyone's usual hour on the 15th, so all played that door late.
    table = calendar_of(circle, date(2026, 12, 25))
    assert [(place.rank, place.person.name, *place.total) for place in table.places] == [
        (1, "Nan", 72, 23, 24),
        (2, "Mei", 72, 23, 48),
        (3, "Lee", 72, 14, 24),
        (4, "Kit", 24, 23, 24),
        (5, "Bob", 15, 5, 15),
    ]
    assert crowned_at == datetime(2026, 12, 24, 20, tzinfo=kit.zone)
    assert [person.name for person in table.champions.people] == ["Nan"]
    assert streak_of(nan.player, date(2026, 12, 24)) == 9
    assert verify.faults() == []

    league.refresh_from_db()
    assert league.ended_at <= datetime(2026, 12, 24, 20, tzinfo=nan.zone)
    assert (league.rounds, most_at_once) == (2, 2)
    assert "too late to sign up" in late.told
    assert "This league began without you" in late.told
    rows = table_of(league).rows
    assert {row.person.name: (row.games, row.points) for row in rows} == {
        person.name: (4, points_of(person.player, rounds=[1, 2]))
        for person in (nan, mei, kit, gone)
    }
    assert [row.points for row in rows] == sorted((row.points for row in rows), reverse=True)
    assert points_of(gone.player, rounds=[2]) == 0
    final = league.fixtures.get(round=3).game
    best_two = [row.entry.player for row in rows if row.person.name != "Bob"][:2]
    assert [seat.player for seat in final.seats.all()] == best_two
    winner = final.seats.get(place=1).player
    assert league.entries.get(is_champion=True).player == winner
    assert league_verify.faults() == []

    for person in everyone:
        doors = Delivery.objects.filter(route__player=person.player, notice__event=Event.DOOR)
        sent = doors.filter(sent_at__isnull=False)
        moments = [each.sent_at.astimezone(person.zone) for each in sent]
        assert max(Counter(each.date() for each in moments).values()) == 1, person.name
        assert all(8 <= each.hour < 22 for each in moments), person.name
        assert len(moments) >= {"Lee": 13, "Bob": 10}.get(person.name, 23), person.name
        if person is mei:
            assert {each.hour for each in moments} == {18}
        if person is gone:
            assert max(moments).day == 12  # a week after his last door

    clock.move_to(datetime(2027, 3, 1, tzinfo=UTC))
    yearbook = f"/c/{circle.slug}/yearbook/"
    book = words(client_for(kit.player).get(yearbook))
    assert "Nan Champion of the Advent calendar" in book
    assert f"{winner.name} Champion of the league" in book
    delete(nan.player)
    book = client_for(kit.player).get(yearbook).text
    assert "Former player" in book
    assert "Nan" not in book


def test_a_crowning_after_an_outage_counts_only_what_was_played_in_time(door, clock):
    nan, bob, kit = (make_player(name) for name in ("Nan", "Bob", "Kit"))
    circle = circles.create(nan, "Family")
    circle.members.add(bob, kit)
    for player in (nan, bob):
        play_try(player, door, FREE_ROWS)
    clock.move_to(datetime(2026, 12, 24, 19, 59, tzinfo=UTC))
    champions.crown_all_due()
    assert not circle.crownings.filter(year=2026).exists()
    clock.move_to(datetime(2027, 1, 2, tzinfo=UTC))
    play_try(kit, door, best_way(door))
    for _twice in range(2):
        champions.crown_all_due()
    assert set(circle.crownings.get(year=2026).champions.all()) == {nan, bob}
