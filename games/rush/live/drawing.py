"""Rendering the table for one viewer. Only `own_cards` shows number cards: the viewer's own."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from games.bots.rush import CAROLS, spare_card
from games.rules.rush import SING, SPECIALS, Pass, Score, SeatView, is_four, seat_view
from games.rules.rush.cards import FULL_HAND
from games.rules.rush.score import gains_of
from games.rush.live.endings import FINISHED, Ending
from games.rush.live.fragments import Fragment, common_fragment, fragment
from games.rush.live.hand import Hand
from games.rush.live.interface import Hold, Phase
from games.rush.live.race import Race
from games.rush.live.state import TableState
from games.rush.live.wire import Viewer
from games.tables.sitters import Sitter

NO_CARDS = SeatView(0, 0, (), ())
EMPTY_SLOTS: list[str | None] = [None] * FULL_HAND
HOLE = "<slot></slot>"


class PublicCards:
    """The cards as everyone sees them."""

    def __init__(self) -> None:
        self.hand: Hand | None = None
        self.seats: dict[int, SeatView] = {}
        self.stock = (0, 0)
        self.drawn: dict[tuple[int, str], Fragment] = {}

    def lay(self, hand: Hand | None) -> None:
        if hand is self.hand:
            return
        self.hand, self.seats, self.stock, self.drawn = hand, {}, (0, 0), {}
        if hand:
            self.move(hand, *range(len(hand.slots)))

    def move(self, hand: Hand, *seats: int) -> None:
        for seat in seats:
            self.seats[seat] = seat_view(hand.position, seat)
        self.stock = len(hand.position.draw), len(hand.position.discard)
        self.drawn = {key: drawn for key, drawn in self.drawn.items() if key[0] not in seats}

    def fragments(self, seats: Iterable[int], language: str) -> list[Fragment]:
        draw, discard = self.stock
        fragments = [
            ("draw", common_fragment("stock", language, name="draw", count=draw)),
            ("discard", common_fragment("stock", language, name="discard", count=discard)),
        ]
        for seat in seats:
            if (seat, language) not in self.drawn:
                self.drawn[seat, language] = self._draw(seat, language)
            fragments.append(self.drawn[seat, language])
        return fragments

    def _draw(self, seat: int, language: str) -> Fragment:
        view = self.seats.get(seat, NO_CARDS)
        held = (None,) * (view.hand_size - len(view.specials)) + view.specials
        shell = common_fragment("cards", language, seat=seat, waiting=len(view.pile))
        before, between, after = shell.split(HOLE)
        html = (
            before
            + _small_cards(held, language)
            + between
            + _small_cards(view.pile, language)
            + after
        )
        return f"cards-{seat}", html


@lru_cache(maxsize=4096)
def _small_cards(cards: tuple[str | None, ...], language: str) -> str:
    return "".join([common_fragment("small_card", language, card=card) for card in cards])


def everything(table: TableState, who: Viewer) -> list[Fragment]:
    language, is_host = who.language, who.player_id == table.host_id
    is_out = who.seat is not None and not table.position.lives[who.seat]
    state = common_fragment(
        "state",
        language,
        phase=table.phase,
        deal=table.shown_deal,
        playing=who.seat is not None and not is_out,
        is_out=is_out,
        is_host=is_host,
        has_token=who.seat in _token_holders(table),
    )
    fragments = [
        ("state", state),
        ("stage", _stage(table, who)),
        ("tokens", _tokens(table, language)),
    ]
    fragments += [_seat(table, sitter, who) for sitter in table.sitters]
    people = [table.sitters[seat] for seat in table.position.playing if is_host]
    suspects = tuple(each for each in people if each.player_id not in (None, table.host_id))
    fragments.append(("scrooges", fragment("scrooges", language, sitters=suspects)))
    if who.seat is None:
        return fragments
    why_out = common_fragment("why_out", language, why=table.outs.get(who.seat, ""))
    return [*fragments, ("why-out", why_out), *own_cards(table, who)]


def own_cards(table: TableState, who: Viewer) -> list[Fragment]:
    seat, language, hand = who.seat, who.language, table.hand
    assert seat is not None
    slots = (hand and hand.slots[seat]) or EMPTY_SLOTS
    fragments = [_slot(slot, card, language) for slot, card in enumerate(slots)]
    cards = hand.position.hands[seat] if hand and table.phase is Phase.PASSING else ()
    hint = None
    if not cards:
        tip = ""
    elif seat in table.coal.frozen:
        tip = table.coal.frozen[seat]
    elif is_four(cards):
        tip = "four"
    elif seat in table.elves:
        tip = "elf"
    elif len(cards) < FULL_HAND:
        tip = "wait"
    elif table.setup.guided or table.setup.practice:
        spare = spare_card(cards)
        say = "guide-say" if table.setup.quiz else "guide-picture"
        tip, hint = say if spare in SPECIALS else "guide-pass", slots.index(spare)
    else:
        tip = "pass"
    fragments.append(("tip", common_fragment("tip", language, tip=tip, hint=hint)))
    fragments.append(
        ("turn", common_fragment("turn", language, turn=hand.turns[seat] if hand else 0))
    )
    return fragments


@lru_cache(maxsize=1024)
def _slot(slot: int, card: str | None, language: str) -> Fragment:
    return f"slot-{slot}", common_fragment("slot", language, slot=slot, card=card)


def flight(hand: Hand, move: Pass, left: int, language: str) -> str:
    to = "discard" if left == hand.position.dealer else f"cards-{left}"
    face = move.card if move.card in SPECIALS else None
    return common_fragment("flight", language, seat=move.seat, to=to, card=face)


def saying(move: Pass, language: str, aloud: bool, shout: bool) -> str:
    typed = move.card == SING and move.say not in CAROLS
    return (fragment if typed else common_fragment)(
        "saying",
        language,
        seat=move.seat,
        words=move.say,
        typed=typed,
        sung=move.card == SING,
        aloud=aloud,
        shout=shout,
    )


def _token_holders(table: TableState) -> set[int]:
    race, ending = table.race, table.ending
    if race and table.phase is Phase.RACE:
        return {race.first, *race.reactions}
    if race and ending and table.phase is Phase.RESULT:
        return {race.first, *race.reactions} - {ending.loser}
    return set()


def _tokens(table: TableState, language: str) -> str:
    ended = table.phase is Phase.RESULT
    left = 0 if ended else max(0, len(table.position.playing) - 1 - len(_token_holders(table)))
    return common_fragment("tokens", language, tokens=range(left))


def _seat(table: TableState, sitter: Sitter, who: Viewer) -> Fragment:
    seat, position = sitter.number, table.position
    html = fragment(
        "seat",
        who.language,
        sitter=sitter,
        lives=position.lives[seat],
        points=position.score.points[seat] if position.score else None,
        dealer=seat == position.dealer and table.hand is not None,
        ready=table.phase is Phase.READY and seat in table.ready,
        away=not sitter.bot and seat not in table.connected,
        elf=seat in table.elves,
        lumps=range(table.coal.lumps[seat]),
        token=seat in _token_holders(table),
    )
    return f"seat-{seat}", html


def _stage(table: TableState, who: Viewer) -> str:
    phase, language, guided = table.phase, who.language, table.setup.guided
    is_host, ending = who.player_id == table.host_id, table.ending
    playing, score = who.seat in table.position.playing, table.position.score
    progress = {"hand": score.finished + 1, "hands": score.hands} if score else {}
    if phase is Phase.READY:
        waiting = len(set(table.position.playing) - table.ready)
        asked = playing and who.seat not in table.ready
        rules = {"guided": guided, "strict": table.setup.strict, "for_points": bool(score)}
        return fragment("ready", language, waiting=waiting, asked=asked, host=is_host, **rules)
    if phase is Phase.COUNTDOWN:
        again = ending is not None and ending.why == "redeal"
        return common_fragment("countdown", language, count=table.count, again=again, **progress)
    if phase is Phase.RACE and table.race:
        first = table.sitters[table.race.first]
        racing = who.seat in table.race.missing
        return fragment("race", language, first=first, racing=racing)
    if phase is Phase.RESULT and ending and score and ending.why in FINISHED:
        return _scored(table, ending, score, who)
    if phase is Phase.RESULT and ending:
        return _result(table, ending, who)
    if phase is Phase.PAUSED:
        may_resume = bool(table.held) and (is_host or (table.held == Hold.IDLE and playing))
        pause = {"held": table.held, "in_party": table.setup.in_party}
        return common_fragment("paused", language, **pause, may_resume=may_resume)
    watched = {} if playing else progress  # a player's phone needs the room for its tip
    return common_fragment("passing", language, only_bots=table.only_bots_left, **watched)


class ResultRow(NamedTuple):
    sitter: Sitter
    ms: int | None
    coal_ms: int
    gain: int = 0  # points


def _racers(table: TableState, race: Race, order: Iterable[int]) -> list[ResultRow]:
    sitters = table.sitters
    return [
        ResultRow(sitters[s], race.time_of(s), race.handicaps[s] + sitters[s].head_start_ms)
        for s in order
    ]


def _scored(table: TableState, ending: Ending, score: Score, who: Viewer) -> str:
    """The result of a finished hand in a game for points."""
    assert ending.race
    first, gains = table.sitters[ending.race.first], gains_of(score.last_tokens)
    rows = [ResultRow(first, None, 0), *_racers(table, ending.race, ending.order)]
    return fragment(
        "scored",
        who.language,
        gain=gains.get(who.seat, 0) if who.seat in table.position.playing else None,
        why=ending.why,
        first=first,
        rows=tuple(row._replace(gain=gains.get(row.sitter.number, 0)) for row in rows),
        hand=score.finished,
        hands=score.hands,
    )


def _result(table: TableState, ending: Ending, who: Viewer) -> str:
    race, sitters = ending.race, table.sitters
    rows = _racers(table, race, ending.order) if race and len(race.handicaps) > 1 else []
    margin = None
    if ending.why == "race" and rows and rows[-1].ms is not None and rows[-2].ms is not None:
        margin = max(0, rows[-1].ms - rows[-2].ms)
    return fragment(
        "result",
        who.language,
        i_lost=who.seat is not None and who.seat == ending.loser,
        why=ending.why,
        first=race and sitters[race.first],
        loser=None if ending.loser is None else sitters[ending.loser],
        lives=0 if ending.loser is None else table.position.lives[ending.loser],
        rows=tuple(rows),
        longest=max((row.ms or 0 for row in rows), default=0) or 1,
        margin=margin,
    )
