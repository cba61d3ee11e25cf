import pytest

from games.tables import people, store
from games.tables.models import Game
from harness.factories import make_game, make_lobby, make_player

pytestmark = pytest.mark.django_db


def test_a_move_needs_the_number_that_its_sender_saw():
    game = make_game("rush")
    store.store_moves(game, 0, [{"do": "redeal"}, {"do": "redeal"}])
    with pytest.raises(store.StaleMoveError):
        store.store_moves(store.lock(game.pk), 1, [{"do": "redeal"}])
    assert store.position_of(store.lock(game.pk)).shuffles == 3


def test_an_ended_game_takes_no_move():
    game = make_game("rush")
    store.end(game, None)
    with pytest.raises(store.StaleMoveError):
        store.store_moves(game, 0, [{"do": "redeal"}])


def test_merging_moves_seats_but_never_gives_one_player_two():
    guest, account = make_player("Guest"), make_player("Wendy", account=True)
    alone, both = make_game(players=[guest, "Bob"]), make_game(players=[guest, account])
    lobby = make_lobby(players=[guest, account])
    people.merge(guest, account)
    assert {seat.game for seat in account.seats.all()} == {alone, both, lobby}
    assert [seat.game for seat in guest.seats.all()] == [both]
    assert {game.host for game in Game.objects.all()} == {account}
