import re
from collections import Counter
from datetime import timedelta
from unittest.mock import patch

import pytest

from games.bots import coach
from games.jobs.worker import run_due, run_next
from games.people.deleting import delete
from games.people.merging import merge
from games.processes import PoolError
from games.rules.tree import Score, Set, Take, view
from games.tables import store
from games.tables.models import Move
from games.tree.ladder.climb import Climb
from games.tree.learning import chances, tasks
from games.tree.learning.guided import EARLIER_SEEDS, start_guided
from games.tree.learning.lessons import lesson_for
from games.tree.learning.models import Review
from games.tree.learning.report import report
from games.tree.learning.surprises import gain
from games.tree.learning.thinking import HINTER
from games.tree.learning.words import REASONS, advice, as_played, why
from harness.factories import client_for, make_player
from harness.reviews import badly_played, stored_review
from harness.tree_games import (
    HTMX,
    new_game,
    play,
    play_until,
    position,
    seat,
    sensible_move,
    words,
)

pytestmark = pytest.mark.django_db


def url(game):
    return f"{game.get_absolute_url()}review/"


def quick_judge(_judge, view, move, timeout):
    return {
        "number": len(view.log),
        "chance": 0.5,
        "move": move and move.as_record(),
        "mistake": None,
    }


def test_the_real_coach_reviews_a_game_a_turn_at_a_time():
    game = badly_played()
    client = client_for(seat(game, 0).player)
    assert "Review my game" in words(client.get(game.get_absolute_url()))
    client.get(url(game))
    assert not Review.objects.exists()
    client.post(url(game))
    run_next("slow")
    assert f"Moves looked at: 1 of {game.move_count}" in words(client.get(url(game), headers=HTMX))
    client.post(url(game))
    assert len(Review.objects.get().turns) == 1
    run_due()
    page = client.get(url(game))
    moments = page.context["moments"]
    assert 1 <= len(moments) <= 3
    for moment in moments:
        assert moment.number % 2 == 1
        assert moment.draft.is_ready(moment.view)
        assert moment.chance_better >= moment.chance_played
        assert f"replay/?move={moment.number}" in page.text
    assert len(page.context["chart"].rows) == game.move_count + 1
    assert page.context["chart"].rows[-1][1] == ["0"]
    assert client.get(url(game), headers=HTMX)["HX-Retarget"] == "#review"


def test_a_review_goes_on_from_where_it_was_interrupted(clock):
    game = badly_played()
    tasks.begin_review(seat(game, 0))
    with patch.object(tasks, "run_in_pool", quick_judge):
        run_next("slow")
    with patch.object(tasks, "run_in_pool", side_effect=PoolError):
        run_next("slow")
    clock.shift(timedelta(minutes=1))
    with patch.object(tasks, "run_in_pool", side_effect=SystemExit), pytest.raises(SystemExit):
        run_next("slow")  # the server dies with the job in hand
    clock.shift(timedelta(minutes=5))
    with patch.object(tasks, "run_in_pool", side_effect=quick_judge) as judged:
        run_due()
    assert judged.call_count == game.move_count
    assert [turn["number"] for turn in Review.objects.get().turns] == [*range(game.move_count + 1)]


def test_nobody_is_judged_for_a_stand_ins_move():
    game = badly_played()
    first = Move.objects.get(game=game, number=1)
    first.data["stand_in"] = True
    first.save()
    tasks.begin_review(seat(game, 0))
    with patch.object(tasks, "run_in_pool", quick_judge):
        run_due()
    assert [bool(turn["move"]) for turn in Review.objects.get().turns[:3]] == [False, False, True]


def test_only_a_player_gets_a_review_and_only_after_the_game(client):
    running, over = new_game(), badly_played()
    play(running, 2)
    assert client_for(seat(running, 0).player).post(url(running)).url == running.get_absolute_url()
    assert client.post(url(over)).url == over.get_absolute_url()
    assert not Review.objects.exists()
    stored_review(over)
    assert client_for(seat(over, 1).player).get(url(over)).context["review"] is None


def test_a_game_without_a_clear_mistake_is_told_so_kindly():
    game = badly_played()
    stored_review(game)
    assert "Nicely played!" in words(client_for(seat(game, 0).player).get(url(game)))


def test_no_chance_is_certain_until_the_game_is_over():
    game = badly_played()
    review = stored_review(game)
    for turn in review.turns:
        turn["chance"] = turn["number"] % 2
    *still_open, last = [int(row[1][0]) for row in report(review)["chart"].rows]
    assert 0 < min(still_open) < max(still_open) < 100
    assert last in (0, 100)


def test_the_chances_allow_for_the_opponents_level():
    opening = []
    for level in ("level-1", "level-4", "level-8"):
        chart = report(stored_review(badly_played(("Wendy",), bots=(level,))))["chart"]
        opening.append(int(chart.rows[0][1][0]))
    assert opening[0] > opening[1] + 10 > opening[2] + 20


def test_the_best_move_is_the_one_that_gained_most_over_the_others():
    game = badly_played()
    review = stored_review(game)
    assert report(review)["best"] is None  # as in reviews that were stored without merits
    for number, others in ((0, 0.5), (2, 0.2), (4, 0.55)):
        review.turns[number]["merit"] = {"chance_played": 0.6, "chance_others": others}
    review.save()
    said = words(client_for(seat(game, 0).player).get(url(game)))
    assert re.search(r"Your best move Move 3 \d+% to win You took row 1", said)


def test_a_risk_is_said_to_have_happened_if_the_record_shows_it():
    game = badly_played()
    taken = position(game).log[1].move.row
    for row in (taken, taken % 5 + 1):
        review = stored_review(
            game, {0: (Take(0, 1), {"code": "left_row", "row": row, "rival": 1})}
        )
        why = report(review)["moments"][0].why
        assert why.text.endswith("Bob would take it. That is what happened.") == (row == taken)
        assert "<bdi>Bob</bdi>" in why.html
        review.delete()


def test_the_guides_own_moves_are_never_mistakes():
    def taught(game):
        now = position(game)
        return sensible_move(game) if now.turn else lesson_for(view(now, 0)).move

    game = start_guided(make_player("Nan"))
    play(game, 2, taught)
    stray = Take(0, 1) if taught(game) != Take(0, 1) else Take(0, 2, position(game).hands[0][:1])
    play(game, how=lambda _: stray)
    play_until(game, lambda now: now.over, taught)
    blamed = dict.fromkeys(range(0, game.move_count, 2), (Take(0, 1), {"code": "long_run"}))
    assert [moment.number for moment in report(stored_review(game, blamed))["moments"]] == [3]


def test_no_move_is_blamed_in_a_game_with_an_earlier_guide():
    game = badly_played(seed=EARLIER_SEEDS[0])
    stored_review(game, {0: (Take(0, 1), {"code": "long_run"})})
    page = client_for(seat(game, 0).player).get(url(game))
    assert not page.context["moments"]
    assert "looks for no mistakes" in words(page)


@pytest.mark.parametrize(("played", "assumed"), [([], 4), ([1], 2)])
def test_people_play_like_the_players_level_or_a_middle_one(played, assumed):
    game = badly_played()
    with patch.object(chances, "climb_of", return_value=Climb(2, Counter(played))):
        tasks.begin_review(seat(game, 0))
    with patch.object(tasks, "run_in_pool", quick_judge):
        run_due()
    page = client_for(seat(game, 0).player).get(url(game))
    assert f"people play like level {assumed}." in words(page)


def test_a_review_follows_its_seat_through_a_merge_and_outlives_a_rival():
    game = badly_played()
    stored_review(game, {0: (Take(0, 1), {"code": "left_row", "row": 1, "rival": 1})})
    account = make_player("Wendy", account=True)
    merge(seat(game, 0).player, account)
    assert "the risk that Bob would take it." in words(client_for(account).get(url(game)))
    delete(seat(game, 1).player)
    said = words(client_for(account).get(url(game)))
    assert "would take it." in said
    assert "Bob" not in said


@pytest.mark.parametrize("code", coach.REASONS)
def test_every_reason_is_one_sentence(code):
    facts = {"item": "bell", "rival": 1, "count": 4, "cards": 2, "row": 3, "total": 9}
    facts |= {"vp": 5, "played_vp": 1}
    reason = {"code": code, **{name: facts[name] for name in coach.REASONS[code]}}
    line = why(reason, Score(0, (Set("bell", 4),)), ["Wendy", "<Bob>"])
    assert line.text.count(".") == 1
    assert "%" not in line.text
    assert ("&lt;Bob&gt;" in line.html) == ("rival" in reason)
    assert ("4 bells" in line.text or "1 bell" in line.text) == ("item" in reason)
    assert set(REASONS) == set(coach.REASONS)


def test_a_hopeless_game_shows_its_worst_moves_and_no_equal_chances():
    game = badly_played(("Wendy",), bots=("level-8",))
    reason = {"code": "long_run"}
    review = stored_review(game, dict.fromkeys((0, 2, 4, 6), (Take(0, 1), reason)))
    review.level = "level-1"
    review.turns[0]["mistake"]["cost"] = 0.05
    review.save()
    assert [moment.number for moment in report(review)["moments"]] == [3, 5, 7]
    assert "% to win" not in words(client_for(seat(game, 0).player).get(url(game)))


def test_a_move_that_the_hint_advises_is_never_a_mistake():
    def harsh(function, *arguments, timeout):
        if function is not coach.judge:
            assert arguments[0] == HINTER
            return Take(0, 2 if arguments[1].log else 1)
        verdict = quick_judge(function, *arguments, timeout)
        return {**verdict, "mistake": verdict["move"] and {"cost": 0.2}}

    tasks.begin_review(seat(badly_played(), 0))  # in which every move takes row 1
    with patch.object(tasks, "run_in_pool", harsh):
        run_due()
    assert [bool(turn["mistake"]) for turn in Review.objects.get().turns[:3:2]] == [False, True]


def test_the_chart_spans_every_chance_so_that_a_small_dip_looks_small():
    review = stored_review(badly_played())
    ticks = [tick.label for tick in report(review)["chart"].levels]
    assert ticks == ["0", "25", "50", "75", "100"]


def test_a_reason_that_names_no_gain_is_followed_by_one():
    game = badly_played()
    better = Take(0, 4, store.record_of(game).start().hands[0])
    (moment,) = report(stored_review(game, {0: (better, {"code": "long_run"})}))["moments"]
    assert moment.surprise == gain(better, moment.view) is not None


def test_a_single_set_is_named_with_its_vp_once():
    move, seen = Score(0, (Set("bell", 3),)), view(position(new_game()), 0)
    assert [line.text for line in as_played(move, seen)] == ["You scored 1 VP: 3 bells."]
    assert [line.text for line in advice(move, seen)] == ["Score 1 VP: 3 bells."]


def test_a_ladder_games_review_leads_to_a_retry_and_then_to_the_next_game():
    game = badly_played(("Wendy",), bots=("level-2",), settings={"ladder": 2})
    review = stored_review(game, {0: (Take(0, 1), {"code": "long_run"})})
    client = client_for(seat(game, 0).player)
    for solved, main_action in (([], "Try it again"), ([1], "Play level 2 again")):
        review.solved = solved
        review.save()
        page = client.get(url(game))
        assert "Play level 2 again" in words(page)
        main = re.split("</?main", page.text)[1]
        (primary,) = re.findall(r'class="[^"]*primary.*?</(?:a|button)>', main, re.DOTALL)
        assert main_action in primary
        assert page.text.index(primary) < page.text.index("Your chance of winning")


def test_a_review_that_keeps_failing_says_so_and_can_be_tried_again(clock):
    game = badly_played()
    client, path = client_for(seat(game, 0).player), f"{game.get_absolute_url()}review/"
    client.post(path)
    with patch.object(tasks, "run_in_pool", side_effect=PoolError("no worker")):
        for _try in range(tasks.STALLED_AT):
            assert "Moves looked at: 0" in client.get(path, headers=HTMX).text
            clock.shift(timedelta(minutes=1))
            run_next("slow")
    polled = client.get(path, headers=HTMX)
    assert polled["HX-Retarget"] == "#review"
    assert all("could not finish" in page.text for page in (polled, client.get(path)))
    assert "Moves looked at: 0" in client.post(path, follow=True).text
    with patch.object(tasks, "run_in_pool", return_value={"mistake": None}):
        run_next("slow")
    assert "Moves looked at: 1" in client.get(path).text
