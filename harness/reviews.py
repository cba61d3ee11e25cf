from games.rules.tree import Take
from games.tree.learning.models import Review
from harness.tree_games import new_game, play_until, position, seat, sensible_move


def first_row_only(game):
    """Seat 0 never pays or scores, which the coach should notice."""
    return Take(0, 1) if position(game).turn == 0 else sensible_move(game)


def badly_played(players=("Wendy", "Bob"), **fields):
    return play_until(new_game(players, option=3, **fields), lambda now: now.over, first_row_only)


def stored_review(game, mistakes=()):
    """A finished review of seat 0. `mistakes` maps a position to a better move and a reason."""
    turns = []
    for number in range(game.move_count + 1):
        mistake = None
        if number in mistakes:
            better, reason = mistakes[number]
            mistake = {"better": better.as_record(), "reason": reason, "cost": 0.1 + number / 100}
            mistake |= {"chance_played": 0.3, "chance_better": 0.3 + mistake["cost"]}
        chance = 0.5 - 0.5 * number / game.move_count
        move = None if number % 2 else {"do": "take"}
        turns.append({"number": number, "chance": chance, "move": move, "mistake": mistake})
    return Review.objects.create(seat=seat(game, 0), turns=turns, total=len(turns))
