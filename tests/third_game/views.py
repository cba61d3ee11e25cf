from django.db import transaction
from django.shortcuts import render
from django.views.decorators.http import require_POST

from games.players.visitors import visitor_of
from games.rules.errors import IllegalMoveError
from games.standings.results import finish_game
from games.tables import store
from games.tables.errors import TableError
from games.tables.seats import seat_of
from games.tables.visits import table_view
from tests.third_game.rules import FIRST, Take


def page(request, game):
    left = len(store.position_of(game).stack)  # the size of the stack is public, and its pies not
    context = {"game": game, "my_seat": seat_of(game, visitor_of(request)), "left": left}
    return render(request, "pies/board.html", context)


@require_POST
@table_view
def take(visit):
    if visit.seat is None or visit.seat.number is None or visit.game.kind != FIRST.name:
        raise TableError("Only players at this table can do that.")
    try:
        seen, pies = int(visit.request.POST["seen"]), int(visit.request.POST["pies"])
        play(visit.game, seen, Take(visit.seat.number, pies))
    except (IllegalMoveError, store.StaleMoveError, KeyError, ValueError):
        raise TableError("That move was not played.") from None
    return visit.back()


@transaction.atomic
def play(game, seen, move):
    game = store.lock(game.pk)
    after = game.rules.summary(game.rules.apply(store.position_of(game), move))
    store.store_moves(game, seen, [move.as_record()])
    game.seats.filter(number=move.seat).update(vp=after["vp"][move.seat])
    if after["over"]:
        finish_game(game, after["places"])
    else:
        give_turn(game, after["turn"])


def give_turn(game, number):
    game.seats.update(to_play=False)
    game.seats.filter(number=number).update(to_play=True)
