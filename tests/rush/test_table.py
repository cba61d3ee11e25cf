"""A table's phases, passing, coal, and who may do what."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.rules.rush import RULES
from games.rush.live.interface import Phase
from games.rush.live.taps import ACTIONS
from games.rush.live.wire import Close
from harness.rush_table import Party

ODD = ["1 2 3 4", "5 6 7 8", "9 10 11 12"]


def playing(first="1 2 3 4", **options):
    party = Party(3, hands=[first, *ODD[1:]], **options)
    return party, party.start()


def test_ready_check_then_three_two_one():
    party = Party(["", "", "quick"])
    host, other = party.join(0), party.join(1)
    other.tap("ready")
    other.tap("start")
    party.wait(10)
    assert (host.phase, host.slots) == ("ready", [None] * 4)
    host.tap("ready")
    for count in (3, 2, 1):
        assert other.saw(f'data-count="{count}"')
        host.pass_card(0)
        host.grab()
        party.wait(1)
    assert (host.phase, host.turn, host.tip) == ("passing", 0, "pass")


@pytest.mark.parametrize(("tap", "seconds"), [("start", 0), ("ready", 60)])
def test_someone_who_is_never_ready_does_not_hold_the_table(tap, seconds):
    party = Party(2)
    party.join(0).tap(tap)
    party.wait(seconds)
    assert party.table.phase is Phase.COUNTDOWN


@pytest.mark.parametrize(("seats", "lives"), [(2, 3), (4, 1), (12, 1)])
def test_a_whole_game_needs_no_button_between_hands_and_replays(seats, lives):
    party = Party(seats, lives)
    devices = party.start()
    party.play_until(Phase.OVER, devices)
    assert RULES.play(party.first, party.moves).places == party.table.position.places is not None
    assert {device.closed for device in devices} == {Close.RELOAD}
    for hand in party.hands:
        times = [move["t"] for move in hand.moves]
        assert times == sorted(times)


def test_cards_keep_their_places_and_the_next_fills_the_gap():
    party, (dealer, second, _) = playing()
    second.pass_card(1)
    assert second.slots == ["5", None, "7", "8"]
    dealer.pass_card(0)
    assert second.slots == ["5", "1", "7", "8"]
    assert dealer.slots == [party.first.draw[0], "2", "3", "4"]


def test_a_pass_sent_twice_or_from_a_stale_tab_passes_one_card():
    party, (dealer, *_) = playing()
    tablet = party.join(0)
    fields = dealer.passing(0)
    message = dealer.message("pass", **fields)
    dealer.line.receive(message)
    dealer.line.receive(message)
    dealer.tap("pass", **fields)
    tablet.tap("pass", **fields)
    assert len(party.table.hand.moves) == 1
    assert 'id="turn"' in tablet.frames[-1]  # which puts its hidden card back
    assert dealer.closed is tablet.closed is None


def test_two_devices_both_hold_the_seat_and_stay_current():
    party, (phone, *_) = playing()
    tablet = party.join(0)
    phone.pass_card(0)
    tablet.pass_card(1)
    assert (phone.turn, phone.slots) == (2, tablet.slots)


def test_the_wrong_words_cost_a_second():
    party, (dealer, second, _) = playing("1 2 3 santa", quiz=True)
    dealer.pass_card(3, say="scrooge")
    party.wait(0.9)
    dealer.pass_card(3)
    assert (dealer.tip, dealer.turn) == ("words", 0)
    party.wait(0.1)
    dealer.pass_card(3)
    party.wait(0.25)
    assert party.table.hand.moves[0]["say"] == "Ho ho ho!"
    assert second.saw("data-aloud><bdi>Ho ho ho!")


def test_a_big_screen_alone_speaks():
    party, devices = playing("1 2 3 santa")
    screen = party.join(screen=True)
    devices[0].pass_card(3)
    party.wait(0.25)
    assert screen.saw("data-aloud")
    assert all(each.saw("Ho ho ho!") and not each.saw("data-aloud") for each in devices)


def test_a_typed_song_stays_text_and_a_blank_one_passes_nothing():
    party, (dealer, second, _) = playing("1 2 3 sing", quiz=True)
    dealer.pass_card(3, say=" \u2800\ud800")
    assert dealer.turn == 0
    dealer.pass_card(3, say="<b>Noël</b>")
    party.wait(0.25)
    assert second.saw("&lt;b&gt;Noël&lt;/b&gt;")


@pytest.mark.parametrize(("card", "words"), [("santa", "Ho ho ho!"), ("sing", "Jingle Bells")])
def test_one_tap_passes_a_picture_card_and_every_phone_shows_and_says_its_words(card, words):
    party, devices = playing(f"1 2 3 {card}")
    devices[0].pass_card(3, say="")
    assert devices[0].turn == 1
    assert devices[0].saw('data-cue="shout" data-seat="0" data-aloud')
    party.wait(0.25)
    assert party.table.hand.moves[0]["say"] == words
    assert all(each.saw("data-aloud") and each.saw(f"<bdi>{words}") for each in devices)


def test_in_one_room_the_words_are_shown_to_shout():
    party, (dealer, second, _) = playing("1 2 3 scrooge", same_room=True)
    dealer.pass_card(3, say="")
    party.wait(0.25)
    assert dealer.saw('data-cue="shout"')
    assert second.saw("Bah, humbug!")
    assert not second.saw("data-aloud")


def test_an_early_grab_freezes_for_two_seconds_in_which_taps_are_ignored():
    party, (dealer, *_) = playing()
    dealer.grab()
    party.wait(1.9)
    dealer.grab()
    dealer.pass_card(0)
    assert (dealer.tip, dealer.turn, party.table.coal.lumps[0]) == ("coal", 0, 1)
    party.wait(0.1)
    dealer.pass_card(0)
    assert dealer.turn == 1


def test_a_rush_ends_a_freeze_and_the_coal_costs_300_ms_once():
    party, (first, hasty, other) = playing("7 7 7 7", lives=2)
    hasty.grab()
    first.grab()
    party.wait(0.3)
    hasty.grab(ms=300)
    party.wait(0.2)
    other.grab(ms=500)
    assert party.moves[-1]["race"] == [{"seat": 2, "ms": 500}, {"seat": 1, "ms": 600}]
    assert not party.table.coal.owed_ms


@pytest.mark.parametrize(("strict", "grabs"), [(False, 3), (True, 1)])
def test_cheating(strict, grabs):
    party, (_, hasty, _) = playing(lives=5, strict=strict)
    for grab in range(grabs):
        assert party.moves == []
        assert hasty.saw("and you are out") == (grab == grabs - 1), "warned before the last"
        hasty.grab()
        party.wait(2)
    assert party.moves[-1].items() >= {"do": "out", "seat": 1, "why": "cheat"}.items()
    assert hasty.saw("naughty list")


def test_a_grab_tapped_offline_counts_in_no_later_hand_and_earns_no_coal():
    party, (first, second, third) = playing("7 7 7 7", lives=2)
    third.reading = False
    party.wait(4.5)
    third.grab()  # held up on the way, and it arrives before the answer to a ping
    third.line.disconnect()
    again = type(third)(party, third.line.watcher.who)
    again.grab()  # sent the moment that the socket opens
    old_deal = again.deal
    first.grab()
    second.grab(ms=100)
    party.play_until(Phase.PASSING, [])
    again.grab(deal=old_deal)
    assert not party.table.coal.owed_ms
    assert (again.deal, again.tip) == (old_deal + 1, "pass")


def test_only_the_host_pauses_and_the_hand_goes_on_as_it_was():
    party, (host, other, _) = playing()
    other.tap("pause")
    assert other.phase == "passing"
    host.pass_card(0)
    before = list(host.slots)
    host.tap("pause")
    other.pass_card(0)
    other.tap("resume")
    party.wait(600)
    assert other.phase == "paused"
    host.tap("resume")
    party.wait(3)
    assert (host.phase, host.slots, host.tip) == ("passing", before, "pass")
    host.pass_card(0)
    assert [move["t"] for move in party.table.hand.moves] == [0, 0]


def test_only_the_host_puts_out_a_scrooge_and_may_do_so_from_a_big_screen():
    party, (_, other, _) = playing(host_id=7)
    screen = party.join(screen=True, player_id=7)
    other.tap("scrooge", seat=2)
    assert party.moves == []
    screen.tap("scrooge", seat=2)
    assert (party.moves[-1]["why"], party.hands[0].put_out_by) == ("scrooge", 7)


def test_those_who_are_out_cheer_and_hurry_the_slowest():
    party = Party(4)
    *others, out = party.start()
    out.tap("cheer", say="bravo")
    out.tap("leave")
    party.play_until(Phase.PASSING, [])
    assert not others[0].saw("Bravo!")
    party.wait(1)
    for device in others:
        if device.can_pass and device is not others[2]:
            device.pass_card()
    out.tap("cheer", say="hurry")
    out.tap("cheer", say="ooh")
    party.wait(0.25)
    assert others[0].saw("Hurry up, <bdi>Poki</bdi>!")
    assert not others[0].saw("Ooh!")


def test_a_spectator_changes_nothing():
    party, _ = playing("7 7 7 7")
    spectator = party.join(player_id=55)
    for action in ACTIONS:
        spectator.tap(action, deal=1, turn=0, slot=0, seat=1, say="bravo")
    assert (party.table.phase, party.table.hand.moves) == (Phase.PASSING, [])


VALUES = st.integers(-2, 13) | st.sampled_from([10**40, None, 1.5, True, [], "", "santa", "hurry"])
FIELDS = st.dictionaries(st.sampled_from(["deal", "turn", "slot", "seat", "ms", "say"]), VALUES)
STEPS = st.tuples(st.integers(0, 3), st.sampled_from(list(ACTIONS)), FIELDS, st.floats(0, 6))


@settings(max_examples=60, deadline=None, derandomize=True, database=None)
@given(st.lists(STEPS, max_size=30))
def test_no_messages_break_a_table_or_its_record(steps):
    party = Party(4, lives=2, hands=["7 7 7 7", "1 2 sing santa"])
    devices = party.start()
    for seat, action, fields, seconds in steps:
        if devices[seat].closed:
            devices[seat] = party.join(seat)
        device = devices[seat]
        message = {"n": next(device.numbers), "do": action, "deal": device.deal, "slot": 2}
        device.line.receive(json.dumps({**message, "turn": device.turn, **fields}))
        party.wait(seconds)
    party.wait(0)
    assert RULES.play(party.first, party.moves) == party.table.position
