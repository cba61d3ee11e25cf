"""A family's whole December, hour by hour, on an injected clock."""

from collections import Counter
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.utils import timezone

from games.calendar import champions, days, notices, tasks, verify
from games.calendar.circles import calendar_of
from games.calendar.models import Door
from games.calendar.progress import streak_of
from games.jobs import pulse
from games.jobs.worker import run_due
from games.notices.models import Carrier, Delivery, Preferences
from games.people.deleting import delete
from games.standings import circles
from harness.doors import FREE_ROWS, best_way, make_door, play_try, send_take
from harness.factories import client_for, make_player

HOUR = timedelta(hours=1)
DOWN = datetime(2026, 12, 15, 6, tzinfo=UTC), datetime(2026, 12, 16, 9, tzinfo=UTC)


class Person:
    """Plays at one hour of each day in `days`, and then every door that they have missed."""

    def __init__(self, name, zone, hour, days, rough_tries, solves):
        self.name, self.zone, self.hour, self.days = name, ZoneInfo(zone), hour, days
        self.rough_tries, self.solves, self.player = rough_tries, solves, None

    def join(self, circle=None):
        address = f"{self.name.lower()}@example.org"
        self.player = make_player(self.name, time_zone=self.zone.key, email=address)
        self.player.routes.get_or_create(carrier=Carrier.EMAIL, address=address)
        self.client = client_for(self.player)
        notices.subscribe(self.player)
        if circle:
            circles.join(circle, self.player)

    def live(self, circle):
        now = timezone.now().astimezone(self.zone)
        if now.month != 12 or now.hour != self.hour or now.day not in self.days:
            return
        if self.player is None:
            self.join(circle)
        opened = self.player.tries.values("door")
        for door in Door.objects.filter(day__in=days.advent(2026)[: now.day]).exclude(
            pk__in=opened
        ):
            for _try in range(self.rough_tries):
                play_try(self.player, door)
            if self.solves:
                for seen, move in enumerate(best_way(door)):
                    send_take(self.client, door, self.rough_tries + 1, seen, move, self.player)


@pytest.mark.slow
def test_a_whole_december(db, clock, settings, tmp_path):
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
    Preferences.objects.create(player=mei.player, digest=True, digest_at=time(18))
    everyone = (nan, mei, kit, late, gone)
    tasks.crown_and_notify.schedule(tasks.crown_and_notify.name)
    pulse.beat()

    crowned_at = None
    while timezone.now() < datetime(2026, 12, 26, tzinfo=UTC):
        clock.shift(HOUR)
        if DOWN[0] <= timezone.now() < DOWN[1]:
            continue
        if timezone.now() == DOWN[1]:
            pulse.beat()
        run_due()
        for person in everyone:
            person.live(circle)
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

    for person in everyone:
        sent = Delivery.objects.filter(route__player=person.player, sent_at__isnull=False)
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
    assert "Champion of the Advent calendar" in client_for(kit.player).get(yearbook).text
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
