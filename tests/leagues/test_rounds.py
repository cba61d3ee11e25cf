from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import date, timedelta

import pytest
from django.db import connection
from django.utils import timezone

from games.jobs.signals import outage_ended
from games.jobs.worker import run_due
from games.leagues import entries, organising, rounds, store, tasks, verify
from games.leagues.models import League
from games.leagues.table import table_of
from games.lobby.cleanup import close_table
from games.lobby.rematch import rematch
from games.notices.models import Notice
from games.standings import circles
from games.standings.models import Step
from games.tables.models import Seat, Status
from games.tree import notices, paces, turns
from games.tree.models import MISSES_ALLOWED, Clock, Presence
from harness.factories import make_player
from harness.leagues import make_league, play_out, play_round, players_of
from harness.tree_games import events, told

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]


def minute_passes():
    tasks.check.run()
    run_due()


def test_a_league_runs_itself_from_sign_up_to_champion(clock):
    league = make_league(7, start=False)
    clock.move_to(league.starts_at - timedelta(seconds=1))
    minute_passes()
    assert not league.fixtures.exists()
    clock.move_to(league.starts_at)
    for _stage in range(3):
        minute_passes()
        for game in store.games_in_play(league):
            play_out(game)
    minute_passes()

    league.refresh_from_db()
    table = table_of(league)
    assert [row.games for row in table.rows] == [4] * 7
    assert sum(row.points for row in table.rows) == 7 * 4 * 6
    assert [side.row for side in table.final.sides] == table.rows[:3]
    winner = table.final.game.seats.get(place=1).player
    assert league.entries.get(is_champion=True).player == winner
    assert Step.objects.filter(circle=league.circle).count() == 7 * 4 + 3
    last = table.rows[-1].entry.player
    assert {"turn", "over"} <= set(events(last))
    assert [title for event, title in told(last) if event == "league"][-2:] == [
        "The league’s final has begun in The Frost family",
        f"{winner.name} has won the league of The Frost family",
    ]
    assert verify.faults() == []


def test_a_round_waits_for_its_last_game():
    league = make_league(3)
    play_out(store.games_in_play(league).first())
    minute_passes()
    assert league.fixtures.count() == 2


@pytest.mark.django_db(transaction=True)
def test_two_processes_start_a_round_once():
    league = make_league(4, start=False)
    League.objects.update(first_day=date(2026, 12, 1))

    def advance(_number):
        with closing(connection):
            rounds.advance(league.pk)

    with ThreadPoolExecutor(3) as pool:
        list(pool.map(advance, range(3)))
    assert league.fixtures.count() == 2


def test_too_few_players_put_the_start_off_and_then_call_it_off(clock):
    league = make_league(2, days=8, start=False)
    owner = league.circle.owner
    clock.move_to(league.starts_at)
    minute_passes()
    league.refresh_from_db()
    assert (league.first_day, league.round) == (date(2026, 12, 3), 0)
    clock.move_to(league.starts_at)
    minute_passes()
    assert not League.objects.exists()
    assert told(owner) == [("league", "The league of The Frost family is cancelled")]


def test_the_forty_first_player_is_refused_and_forty_have_two_games_each():
    league, extra = make_league(40, start=False), make_player("Extra")
    circles.join(league.circle, extra)
    with pytest.raises(store.LeagueError, match="full"):
        entries.sign_up(league, extra)
    rounds.start_now(league)
    assert list(Counter(Seat.objects.values_list("player")).values()) == [2] * 40


def give_results(league, *games):
    """End the round's games with these (player, VP) in order of place, without playing them."""
    for game, order in zip(store.games_in_play(league), games, strict=True):
        for place, (player, vp) in enumerate(order, 1):
            game.seats.filter(player=player).update(place=place, vp=vp)
        game.status, game.ended_at = Status.FINISHED, game.started_at
        game.save()


def ranking(league):
    return [(row.entry.player, row.points) for row in table_of(league).rows]


def test_ties_go_to_wins_then_vp_then_the_earlier_sign_up():
    league = make_league(3)
    a, b, c = players_of(league)
    give_results(league, [(c, 12), (a, 11), (b, 1)], [(b, 12), (a, 11), (c, 2)])
    assert ranking(league) == [(c, 12), (b, 12), (a, 12)]
    Seat.objects.filter(player=b, vp=1).update(vp=2)
    assert ranking(league) == [(b, 12), (c, 12), (a, 12)]


def test_a_stand_ins_win_earns_nothing_and_costs_the_others_nothing():
    league = make_league(4)
    game = store.games_in_play(league).first()
    play_out(game)
    first, *others = [seat.player for seat in game.seats.order_by("place")]
    game.seats.filter(player=first).update(turns=8, stand_in_turns=6)
    assert ranking(league)[0] == (first, 12)
    game.seats.filter(player=first).update(stand_in_turns=7)
    assert dict(ranking(league)) == {first: 0, others[0]: 12, others[1]: 8, others[2]: 4}


def keep_away(player):
    player.seats.update(turns=8, stand_in_turns=8)


def test_someone_who_vanished_is_waited_for_only_once_in_the_next_round():
    league = make_league(3)
    a, b, c = players_of(league)
    give_results(league, *[[(a, 12), (b, 5), (c, 1)]] * 2)
    keep_away(a)
    rounds.advance(league.pk)
    waiting = Presence.objects.filter(seat__game__ended_at=None)
    assert [(each.seat.player, each.missed) for each in waiting] == [(a, MISSES_ALLOWED - 1)] * 2


def test_a_leader_who_vanished_is_passed_over_for_the_final():
    league = make_league(3, days=7)
    a, b, c = players_of(league)
    give_results(league, *[[(a, 12), (c, 5), (b, 1)]] * 2)
    keep_away(a)
    rounds.advance(league.pk)
    assert [seat.player for seat in store.games_in_play(league).get().seats.all()] == [c, b]


def test_games_that_the_operator_closes_are_draws_and_the_table_decides_such_a_final():
    league = make_league(3, days=7)
    close_table(store.games_in_play(league).first().pk)
    assert [points for _player, points in ranking(league)] == [6, 6, 6]
    play_round(league)
    close_table(store.games_in_play(league).get().pk)
    minute_passes()
    assert league.entries.get(is_champion=True).player == ranking(league)[0][0]


def test_resigning_the_final_loses_it():
    league = make_league(3, days=7)
    play_round(league)
    final = store.games_in_play(league).get()
    leader, second = final.seats.all()
    turns.resign(final, leader)
    minute_passes()
    assert league.entries.get(is_champion=True).player == second.player


def test_cancelling_leaves_ordinary_games():
    league = make_league(3)
    games, (owner, member, _third) = list(store.games_in_play(league)), players_of(league)
    organising.cancel(league, by=owner)
    assert not League.objects.exists()
    for game in games:
        game.refresh_from_db()
        assert (game.status, paces.pace_of(game)) == (Status.PLAYING, paces.DAILY)
    assert "league" not in events(owner)
    assert told(member)[-1] == ("league", "The league of The Frost family is cancelled")


def test_a_rematch_is_an_ordinary_game():
    league = make_league(3)
    game = store.games_in_play(league).first()
    play_out(game)
    assert paces.pace_of(rematch(game, game.host)) is paces.DAILY


DAMAGE = {
    "belongs to no entry": lambda league: league.entries.first().seats.clear(),
    "has 1 games in round 1": lambda league: league.fixtures.first().delete(),
    "in play after its round": lambda league: League.objects.update(round=2, rounds=1),
    "stored champion": lambda league: league.entries.update(is_champion=True),
}


@pytest.mark.parametrize("fault", DAMAGE)
def test_verify_names_what_does_not_match(fault):
    league = make_league(3)
    assert verify.faults() == []
    DAMAGE[fault](league)
    assert fault in verify.faults()[0]


@pytest.mark.parametrize("missed", [1, 2])
def test_resigning_the_final_never_wins_the_title(missed):
    league = make_league(3, days=7)
    while not league.in_final:
        play_round(league)
    final = store.games_in_play(league).get()
    leader, rival = final.seats.all()
    final.seats.filter(pk=rival.pk).update(turns=missed, stand_in_turns=missed)
    turns.resign(final, leader)
    rounds.advance(league.pk)
    assert league.entries.get(is_champion=True).player == rival.player


def test_an_outage_locks_leagues_before_tree_locks_their_games():
    now = timezone.now()
    called = [each for each, _ in outage_ended.send(None, began=now, ended=now)]
    in_tree = [each for each in called if each.__module__.startswith("games.tree")]
    assert called.index(rounds.absorb_outage) < called.index(in_tree[0])


def test_only_a_league_games_notices_name_the_league():
    league = make_league(3)
    game, named = store.games_in_play(league).first(), f"{league.circle.name} league: "
    notices.reminder(game, Clock.objects.get(seat__game=game))
    play_out(game)
    sent = Notice.objects.filter(path=game.get_absolute_url())
    assert {notice.event for notice in sent} >= {"started", "turn", "reminder", "over"}
    assert all(notice.title.startswith(named) for notice in sent)
    again = rematch(game, game.host)
    notices.closed(again, list(game.seats.all()), None)
    titles = [notice.title for notice in Notice.objects.filter(path=again.get_absolute_url())]
    assert titles
    assert not any(named in title for title in titles)
