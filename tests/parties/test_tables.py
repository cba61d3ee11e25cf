"""How a live table of Rush differs at a party."""

from dataclasses import replace

from games.rules.rush import FOR_POINTS
from games.rush.live.interface import Phase, Roster
from harness.rush_table import Party

FOUR = ["7 7 7 7", "1 2 3 4", "1 2 3 5", "1 2 3 6"]


def table(**options):
    return Party(4, 3, rules=FOR_POINTS, in_party=True, host_id=0, **options)


def test_it_starts_without_a_tap_and_waits_little_for_anyone_missing():
    whole, short = table(), table()
    for seat in range(4):
        whole.join(seat)
    assert whole.table.phase is Phase.COUNTDOWN
    short.join(0)
    short.wait(5)
    assert short.table.phase is Phase.COUNTDOWN


def test_nobody_drops_out_or_becomes_its_host():
    party = table(hands=FOUR)
    clumsy = party.start()[1]
    for _grab in range(5):
        clumsy.grab()
        party.wait(2.1)
    clumsy.tap("leave")
    party.wait(16)
    assert party.table.position.lives[1]
    assert party.hosts == []


def test_the_party_pauses_it():
    party = table()
    party.start()
    roster = Roster(party.table.sitters, 0, paused=True)
    party.table.update(roster)
    assert party.table.phase is Phase.PAUSED
    party.table.update(replace(roster, paused=False))
    assert party.table.phase is Phase.COUNTDOWN


def test_a_race_does_not_wait_for_those_who_have_gone():
    party = table(hands=FOUR)
    first, second, *gone = party.start()
    for device in gone:
        device.line.disconnect()
    party.wait(2.5)
    first.grab()
    party.wait(0.3)
    second.grab(ms=300)
    party.wait(0.01)
    assert party.table.position.score.points == (3, 2, 0, 0)


def test_four_of_a_kind_on_a_phone_left_lying_does_not_hold_the_table():
    party = table(hands=FOUR)
    party.start()
    party.wait(17)
    assert party.table.hand.turns[0]


def test_it_notes_when_everyone_has_gone_and_when_they_are_back():
    party, held = table(), []
    party.hold = held.append
    for device in party.start():
        device.line.disconnect()
    party.wait(19)
    assert held == []
    party.wait(2)
    party.join(0)
    assert held == ["empty", ""]


def test_a_short_loss_of_wifi_is_not_noted():
    party, held = table(), []
    party.hold = held.append
    for device in party.start():
        device.line.disconnect()
    party.wait(15)
    party.join(0)
    party.wait(10)
    assert held == []


def test_it_stops_when_only_elves_play_and_any_player_can_wake_it():
    party = table()
    devices = party.start()
    party.wait(26)
    assert (party.table.phase, party.table.held) == (Phase.PAUSED, "idle")
    devices[2].tap("resume")
    assert party.table.phase is Phase.COUNTDOWN
