"""Replaying stored games, to confirm what is stored about them."""

from collections.abc import Iterator

from games.rules.errors import IllegalMoveError
from games.rules.records import Record
from games.rules.registry import BY_GAME
from games.tables.kinds import KINDS
from games.tables.models import Game, Status


def faults_of(game: Game) -> Iterator[str]:
    """Describe each inconsistency in a started game. The messages never reveal a card."""
    if game.rules_version not in BY_GAME.get(game.kind, ()):
        yield f"it was played under rules version {game.rules_version}, which is unknown here"
        return
    seats = list(game.seats.all())
    numbered = list(game.moves.values_list("number", "data"))
    if [number for number, _data in numbered] != list(range(1, game.move_count + 1)):
        yield f"it should have moves 1 to {game.move_count}, and has {len(numbered)} moves"
        return
    if len(seats) not in game.rules.seats or game.option not in game.rules.option_range:
        yield "its seats or its options are outside the rules"
        return
    assert game.option
    moves = tuple(data for _number, data in numbered)
    kind, names = KINDS[game.kind], ("",) * len(seats)
    try:
        end = Record(game.kind, game.option, names, game.seed, moves, game.rules_version).summary()
    except IllegalMoveError as error:
        yield f"move {error.number} is illegal"
        return

    if end["over"] != (game.status == Status.FINISHED):
        ending = "end" if end["over"] else "do not end"
        yield f"it is stored as {game.status}, but the moves {ending} it"
    places = [seat.place for seat in seats]
    if places != (end["places"] or [None] * len(seats)):
        yield f"its stored places are {places}, but the moves give {end['places']}"
    vp = [seat.vp for seat in seats]
    if kind.has_vp and vp != end["vp"]:
        yield f"its stored VP are {vp}, but the moves give {end['vp']}"
    points = [seat.points for seat in seats]
    if game.has_points and points != end["points"]:
        yield f"its stored points are {points}, but the moves give {end['points']}"

    best = kind.best_scores(moves) if kind.best_scores else {}
    due = {
        seat.pk: (seat.place, seat.vp, best.get(seat.number, 0))
        for seat in seats
        if seat.player_id and game.status == Status.FINISHED and not game.is_played_on
    }
    counted = {each.seat_id: (each.place, each.vp, each.best_score) for each in game.results.all()}
    if counted != due:
        yield "the results that the ratings rest on do not match its seats"
