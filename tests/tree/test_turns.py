import json
from pathlib import Path

import pytest

from games.jobs.models import Job
from games.rules.errors import IllegalMoveError
from games.rules.tree import Resign, Take, parse_move
from games.tables.store import StaleMoveError, store_moves
from games.tree import turns
from games.tree.kind import KIND
from games.tree.models import Clock
from games.tree.seats import seats_of
from harness.tree_games import (
    close,
    events,
    new_game,
    play,
    play_until,
    position,
    seat,
    sensible_move,
    told,
)
from tests.notices.helpers import DAY, MINUTE, pass_time

CASES = Path(__file__).parents[1] / "rules" / "cases"
THREE = ("Wendy", "Bob", "Poki")


def test_a_whole_game_keeps_the_seats_columns_true():
    game = new_game(THREE, option=5)
    while not (now := position(game)).over:
        assert [each.to_play for each in game.seats.all()] == [n == now.turn for n in range(3)]
        assert tuple(each.vp for each in game.seats.all()) == now.vp
        play(game)
    assert game.status == "finished"
    assert tuple(each.place for each in game.seats.all()) == now.places
    assert sum(each.turns for each in game.seats.all()) == game.move_count
    assert not Clock.objects.exists()
    assert not Job.objects.filter(task__in=["tree.move", "tree.remind"]).exists()


def test_a_move_sent_twice_is_stored_once_and_another_is_stale():
    game = new_game()
    turns.play(game, 0, Take(0, 1))
    assert turns.play(game, 0, Take(0, 1)).game.move_count == 1
    for seen in (0, -1, 7):
        with pytest.raises(StaleMoveError):
            turns.play(game, seen, Take(1, 1))


def test_an_illegal_move_stores_nothing():
    game = new_game()
    with pytest.raises(IllegalMoveError):
        turns.play(game, 0, Take(1, 1))
    assert position(game).log == ()


def test_a_forced_skip_is_played_for_you():
    record = json.loads((CASES / "tree-skip.json").read_text())
    game = new_game(record["players"], seed=record["seed"], option=record["rules"].get("target"))
    moves = record["moves"]
    skip = [move["do"] for move in moves].index("skip")
    store_moves(game, 0, moves[: skip - 1])
    turns.play(game, skip - 1, parse_move(moves[skip - 1]))
    assert game.moves.get(number=skip + 1).data == moves[skip]
    assert seat(game, position(game).turn).to_play


@pytest.mark.parametrize("level", KIND.bots)
def test_a_bot_moves_after_a_pause_and_a_solo_game_has_no_deadline(clock, level):
    game = new_game(["Wendy"], bots=[level], pace="2m")
    play(game)
    pass_time(clock, MINUTE / 60)
    assert len(position(game).log) == 1
    pass_time(clock, 30 * DAY)
    assert len(position(game).log) == 2
    assert "stand_in" not in game.moves.last().data
    assert (seat(game, 0).to_play, seat(game, 0).due_at) == (True, None)
    assert told(seat(game, 0).player) == []


def test_bots_finish_a_game_that_every_person_has_left(clock):
    game = new_game(["Wendy"], bots=["elf", "elf"], option=3)
    turns.resign(game, seat(game, 0))
    pass_time(clock, MINUTE)
    assert position(game).places[0] == 3


def test_resigning_out_of_turn_leaves_the_clock_running(clock):
    game = new_game(THREE)
    due = seat(game, 0).due_at
    clock.shift(MINUTE)
    for _tap in range(2):
        turns.resign(game, seat(game, 2))
    assert [event.move for event in position(game).log] == [Resign(2)]
    assert (seat(game, 0).due_at, seat(game, 2).conduct, seat(game, 2).turns) == (due, "left", 0)
    assert seat(game, 0).player.notices.get().read_at is None


def test_the_hosts_controls_pass_on_when_the_host_resigns():
    game = new_game(THREE)
    turns.resign(game, seat(game, 0))
    game.refresh_from_db()
    assert game.host.name == "Bob"
    assert seat(game, 1).to_play


def test_the_last_player_left_wins():
    game = new_game()
    KIND.leave(game, seat(game, 0))
    assert [each.place for each in game.seats.all()] == [2, 1]
    assert told(seat(game, 1).player)[-1] == ("over", "You won Christmas Tree with Wendy!")


def test_a_closed_game_takes_no_moves_and_has_no_deadline(clock):
    game = new_game()
    close(game)
    pass_time(clock, 3 * DAY)
    with pytest.raises(StaleMoveError):
        turns.play(game, 0, Take(0, 1))
    assert events(seat(game, 0).player) == ["turn", "over"]


def test_a_turn_notice_says_what_was_lost_first_and_holds_no_secret_card():
    def next_player_just_lost(now):
        return now.log and any(loss.seat == now.turn for loss in now.log[-1].losses)

    game = play_until(new_game(), next_player_just_lost)
    now = position(game)
    notice = seat(game, now.turn).player.notices.latest("pk")
    first, move, due = notice.body.splitlines()
    assert first.startswith("You lost ")
    assert move.endswith((f"drew {now.log[-1].drew} cards.", "drew 1 card."))
    assert due == "Your move is due by Wednesday at noon UTC."
    assert notice.path == game.get_absolute_url()


def test_ten_turns_in_ten_minutes_send_no_flood_of_mail(clock, mailbox, settings):
    settings.XMAS_SMTP_URL = mailbox.url
    game = new_game(option=20)
    for each in game.seats.all():
        each.player.email = f"{each.number}@example.com"
        each.player.save()
    for _turn in range(10):
        pass_time(clock, MINUTE)
        play(game)
    pass_time(clock, 10 * MINUTE)
    assert [message["To"].addresses[0].username for message in mailbox.messages] == ["0"]


def test_the_seats_that_a_move_returns_are_those_that_it_stored():
    def facts(seats):
        rows = [row for each in seats for row in (each, each.presence)]
        return [getattr(row, field.attname) for row in rows for field in row._meta.concrete_fields]

    game = new_game(("Wendy", "Bob", "Poki"), pace="1d")
    while not game.has_ended:
        stand_in = game.move_count % 4 == 1
        game, seats = turns.play(game, game.move_count, sensible_move(game), stand_in)
        assert seats is None if game.has_ended else facts(seats) == facts(seats_of(game))
