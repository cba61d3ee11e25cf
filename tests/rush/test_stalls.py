"""Nothing stalls a table: the elf, absent hosts, empty rooms, and bots."""

from dataclasses import replace
from random import Random
from statistics import median

import pytest

from games.bots.rush import SPEEDS, Bot, Speed
from games.rules.rush import RULES, Pass, start, view
from games.rush.guided import SEED
from games.rush.live.interface import Phase
from games.rush.live.table import RESULT_SECONDS
from games.rush.live.wire import Close
from harness.rush_table import Party


def elf_passes(party, seat):
    return [move for move in party.table.hand.moves if move["seat"] == seat and "stand_in" in move]


def test_after_eight_seconds_an_elf_passes_until_the_next_tap():
    party = Party(2)
    dealer, _ = party.start()
    party.wait(7.9)
    assert dealer.tip == "pass"
    party.wait(3.2)
    assert (dealer.tip, len(elf_passes(party, 0))) == ("elf", 3)
    dealer.tap("here")
    party.wait(7.5)
    assert (dealer.tip, len(elf_passes(party, 0))) == ("pass", 3)


def test_waiting_for_a_card_is_not_being_slow():
    party = Party(2)
    _, second = party.start()
    second.pass_card()
    party.wait(12)
    assert elf_passes(party, 0)
    assert not elf_passes(party, 1)


def test_a_player_who_drops_gets_the_same_seat_and_hand_back():
    party = Party(2)
    _, second = party.start()
    second.pass_card(2)
    second.line.disconnect()
    party.wait(1)
    again = party.join(1)
    assert (again.slots, again.turn, again.phase) == (second.slots, 1, "passing")


def test_the_elf_never_grabs_and_breaks_up_only_an_absent_players_four():
    party = Party(3, hands=["1 2 3 4", "7 7 7 7", "8 8 8 8"])
    _, present, absent = party.start()
    absent.line.disconnect()
    party.wait(20)
    assert present.slots == ["7"] * 4
    assert [move["card"] for move in elf_passes(party, 2)] == ["8"]
    assert party.table.phase is Phase.PASSING


def test_a_hand_that_is_stuck_is_dealt_again_and_an_idle_table_then_waits():
    party = Party(2, hands=["7 7 7 7"])
    _, second = party.start()
    party.play_until(Phase.PAUSED, [], seconds=70)
    assert party.moves[-1]["do"] == "redeal"
    assert party.table.position.lives == (1, 1)
    second.tap("resume")
    assert second.phase == "countdown"


def test_with_no_person_connected_the_table_pauses():
    party = Party(["", "quick", "quick"])
    (person,) = party.start()
    party.join(screen=True)
    party.wait(2)
    person.line.disconnect()
    moves = len(party.table.hand.moves)
    party.wait(120)
    assert (party.table.phase, len(party.table.hand.moves)) == (Phase.PAUSED, moves)
    again = party.join(0)
    party.wait(3)
    assert (again.phase, again.slots) == ("passing", person.slots)


def test_a_client_that_stops_reading_is_dropped_even_if_it_guesses_answers():
    party = Party(2)
    first, deaf = party.start()
    deaf.reading = False
    for _second in range(8):
        deaf.tap("pong", say="00000000")
        party.wait(1)
    assert (first.closed, deaf.closed) == (None, Close.RETRY)


def test_when_the_host_leaves_someone_who_is_there_gets_the_controls():
    party = Party(3)
    host, absent, present = party.start()
    host.line.disconnect()
    absent.line.disconnect()
    party.wait(14)
    assert not present.is_host
    party.wait(1.5)
    assert (party.hosts, present.is_host) == ([2], True)
    present.tap("pause")
    assert present.phase == "paused"


def test_a_host_at_a_big_screen_is_there():
    party = Party(2, host_id=7)
    party.join(screen=True, player_id=7)
    party.start()
    party.wait(30)
    assert party.hosts == []


@pytest.mark.parametrize("seats", [["", "", ""], ["gentle", "gentle", ""]])
def test_the_game_starts_when_the_only_one_who_was_not_ready_leaves(seats):
    party = Party(seats)
    *ready, last = [party.join(seat) for seat, bot in enumerate(seats) if not bot]
    for device in ready:
        device.tap("ready")
    last.tap("leave")
    party.wait(RESULT_SECONDS)
    assert party.table.phase is Phase.COUNTDOWN


def test_too_many_tabs_displace_only_that_players_oldest():
    party = Party(2)
    first, other = party.start()
    tabs = [party.join(0) for _tab in range(4)]
    assert [each.closed for each in (first, other, *tabs)] == [Close.CROWDED, *[None] * 5]


@pytest.mark.parametrize("bots", [2, 5, 11])
def test_bots_finish_a_game_by_themselves_and_are_labelled(bots):
    party = Party(["", *(list(SPEEDS) * 4)[:bots]], seed=f"bots-{bots}")
    (person,) = party.start()
    person.tap("leave")
    party.play_until(Phase.OVER, [], pace=5, seconds=20000)
    assert RULES.play(party.first, party.moves).over
    assert not [
        m for m in party.moves if m["do"] in ("redeal", "timeout") or m.get("why") == "cheat"
    ]
    assert person.saw("<span>Bot</span>")


def test_the_three_speeds_differ_and_vary():
    seen = view(start("x", 2, 1), 0)
    bots = [Bot(speed, Random(1)) for speed in SPEEDS.values()]
    for measure in (Bot.reaction_ms, lambda bot: bot.pause(seen)):
        samples = [[measure(bot) for _sample in range(50)] for bot in bots]
        gentle, steady, quick = map(median, samples)
        assert gentle > steady > quick
        assert len(set(samples[0])) > 10


def test_a_bot_slips_now_and_then():
    seen = replace(view(start("x", 2, 1), 0), hand=("1", "2", "3", "santa"))
    bot = Bot(SPEEDS["gentle"], Random(1))
    moves = [bot.choose(seen, may_grab_early=False) for _move in range(500)]
    assert 400 < moves.count(Pass(0, "santa", "Ho ho ho!")) < 500


def test_a_bot_gives_up_on_a_number_that_is_not_coming():
    seen = replace(view(start("x", 2, 1), 0), hand=("2", "7", "7", "7"))
    bot = Bot(Speed(1, 500, slips=0), Random(1))
    cards = [bot.choose(seen, may_grab_early=False).card for _move in range(32)]
    assert cards[:10] == ["2"] * 10
    assert "7" in cards


@pytest.mark.parametrize("pace", [1, 2, 4])
def test_the_guided_game_teaches_each_thing_in_under_three_minutes(pace):
    party = Party(["", "gentle", "gentle"], seed=SEED, guided=True)
    (learner,) = party.start()
    assert learner.tip == "guide-picture"
    party.play_until(Phase.OVER, [learner], pace, seconds=150)
    grabs = [[move["seat"] for move in hand.moves if move["do"] == "grab"] for hand in party.hands]
    assert grabs == [[1, 0], [0]]  # first they race, and then they make the four
    assert RULES.play(party.first, party.moves).places[0] == 1


def test_a_learner_who_stops_keeps_the_hand_that_teaches():
    party = Party(["", "gentle", "gentle"], seed=SEED, guided=True)
    (learner,) = party.start()
    party.wait(600)
    assert (learner.phase, party.moves) == ("paused", [])
    learner.tap("resume")
    party.wait(3)
    assert (learner.deal, learner.tip) == (1, "guide-picture")


def test_bots_hurry_once_every_person_is_out():
    party = Party(["", "gentle", "gentle"])
    (person,) = party.start()
    person.tap("leave")
    party.wait(8 + SPEEDS["gentle"].pass_seconds * 2)
    assert party.table.hand.turns[party.table.position.dealer] >= 4
    assert person.saw("Only bots are left")


def test_the_controls_stay_where_they_are_while_the_last_result_shows():
    party = Party(2)
    host, other = party.start()
    host.line.disconnect()
    party.wait(13)
    other.tap("leave")
    party.wait(RESULT_SECONDS)
    assert (party.hosts, other.closed) == ([], Close.RELOAD)
