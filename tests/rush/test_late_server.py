"""A table never charges the server's own delay to a player, and never gives a liar more for it."""

from random import Random

import pytest

from games.rush.live.interface import Phase
from games.rush.live.race import MAX_ALLOWANCE_MS
from harness.rush_table import Party

FOUR = ["7 7 7 7", "1 2 3 4", "1 2 3 4", "1 2 3 4"]
SPOILED = "The site was too slow to judge that race"


def racing(seats=4, round_trips=None, **options):
    party = Party(seats, hands=FOUR, **options)
    devices = party.start(round_trips)
    devices[0].grab()
    return party, devices


def times(party):
    party.wait(0.1)
    assert party.table.phase is Phase.RESULT
    return [(each["seat"], each["ms"]) for each in party.moves[-1]["race"]]


def test_grabs_that_wait_for_a_held_up_server_count_as_reported():
    party, (_, one, two, three) = racing()
    party.wait(0.3)
    one.grab(ms=300)
    party.clock.freeze(0.9)
    three.grab(ms=600)
    two.grab(ms=450)
    assert times(party) == [(1, 300), (2, 450), (3, 600)]
    assert party.hands[0].reactions_ms == {1: 300, 2: 450, 3: 600}


def test_a_signal_that_left_late_is_charged_to_nobody():
    party, (_, one, two, three) = racing()
    party.clock.freeze(0.8)
    for device, ms in ((two, 200), (one, 400), (three, 600)):
        party.wait(0.2)
        device.grab(ms=ms)
    assert times(party) == [(2, 200), (1, 400), (3, 600)]


def test_the_table_reads_what_arrived_during_a_stall_before_it_stops_waiting():
    party, (_, one, two, three) = racing(round_trips={3: 0.2})
    party.wait(0.4)
    one.grab(ms=390)
    two.grab(ms=400)
    party.wait(0.195)
    party.clock.freeze(0.5)
    party.wait(0.05)
    three.grab(ms=395)
    assert times(party) == [(1, 390), (3, 395), (2, 400)]


@pytest.mark.parametrize("timers_first", [True, False])
def test_after_a_minute_long_freeze_the_hand_is_dealt_again_and_says_why(timers_first):
    party, devices = racing()
    party.clock.freeze(65)
    if timers_first:
        party.wait(0)
    for device, ms in zip(devices[1:], (300, 450, 600), strict=True):
        device.grab(ms=ms)
    party.wait(0.1)
    assert [(move["do"], move["stall"]) for move in party.moves] == [("redeal", True)]
    assert party.table.position.lives == (1, 1, 1, 1)
    assert all(device.saw(SPOILED) and not device.closed for device in devices)
    party.wait(8)
    assert party.table.phase is Phase.PASSING


def test_a_race_that_turns_on_an_unproven_report_is_dealt_again_and_coal_stays_owed():
    party = Party(4, hands=FOUR)
    first, one, two, three = party.start()
    one.grab()
    first.grab()
    party.wait(0.25)
    party.clock.freeze(1.8)
    for device, ms in ((one, 300), (two, 450), (three, 700)):
        device.grab(ms=ms)
    party.wait(0.1)
    assert first.saw(SPOILED)
    assert party.hands[0].reactions_ms == {}
    assert +party.table.coal.owed_ms == {1: 300}


def test_an_unproven_report_that_loses_anyway_stands_but_is_on_no_leaderboard():
    party, (_, one, two, three) = racing()
    party.wait(0.4)
    one.grab(ms=390)
    two.grab(ms=400)
    party.clock.freeze(1.8)
    three.grab(ms=440)
    assert times(party) == [(1, 390), (2, 400), (3, 440)]
    assert party.hands[0].reactions_ms == {1: 390, 2: 400}


def test_a_stall_that_delayed_neither_the_signal_nor_the_grab_gives_a_liar_nothing():
    party, (_, liar, _, _) = racing()
    party.wait(0.2)
    party.clock.freeze(0.8)
    party.wait(0.5)
    liar.grab(ms=100)
    assert party.table.race.time_of(1) == pytest.approx(1450, abs=3)


@pytest.mark.parametrize("seed", range(40))
def test_no_stall_lets_a_liar_beat_someone_who_was_over_a_second_quicker(seed):
    dice = Random(seed)
    party, (_, liar, one, two) = racing(round_trips={1: dice.choice([0, 0.3, 1.2])})
    began = party.clock.now
    party.clock.freeze(dice.choice([0, 0.1]))
    party.wait(0.3)
    one.grab(ms=300)
    two.grab(ms=310)
    while party.clock.now - began < (420 + MAX_ALLOWANCE_MS) / 1000:
        dice.choice([party.wait, party.clock.freeze])(dice.uniform(0, 0.7))
    liar.grab(ms=100)
    party.wait(0.2)
    assert party.table.position.lives[2:] == (1, 1)
    assert len(party.hands) == 1


def test_a_bot_is_not_slowed_by_a_stall():
    def bots_time(frozen):
        party, _ = racing(["", "", "", "steady"])
        party.wait(0.1)
        party.clock.freeze(frozen)
        party.wait(3)
        return party.table.race.time_of(3)

    assert bots_time(1.5) == pytest.approx(bots_time(0), abs=8)


def test_a_freeze_while_passing_drops_nobody_and_sends_no_elf():
    party = Party(3)
    devices = party.start({0: 0.4, 1: 0.4, 2: 0.4})
    while not devices[0].line.watcher.heartbeat.word:
        party.wait(0.05)
    party.clock.freeze(65)
    party.wait(1)
    assert [device.closed for device in devices] == [None] * 3
    assert (party.table.phase, party.table.elves, party.hands) == (Phase.PASSING, set(), [])
