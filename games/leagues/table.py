"""A league's points, table, finalists and champion, worked out from its games."""

from dataclasses import dataclass, field
from fractions import Fraction

from django.db.models import F

from games.leagues.draw import finalists_among
from games.leagues.models import Entry, League
from games.standings.roster import Person, roster_of
from games.tables.models import Game, Seat, Status

WIN = 12  # it divides evenly among one to four opponents
# Of a player's turns. Ratings allow a third, which would cost someone who looks in once a day
# many of their games at a league's pace.
MOST_STOOD_IN = 3 / 4


def points_for(place: int, seats: int) -> int:
    """A share of WIN for each opponent beaten, so that every size of table averages the same."""
    return WIN * (seats - place) // (seats - 1)


@dataclass
class Row:
    entry: Entry
    person: Person
    rank: int | None = None  # None for someone who has left
    games: int = 0
    wins: int = 0
    points: int = 0
    vp_share: Fraction = Fraction()  # the sum of each game's VP over its target
    is_away: bool = False  # they left both games of the latest round to a stand-in

    @property
    def order(self) -> tuple[bool, int, int, Fraction, int]:
        return bool(self.entry.left_at), -self.points, -self.wins, -self.vp_share, self.entry.pk


@dataclass
class Side:
    """One player's part in one game."""

    row: Row
    seat: Seat
    points: int | None = None  # once the game has ended

    @property
    def is_away(self) -> bool:
        return self.seat.stand_in_turns > max(MOST_STOOD_IN * self.seat.turns, 1)

    @property
    def stand_in_has_seat(self) -> bool:
        in_play = self.points is None and not self.seat.conduct
        return in_play and hasattr(self.seat, "presence") and self.seat.presence.away

    @property
    def forfeits(self) -> bool:
        return bool(self.seat.conduct) or self.is_away


@dataclass
class Match:
    round: int
    game: Game
    sides: list[Side] = field(default_factory=list)  # in seat order

    @property
    def in_order(self) -> list[Side]:
        """The winner first, or in seat order if there is none."""
        if self.game.status != Status.FINISHED:
            return self.sides
        return sorted(self.sides, key=lambda side: (side.forfeits, side.seat.place))

    def score(self) -> None:
        """A game that the site's operator closed is a draw."""
        for place, side in enumerate(self.in_order if self.game.has_ended else (), 1):
            if side.forfeits:
                side.points = 0
            elif self.game.status == Status.CLOSED:
                side.points = WIN // 2
            else:
                side.points = points_for(place, len(self.sides))


@dataclass(frozen=True)
class Table:
    rows: list[Row]  # the leader first
    matches: list[Match]  # of the rounds before the final
    final: Match | None

    @property
    def still_in(self) -> list[Row]:
        return [row for row in self.rows if row.rank]

    @property
    def finalists(self) -> list[Row]:
        """Who is in the final, or would be. Anyone away is passed over while two others remain."""
        if self.final:
            return [side.row for side in self.final.sides]
        rows = sorted(self.still_in, key=lambda row: row.is_away)
        here = sum(not row.is_away for row in rows)
        return rows[: min(finalists_among(len(self.rows)), max(here, 2))]

    @property
    def winner_of_final(self) -> Row | None:
        best = self.final.in_order[0] if self.final else None
        return best.row if best and best.points == WIN else None

    @property
    def champion(self) -> Row | None:
        """The final's winner. If it had none, the best placed with points who did not resign it."""
        if winner := self.winner_of_final:
            return winner
        resigned = (
            [side.row for side in self.final.sides if side.seat.conduct] if self.final else []
        )
        return next((row for row in self.still_in if row.points and row not in resigned), None)


def table_of(league: League) -> Table:
    """The number of queries does not grow with the league."""
    fixtures = list(league.fixtures.select_related("game"))
    matches = {each.game_id: Match(each.round, each.game) for each in fixtures}
    roster, entries = roster_of(league.circle_id), league.entries.select_related("player")
    rows = {entry.pk: Row(entry, roster.person(entry.player)) for entry in entries}
    seats = Seat.objects.filter(game__in=matches, league_entries__in=rows)
    for seat in seats.select_related("presence").annotate(entry=F("league_entries")):
        matches[seat.game_id].sides.append(Side(rows[seat.entry], seat))
    for match in matches.values():
        match.score()

    regular = [match for match in matches.values() if match.round <= league.rounds]
    for match in regular:
        _count(match)
    latest = [side for each in regular if each.round == regular[-1].round for side in each.sides]
    for row in rows.values():
        own = [side.is_away and side.points is not None for side in latest if side.row is row]
        row.is_away = bool(own) and all(own)
    in_order = sorted(rows.values(), key=lambda row: row.order)
    for rank, row in enumerate(in_order, 1):
        row.rank = None if row.entry.left_at else rank
    final = next((match for match in matches.values() if match.round > league.rounds), None)
    return Table(in_order, regular, final)


def _count(match: Match) -> None:
    for side in match.sides:
        if side.points is not None:
            side.row.games += 1
            side.row.wins += side.points == WIN
            side.row.points += side.points
            if not side.forfeits:
                side.row.vp_share += Fraction(side.seat.vp, match.game.option)
