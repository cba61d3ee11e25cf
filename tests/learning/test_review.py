from datetime import timedelta
from unittest.mock import patch

import pytest

from games.bots import coach
from games.jobs.worker import run_due, run_next
from games.people.deleting import delete
from games.people.merging import merge
from games.processes import PoolError
from games.rules.tree import Score, Set, Take
from games.tables.models import Move
from games.tree.learning import tasks
from games.tree.learning.models import Review
from games.tree.learning.words import REASONS, why
from harness.factories import client_for, make_player
from harness.reviews import badly_played, stored_review
from harness.tree_games import HTMX, new_game, play, seat, words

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
        assert moment.chance_better > moment.chance_played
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
    clock.shift(timedelta(minutes=3))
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


def test_a_review_follows_its_seat_through_a_merge_and_outlives_a_rival():
    game = badly_played()
    stored_review(game, {0: (Take(0, 1), {"code": "left_row", "row": 1, "rival": 1})})
    account = make_player("Wendy", account=True)
    merge(seat(game, 0).player, account)
    assert "the best one, for Bob." in words(client_for(account).get(url(game)))
    delete(seat(game, 1).player)
    said = words(client_for(account).get(url(game)))
    assert "the best one, for" in said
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
