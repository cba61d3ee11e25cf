"""Doors and tries for tests and benchmarks, stored by the functions that the site uses."""

from games.bots.door.deals import Deal
from games.bots.door.search import solve
from games.calendar import doors, playing
from games.calendar.progress import progress_of
from games.rules.tree import Take, door, parse_move

SEED = "s0"
FREE_ROWS = [Take(0, 1)] * 4


def make_door(day, seed=SEED):
    return doors.store(day, Deal(seed, solve(door.start(seed))))


def make_missing_doors():
    """So that a server does not spend its first minutes choosing deals."""
    deal = Deal(SEED, solve(door.start(SEED)))
    for day in doors.missing():
        doors.store(day, deal)


def best_way(stored):
    return [parse_move(each) for each in stored.solution]


def play_try(player, stored, moves=FREE_ROWS):
    number = progress_of(player, stored).next_number
    for seen, move in enumerate(moves):
        this = playing.take(player, stored, number, seen, move)
    return this


def send_take(client, stored, number, seen, move, player=None, **options):
    form = {"try": number, "seen": seen, "row": move.row, "pay": list(move.pay)}
    if player:
        form["drawn_for"] = player.pk
    return client.post(f"{stored.get_absolute_url()}take/", form, **options)
