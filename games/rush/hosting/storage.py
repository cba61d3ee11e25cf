"""Loading a table from the database, and storing its finished hands."""

from collections import Counter
from dataclasses import dataclass

from django.db import transaction
from django.db.models import prefetch_related_objects

from games.bots.rush import UNKNOWN_MS
from games.rules.rush import Redeal
from games.rush import matching, screen_host
from games.rush.forms import has_quiz
from games.rush.guided import is_guided
from games.rush.hosting import leases
from games.rush.hosting.leases import Claim
from games.rush.live.interface import FinishedHand, Hold, Roster, Setup
from games.rush.log import outs_of
from games.rush.models import Lease
from games.rush.signals import hand_stored, late_grab_stored
from games.standings.results import finish_game
from games.tables import store
from games.tables.models import Game, Seat, Status
from games.tables.sitters import Sitter

NO_HOST = 0  # no player has this id


@dataclass(frozen=True)
class Opened:
    claim: Claim
    setup: Setup
    move_count: int
    revision: int


@transaction.atomic
def open_table(game_id: int, owner: str, alone: bool) -> Opened | str | None:
    """Claim and load a table. Returns the owner's name if another process has it, or None if the
    game is not in play.

    `alone` means that the site has one process, so any lease is from before a restart and is taken
    without waiting for it to expire.
    """
    game = store.lock(game_id)
    if game.status != Status.PLAYING:
        return None
    if not alone and (other := leases.holder(game_id)) not in (None, owner):
        return other
    lease = leases.take(game, owner)
    held = Hold.HOST if game.settings.get("paused") else Hold.NONE
    if game.run_from and lease.held != held:  # only the party's pause outlasts a change of owner
        lease.held = held
        lease.save(update_fields=["held"])
    if lease.begun:
        store.store_moves(game, game.move_count, [{**Redeal().as_record(), "t": 0}])
    prefetch_related_objects([game], "seats")
    setup = Setup(
        position=store.position_of(game),
        roster=_roster(game),
        begun=lease.begun,
        strict=bool(game.settings.get("strict")),
        same_room=bool(game.settings.get("same_room")),
        quiz=has_quiz(game.settings),
        guided=is_guided(game),
        rules=game.rules,
        held=Hold(lease.held),
        outs=outs_of(game),
        in_party=bool(game.run_from),
        practice=game.is_practice,
        matched_ms=game.settings.get(matching.SETTING, UNKNOWN_MS),
    )
    return Opened(Claim(game_id, lease.epoch), setup, game.move_count, game.revision)


def roster_of(game_id: int) -> Roster:
    return _roster(Game.objects.get(pk=game_id))


def _roster(game: Game) -> Roster:
    sitters = (
        Sitter(n, s.name, s.avatar, s.bot, s.player_id, s.head_start_ms, left=bool(s.conduct))
        for n, s in enumerate(game.seats.all())
    )
    if game.run_from:
        return Roster(tuple(sitters), NO_HOST, paused=bool(game.settings.get("paused")))
    return Roster(tuple(sitters), game.host_id, screen_host.id_of(game))


@transaction.atomic
def begin(claim: Claim) -> None:
    leases.lock(claim)
    Lease.objects.filter(pk=claim.game_id).update(begun=True)


@transaction.atomic
def hold(claim: Claim, why: Hold) -> None:
    leases.lock(claim)
    Lease.objects.filter(pk=claim.game_id).update(held=why)


@transaction.atomic
def hand_over(claim: Claim, seat: int) -> None:
    game = leases.lock(claim)
    screen_host.hand_over(game, game.seats.get(number=seat))


@transaction.atomic
def hand_back(claim: Claim) -> None:
    screen_host.hand_back(leases.lock(claim))


@transaction.atomic
def store_hand(claim: Claim, seen: int, hand: FinishedHand) -> None:
    game = leases.lock(claim)
    store.store_moves(game, seen, hand.moves)
    passes = [move for move in hand.moves if move["do"] == "pass"]
    turns = Counter(move["seat"] for move in passes)
    by_elf = Counter(move["seat"] for move in passes if move.get("stand_in"))
    last = hand.moves[-1]
    for number, seat in enumerate(game.seats.all()):
        changes: dict[str, object] = {}
        if turns[number]:
            changes["turns"] = seat.turns + turns[number]
            changes["stand_in_turns"] = seat.stand_in_turns + by_elf[number]
        if number in hand.reactions_ms:
            changes["reactions_ms"] = [*seat.reactions_ms, hand.reactions_ms[number]]
        if (score := hand.after.score) and score.points[number] != seat.points:
            changes["points"] = score.points[number]
        put_out = last["do"] == "out" and last["seat"] == number
        if put_out:
            changes["conduct"] = last["why"]
        if hand.put_out_by and (put_out or seat.player_id == hand.put_out_by):
            changes["unrated"] = True
        if changes:
            Seat.objects.filter(pk=seat.pk).update(**changes)
    hand_stored.send(Game, game=game, hand=hand)
    if places := hand.after.places:
        screen_host.settle(game)
        finish_game(game, places)  # the lease stays, or relayed sockets would miss this result


@transaction.atomic
def add_late_grab(claim: Claim, number: int, seat: int, reaction_ms: int, counted_ms: int) -> None:
    """Record the time of a loser whose grab arrived after move `number` had ended the race."""
    game = leases.lock(claim)
    move = game.moves.get(number=number)
    for racer in move.data["race"]:
        if racer["seat"] == seat:
            racer["ms"] = counted_ms
    move.save(update_fields=["data"])
    loser = game.seats.get(number=seat)
    loser.reactions_ms.append(reaction_ms)
    loser.save(update_fields=["reactions_ms"])
    late_grab_stored.send(Game, game=game, race=move.data["race"])
