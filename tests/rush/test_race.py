"""Who loses a race, and when the table stops waiting."""

import pytest

from games.rules.rush import RULES
from games.rush.live.interface import Phase
from games.rush.live.race import Race
from harness.rush_table import Party

FOUR = ["7 7 7 7", "1 2 3 4", "1 2 3 4", "1 2 3 4"]


def racing(seats=3, round_trips=None, **options):
    party = Party(seats, hands=FOUR[:seats], **options)
    devices = party.start(round_trips)
    devices[0].grab()
    return party, devices


def result(party):
    party.wait(0)
    assert party.table.phase is Phase.RESULT
    assert RULES.play(party.first, party.moves) == party.table.position
    return [(each["seat"], each["ms"]) for each in party.moves[-1]["race"]]


@pytest.mark.parametrize(
    ("elapsed", "reported", "round_trip", "counted"),
    [
        (0.7, 300, 400, 300),  # an honest report behind a slow connection
        (0.2, 20, 400, 100),  # nobody is that fast
        (0.9, 100, 200, 650),  # a lie gains only the allowance
        (3.0, 100, 2500, 2000),  # which is a second at most
        (0.4, None, 300, 400),  # the signal had not been drawn
        (0.4, 10**30, 0, 5000),
    ],
)
def test_the_time_that_counts(elapsed, reported, round_trip, counted):
    race = Race(0, {1: 0, 2: 0}, began=10)
    assert race.grab(1, 10 + elapsed, reported, round_trip)
    assert race.time_of(1) == counted


def test_a_quick_player_on_a_slow_connection_beats_a_slow_one_next_door():
    party, (_, near, far) = racing(round_trips={2: 0.4})
    party.wait(0.5)
    near.grab(ms=500)
    party.wait(0.2)
    assert party.table.phase is Phase.RACE
    far.grab(ms=300)
    assert result(party) == [(2, 300), (1, 500)]
    assert [(m["seat"], m.get("ms")) for m in party.moves] == [(0, None), (2, 300)]
    assert party.table.position.lives == (1, 0, 1)
    assert near.saw("The margin was 0.200 s.")


def test_one_slow_heartbeat_does_not_move_the_allowance():
    party = Party(3, hands=FOUR[:3])
    first, liar, _ = party.start({1: 0.1})
    liar.round_trip = 0.9
    party.wait(4)
    assert max(liar.line.watcher.heartbeat.trips) > 0.8
    first.grab()
    party.wait(1)
    liar.grab(ms=100)
    assert party.table.race.time_of(1) == 850


def test_ties_go_by_arrival():
    party, (_, one, two) = racing(round_trips={1: 0.2})
    party.wait(0.3)
    two.grab(ms=300)
    one.grab(ms=300)
    assert result(party) == [(2, 300), (1, 300)]


def test_the_table_waits_only_while_a_grab_could_change_the_result():
    party, (_, near, far) = racing(round_trips={2: 0.4})
    party.wait(0.5)
    near.grab(ms=500)
    party.wait(0.44)
    assert party.table.phase is Phase.RACE
    party.wait(0.02)
    assert result(party) == [(1, 500), (2, None)]

    party.wait(0.3)
    far.grab(ms=860)
    party.wait(0.25)
    assert near.saw("0.860 s")
    assert party.table.position.lives == (1, 1, 0)


def test_whoever_made_the_four_keeps_their_token_and_nobody_grabs_twice():
    party, (first, one, two) = racing()
    party.wait(0.3)
    first.grab(ms=4000)
    one.grab(ms=300)
    one.grab(ms=100)
    two.grab(ms=290)
    assert result(party) == [(2, 290), (1, 300)]


def test_of_two_players_the_first_takes_the_only_token():
    party, _ = racing(seats=2)
    assert result(party) == [(1, None)]
    assert party.table.position.places == (1, 2)


def test_a_head_start_is_taken_off_is_waited_for_and_is_seen():
    party, (_, adult, child) = racing(head_starts={2: 500})
    party.wait(0.4)
    adult.grab(ms=400)
    party.wait(0.4)
    child.grab(ms=800)
    assert result(party) == [(2, 300), (1, 400)]
    assert party.hands[0].reactions_ms == {1: 400, 2: 800}
    assert adult.saw("Head start: 0.50 s")


def test_at_five_seconds_a_disconnected_player_loses_first():
    party, devices = racing(seats=4)
    devices[2].tap("here")
    devices[2].line.disconnect()
    party.wait(4.9)
    assert party.table.phase is Phase.RACE
    party.wait(0.1)
    assert result(party)[-1] == (2, None)
    assert party.moves[-1]["do"] == "timeout"


def test_and_then_whoever_has_been_silent_longest():
    party, devices = racing(seats=4)
    for seat in (2, 3, 1):
        party.wait(0.1)
        devices[seat].tap("here")
    party.wait(5)
    assert result(party)[-1] == (2, None)


@pytest.mark.parametrize("leaver", [0, 1, 3])
def test_whoever_leaves_during_a_race_has_lost_it(leaver):
    party, devices = racing(seats=4, lives=3)
    party.wait(0.3)
    devices[1].grab(ms=300)
    devices[2].grab(ms=310)
    devices[leaver].tap("leave")
    result(party)
    assert party.table.position.lives == tuple(0 if n == leaver else 3 for n in range(4))
    assert party.table.position.shuffles == 2


def test_nobody_can_pause_a_race_or_escape_it_by_calling_a_scrooge():
    party, (_, host, other) = racing(lives=2, host_id=101)
    host.tap("pause")
    host.tap("scrooge", seat=2)
    assert party.table.phase is Phase.RACE
    party.wait(0.3)
    other.grab(ms=300)
    party.wait(0.1)
    assert result(party)[-1] == (1, None)
    party.wait(5)
    assert party.table.position.lives == (2, 1, 0)


def test_nothing_of_a_result_is_shown_until_it_is_stored():
    party, devices = racing()
    party.write_seconds = 2
    party.wait(0.3)
    devices[1].grab(ms=300)
    party.wait(2)
    late = party.join()
    assert party.hands
    assert not any(device.saw(" out.") for device in (*devices, late))
    party.wait(0.1)
    assert all(device.saw(" out.") for device in (*devices, late))


def test_a_bot_that_loses_is_not_waited_for_but_has_its_time_in_the_photo_finish():
    party = Party(["", "", "gentle"], hands=FOUR[:3])
    first, quick = party.start()
    first.grab()
    party.wait(0.2)
    quick.grab(ms=200)
    party.wait(0.1)
    winner, (bot, ms) = result(party)
    assert (winner, bot) == ((1, 200), 2)
    assert ms > 300
    assert quick.saw("The margin was")


def test_the_loser_alone_is_told_that_it_is_them():
    party, (first, quick, slow) = racing()
    quick.grab(ms=100)
    result(party)
    assert [each.saw("You are out.") for each in (first, quick, slow)] == [False, False, True]
    assert quick.saw("<bdi>Poki</bdi> is out.")


def test_two_players_have_no_race_so_a_tap_on_its_way_is_no_reaction():
    party, (_, other) = racing(2, lives=2)
    other.grab()
    assert result(party) == [(1, None)]
    assert party.hands[-1].reactions_ms == {}


def test_a_grab_long_after_the_race_is_no_reaction():
    party, (host, quick, slow) = racing(lives=2)
    quick.grab(ms=100)
    result(party)
    host.tap("pause")
    party.wait(600)
    slow.grab(ms=900)
    assert party.hands[-1].reactions_ms == {1: 100}


def test_a_late_grab_is_never_written_into_the_next_hand():
    party, (host, quick, slow, _) = racing(4, lives=2)
    party.table.put_out(1, "scrooge", by=100)
    quick.grab(ms=100)
    party.table.play.grab(3, 100, 0)
    result(party)
    party.write_seconds = 1
    host.tap("pause")
    slow.grab(deal=party.table.hand.deal)
    assert (party.moves[-1]["do"], party.hands[-1].reactions_ms) == ("out", {})
