"""What one member sees on a league's page."""

from collections.abc import Sequence
from datetime import timedelta
from functools import cached_property
from itertools import groupby

from games.leagues import timetable
from games.leagues.draw import GAMES_IN_A_ROUND, finalists_among
from games.leagues.models import FEWEST_PLAYERS, MOST_PLAYERS, League
from games.leagues.table import Match, Row, table_of
from games.players.models import Player
from games.tree import paces


class Overview:
    def __init__(self, league: League, me: Player, here: Sequence[Player]) -> None:
        """`here` is everyone whom the member's device remembers."""
        self.table = table = table_of(league)
        own = {row.person.pk: row for row in table.rows if not row.entry.superseded}
        self.round = league.round
        self.mine = own.get(me.pk)
        self.others_here = [(each, each.pk in own) for each in here if each != me]
        self.rows_here = [own[each.pk] for each in {me, *here} if each.pk in own]
        self.has_enough = len(table.rows) >= FEWEST_PLAYERS
        self.is_full = len(table.rows) >= MOST_PLAYERS
        self.champion = next((row for row in table.rows if row.entry.is_champion), None)
        self.has_results = any(row.games for row in table.rows)
        self.ended_without_final = league.ended_at is not None and table.final is None
        self.places_in_final = finalists_among(len(table.rows))
        self.matches = [*table.matches, *filter(None, [table.final])]
        self.in_play = sum(not match.game.has_ended for match in self.matches)

        span = league.ends_at - league.starts_at
        rounds = league.rounds or timetable.rounds_within(span)
        self.games_each = rounds * GAMES_IN_A_ROUND
        first_turn = paces.share_of(span / (rounds + 1), paces.TURNS_IN_A_GAME)
        self.hours_a_turn = round(first_turn / timedelta(hours=1))

    @cached_property
    def my_matches(self) -> list[Match]:
        """The latest first."""
        return [
            match
            for match in reversed(self.matches)
            if any(side.row is self.mine for side in match.sides)
        ]

    @cached_property
    def matches_here(self) -> list[Match]:
        """This round's games of everyone on the device. Those that wait for one come first."""
        found = [
            (not any(side.seat.to_play for side in sides), match)
            for match in self.table.matches
            if match.round == self.round
            and (sides := [side for side in match.sides if side.row in self.rows_here])
        ]
        return [match for _waits, match in sorted(found, key=lambda each: each[0])]

    @cached_property
    def finalists(self) -> list[Row]:
        """Nobody is marked until there is a result to go by."""
        return self.table.finalists if self.has_results and not self.ended_without_final else []

    @property
    def rounds(self) -> list[tuple[int, list[Match]]]:
        by_round = groupby(self.table.matches, lambda match: match.round)
        return [(number, list(matches)) for number, matches in by_round][::-1]
