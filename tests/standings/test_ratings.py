import random
import statistics
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from io import StringIO
from itertools import count
from threading import Barrier

import pytest
from django.core.management import call_command
from django.db import connection
from hypothesis import given
from hypothesis import strategies as st
from openskill.models import PlackettLuce

from games.people.deleting import delete
from games.people.merging import merge
from games.players.models import Circle
from games.standings import rebuilding
from games.standings.models import SITE, Result, Standing, Step, circle_board, own_board
from games.standings.rebuilding import rebuild
from games.standings.totals import median
from games.tables.models import Move
from harness.factories import make_game, make_player
from harness.reading import rows_for
from harness.results import finish, played, seated

pytestmark = pytest.mark.django_db


def row(player, board=SITE, kind="tree", season=0):
    return Standing.objects.get(player=player, board=board, kind=kind, season=season)


def changes(game):
    steps = Step.objects.filter(result__game=game, circle=None)
    return dict(steps.values_list("result__player__name", "change"))


def all_steps():
    return set(Step.objects.values_list("result", "circle", "rating", "change", "provisional"))


def test_ratings_are_openskills(four):
    played(*four)
    model = PlackettLuce()
    expected = model.rate([[model.rating()] for _ in four], ranks=[1, 2, 3, 4])
    assert [row(each).mu for each in four] == [team[0].mu for team in expected]
    assert row(four[0]).rating > 1000 > row(four[3]).rating


def test_a_rating_is_provisional_until_the_fifth_game(four):
    for _ in range(5):
        played(*four[:2])
    steps = Step.objects.filter(result__player=four[0]).order_by("pk")
    assert [step.provisional for step in steps] == [True, True, True, True, False]
    assert 1000 + sum(step.change for step in steps) == row(four[0]).rating


def test_beating_bots_all_day_moves_no_rating(four):
    circle = Circle.objects.create(name="Family", owner=four[0])
    for _ in range(3):
        played(four[0], four[1], "bot", circle=circle)
    assert not Step.objects.exists()
    assert not Standing.objects.filter(board=SITE).exists()
    mine = row(four[0], circle_board(circle.pk))
    assert (mine.rating, mine.wins, mine.games, mine.bot_wins) == (None, 0, 0, 3)


def test_a_guest_makes_a_game_count_in_the_circle_but_not_on_the_site(four):
    guest = make_player("Nan")
    circle = Circle.objects.create(name="Family", owner=guest)
    played(guest, four[0], four[1], circle=circle)
    assert not Standing.objects.filter(board=SITE).exists()
    assert row(guest, circle_board(circle.pk)).rating > 1000


def test_a_head_start_makes_the_game_unrated_but_the_win_stands(four):
    played(*four, kind="rush", seats={four[2]: {"head_start_ms": 200}})
    assert not Step.objects.exists()
    assert row(four[0], own_board(four[0].pk), "rush").wins == 1


def test_neither_a_scrooge_nor_the_host_who_put_them_out_is_rated(four):
    out = {four[0]: {"unrated": True}, four[3]: {"unrated": True, "conduct": "scrooge"}}
    moved = changes(played(*four, kind="rush", seats=out))
    assert moved.keys() == {"Bob", "Cy"}
    assert moved["Bob"] > 0 > moved["Cy"]
    assert changes(played(four[0], four[1], four[3], kind="rush", seats=out)) == {}


@pytest.mark.parametrize(("stood_in", "last"), [(3, False), (4, True)])
def test_a_stand_in_for_over_a_third_of_the_turns_rates_you_last(four, stood_in, last):
    game = played(*four[:3], seats={four[0]: {"turns": 9, "stand_in_turns": stood_in}})
    moved = changes(game)
    assert (min if last else max)(moved, key=moved.get) == "Ann"
    assert game.seats.get(place=1).player == four[0]


def test_two_players_rated_last_both_lose_points(four):
    away = {"turns": 3, "stand_in_turns": 3}
    moved = changes(played(*four, seats={four[0]: away, four[1]: away}))
    assert moved["Ann"] == moved["Bob"] < 0 < moved["Cy"]


def test_totals_and_streaks(four):
    ann, bob = four[:2]
    for winner, vp in ((ann, 15), (ann, 18), (bob, 9), (ann, 16)):
        game = seated(winner, bob if winner == ann else ann, seats={ann: {"vp": vp}})
        sets = [
            {"item": "bell", "cards": 5, "santas": 1},
            {"item": "gift", "cards": 3, "santas": 0},
        ]
        Move.objects.create(game=game, number=1, data={"seat": 0, "do": "score", "sets": sets})
        finish(game)
    mine = row(ann)
    assert (mine.games, mine.wins, mine.streak, mine.best_streak) == (4, 3, 1, 2)
    assert (mine.total_vp, mine.best_vp, mine.best_score) == (58, 18, 4)
    theirs = row(bob, own_board(ann.pk))
    assert (theirs.ahead, theirs.behind) == (1, 3)


def test_the_median_reaction_is_over_all_races(four):
    for times in ([300, 900, 950], [200, 250]):
        played(*four[:2], kind="rush", seats={four[0]: {"reactions_ms": times}})
    assert row(four[0], kind="rush").median_ms == 300
    assert row(four[1], kind="rush").median_ms is None


@given(st.lists(st.integers(100, 1100), min_size=1))
def test_median_from_counts(times):
    assert median(Counter(map(str, times))) == int(statistics.median(times) + 0.5)


def test_a_season_turns_at_the_circles_new_year(four, clock):
    circle = Circle.objects.create(name="Family", owner=four[0], time_zone="Pacific/Auckland")
    clock.move_to(datetime(2026, 12, 31, 10, 59, tzinfo=UTC))
    played(*four[:2], circle=circle)
    clock.shift(timedelta(minutes=2))
    played(*four[:2], circle=circle)
    board = circle_board(circle.pk)
    old, new = row(four[0], board, season=2026), row(four[0], board, season=2027)
    assert (old.games, new.games, old.rating) == (1, 1, new.rating)
    assert row(four[0], season=2026).games == row(four[0], board).games == 2


def test_finishing_twice_counts_once(four):
    finish(played(*four))
    assert row(four[0]).games == 1


def test_signing_up_later_does_not_rate_old_games(four):
    guest = make_player("Nan")
    played(guest, four[0])
    merge(guest, four[1])
    assert rebuild().corrected == 0
    assert not Step.objects.exists()
    assert row(four[1], own_board(four[0].pk)).wins == 1


def test_a_merged_guest_keeps_their_circle_rating(four):
    guest = make_player("Nan")
    circle = Circle.objects.create(name="Family", owner=four[0])
    played(guest, four[0], circle=circle)
    board = circle_board(circle.pk)
    rating = row(guest, board).rating
    merge(guest, four[1])
    game = played(four[1], four[0], circle=circle)
    step = Step.objects.get(result__game=game, result__player=four[1], circle=circle)
    assert step.rating - step.change == rating


def test_someone_who_sat_twice_has_that_game_once(four):
    guest = make_player("Ann")
    played(guest, four[0], four[1])
    merge(guest, four[0])
    assert four[0].results.count() == row(four[0], own_board(four[1].pk)).games == 1
    assert not guest.results.exists()
    assert not guest.standings.exists()


def test_a_guest_merged_in_mid_game_is_on_no_board_twice(four, family):
    guest = make_player("Ann")
    game = make_game("tree", [guest, four[0]], circle=family)
    merge(guest, four[0])
    assert game.results.count() == 2
    assert len(rows_for(four[0], f"/c/{family.slug}/leaderboards/")) == 1
    assert rebuild() == (1, 0)


@pytest.mark.parametrize("seed", range(3))
def test_rerate_gets_the_same_numbers_after_merges_and_deletions(four, clock, seed):
    dice = random.Random(seed)
    crowd = [*four, *(make_player(f"Guest {n}") for n in range(5))]
    zones = ("Asia/Taipei", "America/Denver")
    circles = [Circle.objects.create(name="C", owner=four[0], time_zone=zone) for zone in zones]
    for number in range(1, 31):
        clock.shift(timedelta(days=dice.randrange(40)))
        table = dice.sample([*crowd, "bot"] if number % 3 else four, dice.randint(2, 4))
        quirk = dice.choice([{}, {"unrated": True}, {"turns": 2, "stand_in_turns": 1}])
        seats = {table[0]: quirk, table[1]: {"reactions_ms": [dice.randrange(100, 900)]}}
        kind, circle = dice.choice(["tree", "rush"]), dice.choice([*circles, None])
        played(*table, kind=kind, circle=circle, seats=seats)
        if number % 10 == 0:
            seen = all_steps()
            merge(crowd.pop(), dice.choice(crowd))
            assert all_steps() == seen
    delete(four[1])
    circles[1].delete()
    assert rebuild() == (30, 0)


def test_rerate_mends_damage_and_says_so(four):
    played(*four)
    steps, rating = all_steps(), row(four[0]).rating
    Standing.objects.filter(pk=row(four[0]).pk).update(rating=1)
    Step.objects.first().delete()
    said = StringIO()
    call_command("rerate", stdout=said)
    call_command("rerate", stdout=said)
    assert said.getvalue().splitlines() == [
        "Games counted: 1. Rows corrected: 2.",
        "Games counted: 1. Every number is the same.",
    ]
    assert (all_steps(), row(four[0]).rating) == (steps, rating)


def test_rerate_locks_nothing_when_nothing_is_wrong(four, monkeypatch):
    played(*four)
    monkeypatch.setattr(rebuilding, "lock", None)
    assert rebuild() == (1, 0)


@pytest.mark.parametrize("at", range(6))
@pytest.mark.parametrize("meanwhile", ["game", "merge", "circle"])
def test_rerate_mends_damage_while_the_site_goes_on(four, family, monkeypatch, meanwhile, at):
    guest = make_player("Guest")
    for table in (four, [guest, *four[1:]], four[::-1]):
        played(*table, circle=family)
    Standing.objects.update(mu=1, wins=9)
    Step.objects.update(rating=1)
    events = {
        "game": lambda: played(*four[1:], four[0], circle=family),
        "merge": lambda: merge(guest, four[0]),
        "circle": family.delete,
    }
    locks, locked = count(), rebuilding.Corrections.locked
    depth = len(connection.atomic_blocks)

    def after_something_else(corrections):
        if len(connection.atomic_blocks) == depth and next(locks) == at:
            events.pop(meanwhile)()
        return locked(corrections)

    monkeypatch.setattr(rebuilding, "PLAYERS_AT_ONCE", 2)
    monkeypatch.setattr(rebuilding.Corrections, "locked", after_something_else)
    assert rebuild().corrected
    assert meanwhile not in events
    assert rebuild().corrected == 0


@pytest.mark.django_db(transaction=True)
def test_games_that_end_at_once_all_count_once(four):
    games = [seated(*four[turn:], *four[:turn]) for turn in range(4)]
    work = [lambda game=game: finish(game) for game in (*games, games[0])]
    work.append(rebuild)
    together = Barrier(len(work))

    def run(job):
        together.wait()
        try:
            job()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(work)) as threads:
        list(threads.map(run, work))
    assert Result.objects.count() == 16
    assert [(row(each).games, row(each).wins, row(each).rated_games) for each in four] == [
        (4, 1, 4)
    ] * 4
    assert rebuild() == (4, 0)


@pytest.mark.parametrize("account", [True, False])
def test_deleting_oneself_in_mid_game_does_not_change_whether_it_is_rated(account):
    wendy, bob = make_player(account=True), make_player("Bob", account=True)
    poki = make_player("Poki", account=account)
    game = make_game(players=[wendy, bob, poki])
    delete(poki)
    finish(game)
    assert Standing.objects.filter(board=SITE, player=wendy).exists() == account
    assert rebuild().corrected == 0
