"""No frame holds a card that its viewer may not see."""

import re
from dataclasses import replace

import pytest

from games.rules.rush import NUMBERS
from games.rush.live import drawing
from harness.rush_table import Party

PING = re.compile(r'data-ping="\w+"')
RENUMBERED = dict(zip(NUMBERS, (*NUMBERS[1:], NUMBERS[0]), strict=True))


def frames_with(renumber):
    """What each viewer is sent while all but seat 1 pass, if the others' numbers are changed."""
    party = Party(5, seed="secrets")

    def changed(cards):
        return tuple(renumber.get(card, card) for card in cards)

    hands = [cards if n == 1 else changed(cards) for n, cards in enumerate(party.first.hands)]
    party.table.position = replace(party.first, hands=tuple(hands), draw=changed(party.first.draw))
    viewers = {"spectator": party.join(), "screen": party.join(screen=True, player_id=100)}
    devices = party.start()
    for turn in range(6):
        for device in devices:
            if device is not devices[1] and device.can_pass:
                device.pass_card(turn % 4)
        party.wait(0.3)
    devices[0].tap("pause")
    viewers |= {"player": devices[1], "latecomer": party.join(), "dealer": devices[0]}
    return {name: PING.sub("", "".join(each.frames)) for name, each in viewers.items()}


def who_can_tell():
    one, other = frames_with({}), frames_with(RENUMBERED)
    return {name for name in one if one[name] != other[name]}


def test_changing_the_numbers_that_a_viewer_may_not_see_changes_nothing_for_them():
    assert who_can_tell() == {"dealer"}


def test_that_check_finds_a_leak(monkeypatch):
    honest = drawing.seat_view

    def leaky(position, seat):
        return replace(honest(position, seat), pile=position.piles[seat])

    monkeypatch.setattr(drawing, "seat_view", leaky)
    assert who_can_tell() == {"dealer", "player", "spectator", "screen", "latecomer"}


@pytest.mark.parametrize("seats", [3, 6])
def test_through_a_whole_game_each_number_in_a_frame_is_in_that_players_hand(seats):
    party, checked = Party(seats, seed="whole"), []
    everyone = [*party.start(), party.join(), party.join(screen=True)]
    for device in everyone:

        def send(frame, device=device, deliver=device.send):
            seat, hand = device.line.watcher.who.seat, party.table.hand
            allowed = hand.position.hands[seat] if hand and seat is not None else ()
            for number in re.findall(r'(?:data-card="|card-n)(\d+)', frame):
                assert number in allowed
                checked.append(number)
            deliver(frame)

        device.send = send
    party.play_until(drawing.Phase.OVER, everyone[:seats])
    assert len(checked) > 100


def test_players_at_one_table_each_read_their_own_language():
    party = Party(2, head_starts={0: 500})
    english, german = party.join(0), party.join(1, language="de")
    assert english.saw("0.50")
    assert german.saw("0,50")
