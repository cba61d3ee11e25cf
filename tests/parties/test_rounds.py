"""A party that runs by itself, on a clock that the test moves."""

from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone, translation

from games.jobs.signals import outage_ended
from games.jobs.worker import run_due
from games.parties import controls, door, rounds, tasks
from games.parties.models import Party, Score
from games.parties.praise import praise
from games.parties.standings import closest_finish, standings_of, teams_of
from games.people.deleting import delete
from games.people.exporting import lazy_export
from games.people.merging import merge
from games.players.models import Circle
from games.standings.models import Result
from harness.factories import make_player
from harness.parties import change, make_party, play_hand, play_party, play_round, play_table
from harness.people import make_account

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def in_english():
    with translation.override("en"):
        yield


@pytest.fixture
def wait(clock):
    def wait(party, seconds):
        clock.shift(timedelta(seconds=seconds))
        rounds.advance(party.pk)
        party.refresh_from_db()
        return party.stage, party.round

    return wait


def games(party):
    return [table.game for table in party.latest_tables]


def seated(party):
    return set(Score.objects.filter(table__in=party.latest_tables).values_list("guest", flat=True))


def test_it_runs_from_the_lobby_to_the_podium_with_no_host(clock):
    party, stages = make_party(9, practice=True, rounds=2, hands=1), []
    while not party.ended_at:
        clock.shift(timedelta(seconds=20))
        run_due()
        party.refresh_from_db()
        stages.append((party.stage, party.round))
        for game in games(party):
            play_table(game)
    assert stages.count(("lobby", None)) == 8
    assert stages[8:] == [
        ("round", 0), ("break", 0), ("round", 1), ("break", 1), ("round", 2), ("over", 2),
    ]  # fmt: skip
    assert sorted(party.guests.values_list("place", flat=True)) == list(range(1, 10))
    practice = Result.objects.filter(game__party_table__round=0)
    assert set(practice.values_list("unrated", flat=True)) == {"practice"}
    assert sum(party.guests.values_list("points", flat=True)) == pytest.approx(2 * 9 * 50, abs=4)


def test_the_final_decides_the_top_places():
    party = make_party(10, rounds=2, hands=1)
    play_round(party)
    leaders = {row.guest.player_id for row in standings_of(party).rows[:5]}
    play_round(party)
    final = list(party.tables.get(is_final=True).game.seats.order_by("place"))
    assert {seat.player_id for seat in final} == leaders
    top = party.guests.order_by("place").values_list("player", flat=True)[:5]
    assert list(top) == [seat.player_id for seat in final]


def test_at_a_single_table_every_round_counts():
    party = play_party(make_party(3, rounds=3, hands=1))
    points = list(party.guests.order_by("place").values_list("points", flat=True))
    assert not party.tables.filter(is_final=True)
    assert points == sorted(points, reverse=True)
    assert sum(points) == 3 * 150


def test_a_slow_table_is_stopped_and_its_finished_hands_count(wait):
    party = make_party(15)
    change(party, controls.start)
    quick, slow, stuck = games(party)
    play_table(quick)
    play_hand(slow)
    rounds.Lease.objects.filter(game=stuck).update(epoch=1)  # they are there, and passing
    assert wait(party, 179) == ("round", 1)
    assert wait(party, 1) == ("break", 1)
    points = Score.objects.order_by("points").values_list("points", flat=True)
    assert list(points.filter(table__game=slow)) == [0, 38, 38, 75, 100]
    assert set(points.filter(table__game=stuck)) == {50}
    assert [game.status for game in games(party)] == ["finished", "closed", "closed"]
    assert not party.guests.filter(away=True)


def test_nobody_waits_for_a_table_that_nobody_came_to(wait):
    party = make_party(8)
    change(party, controls.start)
    play_table(games(party)[0])
    assert wait(party, 19) == ("round", 1)
    assert wait(party, 1) == ("break", 1)
    assert party.guests.filter(away=True).count() == 4


def test_someone_who_walks_off_keeps_their_points_and_can_come_back():
    party = make_party(5, hands=1)
    play_round(party)
    change(party, controls.start)
    gone = Score.objects.get(table__round=2, seat__number=0).guest
    play_table(games(party)[0], asleep=[0])
    change(party, rounds.end_round)
    had = standings_of(party).totals[gone.pk].points
    play_round(party)
    assert gone.pk not in seated(party)
    assert standings_of(party).totals[gone.pk].points == had
    door.set_away(gone, False)
    change(party, controls.start)
    assert gone.pk in seated(party)


def test_a_latecomer_plays_from_the_next_round():
    party = make_party(7, hands=1)
    change(party, controls.start)
    late = door.join(party, make_player("Late"))
    assert late.pk not in seated(party)
    change(party, rounds.end_round)
    change(party, controls.start)
    assert late.pk in seated(party)
    assert [game.seats.count() for game in games(party)] == [4, 4]


def test_neither_a_pause_nor_an_outage_uses_up_a_round(wait):
    party = make_party(4)
    change(party, controls.start)
    change(party, controls.pause)
    assert games(party)[0].settings["paused"]
    assert wait(party, 600) == ("round", 1)
    change(party, controls.resume)
    now = timezone.now()
    outage_ended.send(None, began=now, ended=now + timedelta(seconds=300))
    assert wait(party, 479) == ("round", 1)
    assert wait(party, 1) == ("break", 1)


def test_forgotten_parties_are_cleared_away(clock):
    lobby, paused = make_party(1), make_party(2)
    change(paused, controls.start)
    change(paused, controls.pause)
    clock.shift(timedelta(days=31))
    tasks.clear_away.run()
    assert not Party.objects.filter(pk=lobby.pk)
    assert Party.objects.get().stage == "over"


def test_teams_photo_finish_and_praise_are_true():
    party = play_party(make_party(10, teams=["A", "B"], rounds=2, hands=2))
    standings = standings_of(party)
    for team in teams_of(party, standings):
        points = party.guests.filter(team__name=team.name).values_list("points", flat=True)
        assert team.average == sum(points) / 10
    races = [
        m.data["race"]
        for t in party.tables.all()
        for m in t.game.moves.filter(data__has_key="race")
    ]
    closest = closest_finish(party, standings)
    assert closest.ms == min(r[b]["ms"] - r[a]["ms"] for r in races for a, b in ((0, 1), (-2, -1)))
    words = {guest.pk: praise(guest, closest) for guest in party.guests.all()}
    assert all(words.values())
    assert [pk for pk in words if "photo finish" in words[pk]] == [closest.faster.pk]


def test_a_circles_party_counts_for_the_circle():
    circle = Circle.objects.create(name="Office", owner=make_player())
    party = make_party(4, circle=circle, rounds=1, hands=1)
    circle.members.add(party.host)
    play_party(party)
    assert Result.objects.filter(circle=circle).count() == 4


def test_with_a_host_from_outside_only_a_members_table_counts_for_the_circle():
    member = make_player("Nan")
    circle = Circle.objects.create(name="Office", owner=member)
    circle.members.add(member)
    party = make_party([member, *"ABCDEFG"], circle=circle)
    change(party, controls.start)
    found = {(game.seats.filter(player=member).exists(), game.circle) for game in games(party)}
    assert found == {(True, circle), (False, None)}


def test_verify_finds_a_changed_score():
    play_party(make_party(4, rounds=1, hands=1))
    call_command("verify", stdout=StringIO())
    Score.objects.filter(points=0).update(points=1)
    with pytest.raises(CommandError, match="Other faults: 2"):
        call_command("verify", stdout=StringIO())


def test_merging_exporting_and_deleting_keep_the_places():
    nan, wendy = make_player("Nan"), make_account()
    party = make_party([nan, wendy, "Bob", "Poki"], rounds=1, hands=1)
    change(party, controls.rename, party.guests.get(player=wendy), "Secret")
    places = list(play_party(party).guests.values_list("pk", "place"))
    merge(nan, wendy)
    assert [each["known_as"] for each in lazy_export(wendy)["parties"]["joined"]] == [
        "Nan",
        "Secret",
    ]
    delete(wendy)
    assert list(party.guests.values_list("pk", "place")) == places
    names = {row.guest.name for row in standings_of(party).rows}
    assert names == {"Former player", "Bob", "Poki"}
    assert not any("Secret" in seat.name for seat in games(party)[0].seats.all())
