"""The replay of one hand of Christmas Rush: a frame for the deal, and one for each move."""

from dataclasses import replace
from itertools import islice
from typing import Any, NamedTuple, Self

from django.http import HttpRequest

from games.core.http import number_in
from games.replays.frames import Frame, Piece, Replay, Source, piece
from games.rules.fields import Json
from games.rules.records import Record
from games.rules.rush import SING, SPECIALS, WORDS, Cards, Position, is_four, left_of
from games.rules.rush.score import gains_of
from games.rush import recorded_hands
from games.rush.recorded_hands import hands_of, race_in, time_in, timeline
from games.tables.sitters import Sitter

HIDDEN = ""  # a number card that the viewer may not see
PILE_SHOWN = 4  # the next cards to be picked up


class Racer(NamedTuple):
    sitter: Sitter
    ms: int | None
    gain: int = 0  # points


class RushReplay(Replay):
    template = "rush/replay/page.html"
    batch_size = 400
    most_moves = 50_000

    def __init__(self, source: Source, hand: int = 1) -> None:
        super().__init__(source)
        self.hands = hands_of(source.record)
        self.number = min(max(hand, 1), len(self.hands))
        self.hand = self.hands[self.number - 1]
        self.last = len(self.hand.moves)
        self.query = {"hand": self.number}

    @classmethod
    def for_request(cls, source: Source, request: HttpRequest) -> Self:
        return cls(source, number_in(request, "hand") or 0)

    @classmethod
    def check_upload(cls, record: Record) -> None:
        recorded_hands.check_length(record)

    @classmethod
    def tidy_move(cls, record: Record, move: Json) -> Json:
        return super().tidy_move(record, move) | recorded_hands.details_of(
            move, len(record.players)
        )

    def context(self, move: int) -> dict[str, Any]:
        moves = enumerate(self.hand.moves)
        return {
            "hand": self.number,
            "hands": range(1, len(self.hands) + 1),
            "race_at": next((number for number, each in moves if each["do"] == "grab"), None),
        }

    def frames(self, first: int, count: int) -> list[Frame]:
        hand, times = self.hand, timeline(self.hand.moves)
        # The move that ends a hand also deals the next, which a live table may be playing now.
        within = hand.moves[:-1] if hand.after else hand.moves
        positions = list(
            islice(self.source.record.rules.positions(hand.deal, within), first + count)
        )
        if hand.after and len(positions) == self.last:
            ending, before = hand.moves[-1], positions[-1]
            tokens = (*before.tokens, ending["seat"]) if ending["do"] == "grab" else before.tokens
            positions.append(replace(before, tokens=tokens))
        numbered = islice(enumerate(positions), first, first + count)
        return [Frame(times[number], self._pieces(number, at)) for number, at in numbered]

    def _pieces(self, number: int, position: Position) -> dict[str, Piece]:
        ended = self.hand.after if number == self.last else None
        pieces = {
            "caption": self._caption(number, position),
            "finish": self._finish(position, ended) if ended else piece("rush/replay/finish.html"),
            "middle": piece(
                "rush/replay/middle.html",
                draw=len(position.draw),
                discard=len(position.discard),
                tokens=range(len(position.playing) - 1 - len(position.tokens)),
            ),
        }
        score = (ended or position).score
        for seat, sitter in enumerate(self.source.sitters):
            shown, hand = self.source.shows(seat), position.hands[seat]
            pieces[f"seat{seat}"] = piece(
                "rush/replay/seat.html",
                sitter=sitter,
                lives=position.lives[seat],
                points=score.points[seat] if score else None,
                dealer=seat == position.dealer,
                token=seat in position.tokens,
                hand=hand if shown else _public(hand),
                four=shown and is_four(hand),
                pile=self._pile(position.piles[seat][:PILE_SHOWN]),
                waiting=len(position.piles[seat]),
            )
        return pieces

    def _pile(self, cards: Cards) -> Cards:
        """A waiting pile. Until the game ends, its numbers are hidden even from its owner."""
        return cards if self.source.face_up else _public(cards)

    def _caption(self, number: int, position: Position) -> Piece:
        sitters = self.source.sitters
        if not number:
            return piece("rush/replay/caption.html", do="deal", sitter=sitters[position.dealer])
        move = self.hand.moves[number - 1]
        if move["do"] == "pass":
            return self._passing(move, position)
        if move["do"] == "grab":
            do = "four" if len(position.tokens) == 1 else "grab"
            ms = time_in(move, "ms")
            return piece("rush/replay/caption.html", do=do, sitter=sitters[move["seat"]], ms=ms)
        return piece("rush/replay/caption.html", do="end")

    def _passing(self, move: Json, position: Position) -> Piece:
        seat, card = move["seat"], move["card"]
        left = left_of(seat, position.lives)
        return piece(
            "rush/replay/caption.html",
            do="pass",
            sitter=self.source.sitters[seat],
            card=card if self.source.shows(seat) or card in SPECIALS else HIDDEN,
            to="discard" if left == position.dealer else f"seat-{left}",
            words=WORDS.get(card),
            song=move["say"] if card == SING else "",
            by_elf=move.get("stand_in") is True,
        )

    def _finish(self, position: Position, after: Position) -> Piece:
        sitters, move, loser = self.source.sitters, self.hand.moves[-1], self.hand.loser
        # The player who made four of a kind does not race, and with two players nobody does.
        listed = race_in(move, len(sitters)) if len(position.playing) > 2 else []
        race = [each for each in listed if each.seat not in position.tokens[:1]]
        times = [each.ms for each in race if each.ms is not None]
        photo = move["do"] == "grab" and len(times) == len(race) > 1
        score = after.score if self.hand.is_scored else None
        rows = tuple(Racer(sitters[each.seat], each.ms) for each in race)
        return piece(
            "rush/replay/finish.html",
            why=recorded_hands.why_ended(move),
            loser=None if loser is None else sitters[loser],
            lives=0 if loser is None else after.lives[loser],
            first=sitters[position.tokens[0]] if position.tokens else None,
            rows=self._scored_rows(dict(race)) if score else rows,
            longest=max([1, *times]),
            margin=abs(times[-1] - times[-2]) if photo else None,
            hand=score and score.finished,
            hands=score and score.hands,
            winner=sitters[after.places.index(1)] if after.places else None,
            next_hand=self.number + 1 if self.number < len(self.hands) else None,
        )

    def _scored_rows(self, times: dict[int, int | None]) -> tuple[Racer, ...]:
        """Everyone who played the hand: the tokens in order, then those without."""
        gains = gains_of(self.hand.tokens)
        seats = [*gains, *(seat for seat in self.hand.deal.playing if seat not in gains)]
        return tuple(Racer(self.source.sitters[s], times.get(s), gains.get(s, 0)) for s in seats)


def _public(cards: Cards) -> Cards:
    return tuple(card if card in SPECIALS else HIDDEN for card in cards)
