import json
from datetime import UTC, date, datetime, timedelta

import pytest
from django.core.management import CommandError, call_command

from games.calendar import champions, notices, verify
from games.calendar.models import Door, Try
from games.calendar.playing import take
from games.core.downloads import with_lists
from games.people.banning import ban
from games.people.deleting import delete
from games.people.exporting import lazy_export
from games.people.merging import merge
from games.standings import circles
from harness.doors import FREE_ROWS, best_way, make_door, play_try
from harness.factories import client_for, make_player
from harness.reading import markup_for
from harness.server import Server


def test_merging_keeps_the_first_three_tries_at_a_door(door, clock):
    guest, nan = make_player(), make_player(account=True)
    play_try(guest, make_door(date(2026, 11, 30)))
    played = []
    for player, moves in [(guest, FREE_ROWS), (nan, FREE_ROWS)] * 2:
        played.append(play_try(player, door, moves).pk)
        clock.shift(timedelta(minutes=1))
    play_try(nan, door, best_way(door))
    notices.subscribe(guest)
    merge(guest, nan)
    kept = nan.tries.filter(door=door).order_by("number")
    assert [(each.number, each.pk) for each in kept] == list(enumerate(played[:3], 1))
    assert nan.tries.count() == 4
    assert notices.is_subscribed(nan)
    assert verify.faults() == []


def test_merging_leaves_at_most_one_try_under_way(door):
    guest, nan = make_player(), make_player(account=True)
    play_try(nan, door)
    take(guest, door, 1, 0, FREE_ROWS[0])
    take(nan, door, 2, 0, FREE_ROWS[0])
    merge(guest, nan)
    assert [len(each.takes) for each in nan.tries.order_by("number")] == [4, 1]
    assert verify.faults() == []


def test_an_export_has_the_tries_and_no_seed_or_solution(door):
    nan = make_player()
    play_try(nan, door)
    everything = with_lists(lazy_export(nan))
    (exported,) = everything["calendar"]["tries"]
    assert (exported["day"], exported["stars"]) == (door.day, 1)
    assert exported["takes"] == [move.as_record() for move in FREE_ROWS]
    text = json.dumps(everything, default=str)
    assert f'"{door.seed}"' not in text
    assert json.dumps(door.solution[0]) not in text
    delete(nan)
    assert not Try.objects.exists()


@pytest.mark.parametrize(
    ("model", "change", "fault"),
    [
        (Try, {"vp": 5}, "do not give its stored result"),
        (Try, {"stars": 3}, "do not give its stored result"),
        (Try, {"takes": [{"do": "skip", "seat": 0}]}, "do not give its stored result"),
        (Try, {"number": 4}, "should not have try 4"),
        (Door, {"best": 9}, "is not the best"),
        (Door, {"solution": []}, "does not reach its best"),
    ],
)
def test_verify_finds_what_was_changed(door, capsys, model, change, fault):
    play_try(make_player(), door)
    call_command("verify")
    model.objects.update(**change)
    with pytest.raises(CommandError):
        call_command("verify")
    assert fault in capsys.readouterr().out


def test_the_daily_notice_is_switched_on_and_off_by_its_button(door):
    nan = make_player()
    client, form = client_for(nan), {"next": "/calendar/"}
    assert (
        "Choose here how" in client.post("/calendar/notice/", {**form, "on": ""}, follow=True).text
    )
    assert "Stop the daily notice" in client.get("/calendar/").text
    client.post("/calendar/notice/", form)
    assert not notices.is_subscribed(nan)


def test_switching_the_daily_notice_on_says_when_it_stops(door, mailbox, settings):
    settings.XMAS_SMTP_URL = mailbox.url
    client = client_for(make_player(email="nan@example.org"))
    page = client.post("/calendar/notice/", {"next": "/calendar/", "on": ""}, follow=True)
    assert "unless you play none for a week" in page.text


@pytest.mark.slow
def test_the_demo_has_tries_and_a_league_that_survive_a_backup(tmp_path):
    first, second = Server(tmp_path / "a" / "data"), Server(tmp_path / "b" / "data")
    first.command("demo", "--games", 0, "--players", 4)
    first.command("backup", tmp_path / "site.zip")
    second.command("restore", tmp_path / "site.zip")
    stored = """
    from games.calendar.models import Try
    from games.leagues.models import Entry
    rows = Try.objects.order_by("pk").values_list("door__day", "door__seed", "takes", "stars")
    seats = Entry.seats.through.objects.order_by("pk").values_list("entry__player", "seat")
    result = [[repr(row) for row in each] for each in (rows, seats)]
    """
    tries, seats = first.run(stored)
    assert tries
    assert len(seats) == 8
    assert second.run(stored) == [tries, seats]
    second.command("verify")


@pytest.mark.parametrize("go", [circles.remove, circles.leave, lambda _circle, bob: ban(bob)])
def test_a_champion_who_is_off_the_circles_lists_is_on_none_of_its_pages(door, clock, go):
    nan, bob = make_player("Nan"), make_player("Bob")
    circle = circles.create(nan, "Family")
    circles.join(circle, bob)
    play_try(bob, door, best_way(door))
    clock.move_to(datetime(2026, 12, 25, tzinfo=UTC))
    champions.crown_all_due()

    def pages_say(text):
        return {text in markup_for(nan, f"/c/{circle.slug}/{page}") for page in ("", "yearbook/")}

    assert pages_say("Champion of the Advent calendar") == {True}
    go(circle, bob)
    assert pages_say("Champion of the Advent calendar") == pages_say("Bob") == {False}
