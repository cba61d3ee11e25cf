"""The arithmetic of the standings, in memory. A game's end and a rebuild both use it."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from typing import NamedTuple

from games.standings.models import ALL_TIME, SITE, Result, Standing, Step, circle_board, own_board
from games.standings.ratings import Skill, rate

LAST = 99  # a rank worse than any real place


class LeaderboardKey(NamedTuple):
    """One leaderboard, for one game and one season."""

    board: str
    kind: str
    season: int
    circle_id: int | None = None


def rated_leaderboards(result: Result) -> list[LeaderboardKey]:
    """The site and circle leaderboards on which this result counts."""
    keys = []
    if result.among_accounts and not result.unrated:
        keys += [LeaderboardKey(SITE, result.kind, season) for season in (ALL_TIME, result.season)]
    if result.circle_id and result.circle_season:
        board, seasons = circle_board(result.circle_id), (ALL_TIME, result.circle_season)
        keys += [LeaderboardKey(board, result.kind, season, result.circle_id) for season in seasons]
    return keys


def own_leaderboards(result: Result) -> list[LeaderboardKey]:
    if result.player_id is None:
        return []
    board = own_board(result.player_id)
    return [LeaderboardKey(board, result.kind, season) for season in (ALL_TIME, result.season)]


class Totals:
    def __init__(self, standings: Iterable[Standing] = ()) -> None:
        self.rows: dict[tuple[LeaderboardKey, int], Standing] = {}
        self.skills: defaultdict[int, dict[LeaderboardKey, Skill]] = defaultdict(dict)
        for row in standings:
            key = LeaderboardKey(row.board, row.kind, row.season, row.circle_id)
            self.rows[key, row.player_id] = row
            if row.mu is not None and row.sigma is not None:
                self.skills[row.player_id][key] = Skill(row.mu, row.sigma, row.rated_games)

    def rate(self, results: Sequence[Result]) -> list[Step]:
        """Update the ratings with one game's results. Returns the unsaved all-time Steps."""
        rated = [result for result in results if not result.unrated]
        ranks = [LAST if result.rated_last else result.place for result in rated]
        steps = []
        for key in rated_leaderboards(rated[0]) if rated else ():
            before = [self.skills[result.rated_as].get(key, Skill()) for result in rated]
            for result, old, new in zip(rated, before, rate(before, ranks), strict=True):
                self.skills[result.rated_as][key] = new
                if key.season == ALL_TIME:
                    steps.append(_step(result, key, old, new))
        return steps

    def tally(self, results: Sequence[Result]) -> None:
        """Add one game to the totals."""
        self.tally_shared(results)
        for viewer in results:
            self.tally_own(results, viewer)

    def tally_shared(self, results: Sequence[Result]) -> None:
        """Add one game to the site's and its circle's leaderboards."""
        for result in results:
            if result.player_id is not None:
                for key in rated_leaderboards(result):
                    _add(self._row(key, result.player_id), result)

    def tally_own(self, results: Sequence[Result], viewer: Result) -> None:
        """Add one game to the own leaderboard of one of its players."""
        for key in own_leaderboards(viewer):
            for result in results:
                if result.player_id is not None:
                    row = self._row(key, result.player_id)
                    _add(row, result)
                    row.ahead += result.place < viewer.place
                    row.behind += result.place > viewer.place

    def join(self, guest: int, into: int) -> None:
        """Merge a guest's ratings into a player's, keeping whichever is based on more games."""
        kept = self.skills[into]
        for key, skill in self.skills.pop(guest, {}).items():
            if skill.games > kept.get(key, Skill()).games:
                kept[key] = skill

    def standings(self, players: Container[int | None] | None = None) -> Iterator[Standing]:
        """The finished rows: everyone's, or only those of `players`."""
        for (key, player_id), row in self.rows.items():
            if players is not None and player_id not in players:
                continue
            if skill := self.skills[player_id].get(key):
                row.mu, row.sigma, row.rated_games = skill
                row.rating = skill.rating
            row.median_ms = median(row.reactions)
            yield row

    def _row(self, key: LeaderboardKey, player_id: int) -> Standing:
        if (key, player_id) not in self.rows:
            self.rows[key, player_id] = Standing(player_id=player_id, **key._asdict())
        return self.rows[key, player_id]


def _step(result: Result, key: LeaderboardKey, old: Skill, new: Skill) -> Step:
    return Step(
        result_id=result.pk,
        circle_id=key.circle_id,
        rating=new.rating,
        change=new.rating - old.rating,
        provisional=new.provisional,
    )


def _add(row: Standing, result: Result) -> None:
    won = result.place == 1
    row.played_at = result.ended_at
    if result.unrated == Result.Unrated.BOTS:
        row.bot_games += 1
        row.bot_wins += won
        return
    row.games += 1
    row.wins += won
    row.streak = row.streak + 1 if won else 0
    row.best_streak = max(row.best_streak, row.streak)
    row.total_vp += result.vp
    row.best_vp = max(row.best_vp, result.vp)
    row.best_score = max(row.best_score, result.best_score)
    for ms in result.reactions_ms:
        key = str(round(ms))
        row.reactions[key] = row.reactions.get(key, 0) + 1


def median(counts: dict[str, int]) -> int | None:
    """The median of whole numbers, given how often each came up. A half rounds up."""
    total, passed, middle = sum(counts.values()), 0, []
    for value in sorted(counts, key=int):
        passed += counts[value]
        if 2 * passed >= total:
            middle.append(int(value))
        if 2 * passed > total:
            return (middle[0] + middle[-1] + 1) // 2
    return None
