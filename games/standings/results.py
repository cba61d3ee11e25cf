"""Ending a game: storing its results and adding them to the standings."""

from collections.abc import Iterable, Sequence

from django.db import transaction

from games.rules.fields import Json
from games.standings import updating
from games.standings.models import Result
from games.standings.seasons import season_at
from games.tables.kinds import KINDS
from games.tables.models import Game, Seat
from games.tables.store import end


@transaction.atomic
def finish_game(game: Game, places: Sequence[int]) -> None:
    """End a game and count its results.

    Call this in the transaction that stores the last move, after saving the seats.
    """
    updating.lock()
    if game.results.exists():
        return
    end(game, places)
    moves = game.moves.values_list("data", flat=True)  # not fetched unless the game reads them
    if results := results_of(game, list(game.seats.all()), moves):
        updating.count_game(Result.objects.bulk_create(results))


def results_of(game: Game, seats: Sequence[Seat], moves: Iterable[Json]) -> list[Result]:
    """Build an unsaved Result for each person in an ended game. It is never decided again."""
    assert game.ended_at
    if game.is_played_on:
        return []
    among_accounts = all(
        seat.player and (seat.player.had_account or not seat.player.is_guest) for seat in seats
    )
    best_scores = KINDS[game.kind].best_scores
    best = best_scores(moves) if best_scores else {}
    return [
        Result(
            game_id=game.pk,
            seat_id=seat.pk,
            player_id=seat.player_id,
            rated_as=seat.player_id,
            kind=game.kind,
            ended_at=game.ended_at,
            season=season_at(game.ended_at),
            circle_id=game.circle_id,
            circle_season=season_at(game.ended_at, game.circle) if game.circle else None,
            among_accounts=among_accounts,
            unrated=Result.Unrated.PRACTICE if game.is_practice else _why_unrated(seat, seats),
            rated_last=3 * seat.stand_in_turns > seat.turns,
            place=seat.place,
            vp=seat.vp,
            best_score=best.get(seat.number, 0),
            reactions_ms=seat.reactions_ms,
        )
        for seat in seats
        if seat.player_id and seat.place
    ]


def _why_unrated(seat: Seat, seats: Sequence[Seat]) -> str:
    if any(each.bot for each in seats):
        return Result.Unrated.BOTS
    if any(each.head_start_ms for each in seats):
        return Result.Unrated.HEAD_START
    if seat.unrated:
        return Result.Unrated.SCROOGE
    if sum(not each.unrated for each in seats) < 2:
        return Result.Unrated.TOO_FEW
    return ""
