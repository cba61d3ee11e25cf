"""A yearbook's awards. Everyone who played gets one, based on the season's results."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from games.standings.models import Result
from games.standings.totals import median


@dataclass
class SeasonFigures:
    """One player's season. Only the first two figures count games with a bot."""

    all_games: int = 0
    bot_wins: int = 0
    games: int = 0
    wins: int = 0
    seconds: int = 0
    streak: int = 0
    best_streak: int = 0
    total_vp: int = 0
    best_score: int = 0
    outplayed: int = 0  # how often they finished ahead of someone
    champions_beaten: int = 0  # games in which they finished ahead of that game's champion
    reactions: Counter[str] = field(default_factory=Counter)
    opponents: set[int | None] = field(default_factory=set)


class Award(NamedTuple):
    key: str  # standings/_award.html has the text for each key
    figure: int


class Criterion(NamedTuple):
    key: str
    of: Callable[[SeasonFigures], int | None]
    least: int = 1
    best: Callable[[Iterable[int]], int] = max


# Season records. Each goes to every player with the best figure.
RECORDS = (
    Criterion("most_wins", lambda year: year.wins),
    Criterion("longest_streak", lambda year: year.best_streak, least=2),
    Criterion("quickest", lambda year: median(year.reactions), best=min),
    Criterion("best_score", lambda year: year.best_score),
    Criterion("most_vp", lambda year: year.total_vp),
    Criterion("fastest_grab", lambda year: min(map(int, year.reactions), default=None), best=min),
    Criterion("most_seconds", lambda year: year.seconds),
    Criterion("most_games", lambda year: year.games, least=2),
    Criterion("most_opponents", lambda year: len(year.opponents), least=3),
)
# Awards for players without a record. Each needs only its minimum, and everyone meets the last.
FEATS = (
    Criterion("streak", lambda year: year.best_streak, least=2),
    Criterion("beat_champion", lambda year: year.champions_beaten),
    Criterion("wins", lambda year: year.wins),
    Criterion("score", lambda year: year.best_score, least=3),
    Criterion("outplayed", lambda year: year.outplayed),
    Criterion("bot_wins", lambda year: year.bot_wins),
    Criterion("vp", lambda year: year.total_vp),
    Criterion("played", lambda year: year.all_games),
)


def years_of(
    results: Iterable[Result], champions: Collection[tuple[str, int]]
) -> dict[int, SeasonFigures]:
    """Each player's figures for a season, by player id.

    `results` must be in id order. `champions` holds (kind of game, player id) pairs.
    """
    years: defaultdict[int, SeasonFigures] = defaultdict(SeasonFigures)
    for _game, group in groupby(results, lambda result: result.game_id):
        table = list(group)
        for result in table:
            if result.player_id:
                _add(years[result.player_id], result, table, champions)
    return dict(years)


def _add(
    year: SeasonFigures, result: Result, table: list[Result], champions: Collection[tuple[str, int]]
) -> None:
    won = result.place == 1
    year.all_games += 1
    if result.unrated == Result.Unrated.BOTS:
        year.bot_wins += won
        return
    behind = [other for other in table if other.place > result.place]
    year.games += 1
    year.wins += won
    year.seconds += result.place == 2 and bool(behind)
    year.streak = year.streak + 1 if won else 0
    year.best_streak = max(year.best_streak, year.streak)
    year.total_vp += result.vp
    year.best_score = max(year.best_score, result.best_score)
    year.outplayed += len(behind)
    year.champions_beaten += any((other.kind, other.player_id) in champions for other in behind)
    year.reactions.update(str(round(ms)) for ms in result.reactions_ms)
    year.opponents |= {other.player_id for other in table} - {result.player_id, None}


def awards_of(years: dict[int, SeasonFigures]) -> dict[int, Award]:
    """Choose one award for each player.

    A player who holds a season's record gets that as their award, and so does anyone who shares
    it. Each other player gets, of the feats that they achieved, the one given least so far.
    """
    awards: dict[int, Award] = {}
    for record in RECORDS:
        figures = {pk: n for pk, year in years.items() if (n := _figure(record, year))}
        top = record.best(figures.values()) if figures else 0
        for pk in figures:
            if figures[pk] == top:
                awards.setdefault(pk, Award(record.key, top))
    given: Counter[str] = Counter()
    for pk, year in years.items():
        if pk not in awards:
            achieved = [Award(feat.key, n) for feat in FEATS if (n := _figure(feat, year))]
            awards[pk] = min(achieved, key=lambda award: given[award.key])
            given[awards[pk].key] += 1
    return awards


def _figure(criterion: Criterion, year: SeasonFigures) -> int | None:
    figure = criterion.of(year)
    return figure if figure and figure >= criterion.least else None
