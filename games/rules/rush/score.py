"""The score of a game of Rush for points."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

TOKEN_POINTS = (3, 2, 1)  # for the first token, the second, and any later one


def points_for(token: int) -> int:
    """What a token is worth, by how many were taken before it."""
    return TOKEN_POINTS[min(token, len(TOKEN_POINTS) - 1)]


def gains_of(tokens: Iterable[int]) -> dict[int, int]:
    """The points that each seat gets for its token. `tokens` are seats, in grabbing order."""
    return {seat: points_for(token) for token, seat in enumerate(tokens)}


@dataclass(frozen=True, slots=True)
class Score:
    hands: int  # how many finished hands end the game
    points: tuple[int, ...]
    firsts: tuple[int, ...]  # how often each seat took the first token
    finished: int = 0
    last_tokens: tuple[int, ...] = ()  # of the last finished hand: seats, in grabbing order

    def after_hand(self, tokens: tuple[int, ...]) -> "Score":
        points, firsts = list(self.points), list(self.firsts)
        for seat, gain in gains_of(tokens).items():
            points[seat] += gain
        firsts[tokens[0]] += 1
        return replace(
            self,
            points=tuple(points),
            firsts=tuple(firsts),
            finished=self.finished + 1,
            last_tokens=tokens,
        )

    def ranked(self, seats: list[int]) -> list[int]:
        """The seats, best first."""
        last_hand = [*self.last_tokens, *sorted(seats)]
        return sorted(seats, key=lambda s: (-self.points[s], -self.firsts[s], last_hand.index(s)))
