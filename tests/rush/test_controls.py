"""Who has the host's controls at a live table, and what a player who is out is told."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.rush.live.interface import Phase
from games.rush.live.table import HOST_PATIENCE
from harness.rush_table import Party

FOUR = ["7 7 7 7", "1 2 3 4", "1 2 3 4", "1 2 3 4"]
TELLY = 7


def test_a_host_who_pauses_and_leaves_with_the_page_open_gives_up_the_controls_at_once():
    party = Party(3)
    host, heir, _ = party.start()
    host.tap("pause")
    host.tap("leave")
    party.wait(0.5)
    assert (host.is_host, heir.is_host, party.hosts) == (False, True, [1])
    party.wait(5)
    heir.tap("resume")
    assert party.table.phase is Phase.COUNTDOWN


def test_a_scrooge_has_the_controls_only_if_nobody_else_is_there():
    party = Party(4)
    host, scrooge, other, absent = party.start()
    host.tap("scrooge", seat=1)
    host.tap("pause")
    for device in (host, absent):
        device.line.disconnect()
    party.wait(16)
    assert (scrooge.is_host, other.is_host) == (False, True)
    other.line.disconnect()
    party.wait(16)
    assert scrooge.is_host


STEPS = st.tuples(
    st.sampled_from(["join", "drop", "leave", "pause", "resume", "scrooge", "grab"]),
    st.integers(0, 5),
    st.sampled_from([0, 1, 6, 16]),
)


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.sampled_from([100, TELLY]), st.lists(STEPS, max_size=14))
def test_a_table_with_a_connected_player_has_someone_connected_at_the_controls(host_id, steps):
    party = Party(5, lives=2, host_id=host_id, strict=True)
    party.table.screen_host_id = TELLY if host_id == TELLY else None
    devices = dict(enumerate(party.start()))
    for action, who, seconds in steps:
        if action == "join" and who not in devices:
            devices[who] = party.join(who) if who < 5 else party.join(screen=True, player_id=TELLY)
        elif action == "drop" and who in devices:
            devices.pop(who).line.disconnect()
        elif action not in ("join", "drop") and who in devices:
            devices[who].tap(action, seat=(who + 1) % 5, deal=devices[who].deal)
        party.wait(seconds)
    party.wait(HOST_PATIENCE + 1)
    players = devices.keys() - {5}
    if players and not party.table.position.over:
        (host,) = (who for who, device in devices.items() if device.is_host)
        stayed = {seat for seat in players if party.table.why_out(seat) != "left"}
        assert host == 5 or host in (stayed or players)


@pytest.mark.parametrize(
    ("how", "words"),
    [
        ("race", "You were the slowest to grab a token."),
        ("timeout", "You did not grab a token in time."),
        ("cheat", "You grabbed too early, which is cheating."),
        ("scrooge", "The host put you out as a Scrooge."),
        ("left", "You left the game."),
    ],
)
def test_a_player_who_is_out_can_still_read_why(how, words):
    party = Party(4, hands=FOUR, strict=True)
    host, one, two, loser = party.start()
    if how in ("race", "timeout"):
        host.grab()
        for device in (one, two) if how == "race" else (one,):
            party.wait(0.1)
            device.grab(ms=200)
        two.tap("here")
    elif how == "scrooge":
        host.tap("scrooge", seat=3)
    else:
        loser.tap("grab" if how == "cheat" else "leave", deal=loser.deal)
    party.wait(15)
    assert party.table.phase is Phase.PASSING
    assert party.join(3).saw(words)
    assert not one.saw(words)


@pytest.mark.parametrize(("cards", "by_elf"), [("1 2 3 sing", False), ("1 2 3 4", True)])
def test_the_elf_waits_for_someone_who_is_typing_a_song(cards, by_elf):
    party = Party(2, hands=[cards])
    singer, _ = party.start()
    for _second in range(6):
        party.wait(1)
        singer.tap("typing")
    party.wait(7)
    assert bool(singer.turn) == by_elf
    party.wait(3)
    assert singer.turn
