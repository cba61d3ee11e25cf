from threading import BoundedSemaphore
from unittest.mock import patch

import pytest

from games.bots import coach
from games.processes import PoolError
from games.rules.records import read
from games.rules.tree import Take, view
from games.standings.models import Result, Standing
from games.standings.verify import faults_of
from games.tables.models import Game
from games.tables.store import record_of
from games.tree import turns
from games.tree.drafts import Draft
from games.tree.learning import tasks, thinking
from games.tree.learning.guided import SEED
from games.tree.learning.models import Review
from harness.factories import client_for
from harness.reviews import badly_played, stored_review
from harness.tree_games import HTMX, new_game, play, play_until, position, seat, words

pytestmark = pytest.mark.django_db
LEFT_ROW = {"code": "left_row", "row": 2, "rival": 1}


class Reviewed:
    """Seat 0 always took row 1. At each of `places`, the coach would have taken row 2."""

    def __init__(self, game=None, places=(0, 2, 4)):
        self.game = game or badly_played()
        record = record_of(self.game)
        self.at = list(record.rules.positions(record.start(), record.moves))
        stored_review(self.game, {n: (self.take(n, 2), LEFT_ROW) for n in places})
        self.client = client_for(seat(self.game, 0).player)
        self.url = f"{self.game.get_absolute_url()}review/"

    def take(self, place, row):
        return Take(0, row, self.at[place].hands[0][: row - 1])

    def post(self, place, row, path="", **options):
        form = {}
        for name, value in Draft.of(self.take(place, row)).fields:
            form.setdefault(name, []).append(value)
        return self.client.post(f"{self.url}{place + 1}/{path}", form, **options)

    def practise(self, place=2):
        return Game.objects.get(slug=self.post(place, 2, "play-on/").url.split("/")[2])


def judged(verdict):
    return patch.object(thinking, "run_in_pool", return_value={"verdict": verdict})


def test_the_review_marks_every_costly_move_and_folds_the_answers_away():
    done = Reviewed()
    page = done.client.get(done.url)
    assert [mark.label for mark in page.context["chart"].marks] == ["1", "3", "5"]
    assert page.text.count('class="chart-mark"') == 3
    for moment in page.text.split('aria-labelledby="moment-')[1:]:
        shown, folded = moment.split("</section>")[0].split("<details>")
        assert "Try it again" in shown
        assert "row 2" not in shown
        assert "Take row 2" in folded


def test_a_retry_shows_the_board_as_it_was_and_not_the_answer():
    done = Reviewed()
    page = done.client.get(f"{done.url}3/")
    assert page.context["view"] == view(done.at[2], 0)
    assert "Can you find a better move? You took row 1" in words(page)
    assert not page.context["draft"]
    assert "You left row 2" not in words(page)
    answer = done.client.get(f"{done.url}3/?answer")
    assert answer.context["draft"].move(0) == done.take(2, 2)
    assert "You left row 2" in words(answer)
    assert f'href="{done.url}5/"' in answer.text
    assert not Review.objects.get().solved


def test_the_real_coach_accepts_its_own_move_without_a_script():
    done = Reviewed()
    assert done.client.get(f"{done.url}3/?tap=row-2").context["choosing"].is_ready
    assert "Yes! That is the coach’s move." in words(done.post(2, 2, follow=True))
    assert words(done.client.get(done.url)).count("You found a better move") == 1


@pytest.mark.parametrize(
    ("verdict", "said"),
    [("good", "about as good"), ("closer", "Better than before"), ("costly", "a stronger move")],
)
def test_only_a_good_move_ends_the_retry(verdict, said):
    done = Reviewed()
    with judged(verdict) as asked:
        page = done.post(2, 3, headers=HTMX)
    assert asked.call_args.args[:3] == (coach.judge_retry, view(done.at[2], 0), done.take(2, 3))
    assert said in words(page)
    assert ("Play on from here" in words(page)) == (verdict == "good")
    assert bool(Review.objects.get().solved) == (verdict == "good")


def test_the_old_move_and_an_illegal_one_need_no_thought():
    done = Reviewed()
    with judged("good") as asked:
        assert "the move that you played" in words(done.post(2, 1, headers=HTMX))
        for path in ("", "play-on/"):
            page = done.client.post(f"{done.url}3/{path}", {"row": 5}, follow=True)
            assert "these cards do not allow it" in words(page)
    asked.assert_not_called()
    assert Game.objects.count() == 1


def test_a_busy_coach_loses_no_move(monkeypatch):
    done = Reviewed()
    with patch.object(thinking, "run_in_pool", side_effect=PoolError):
        failed = done.post(2, 3, headers=HTMX)
    monkeypatch.setattr(thinking, "_thinkers", BoundedSemaphore(0))
    for page in (failed, done.post(2, 3, follow=True)):
        assert "The coach is busy" in words(page)
        assert page.context["choosing"].draft.move(0) == done.take(2, 3)


def test_only_the_player_can_retry_and_only_a_costly_move(client):
    done = Reviewed()
    for number in (0, 2, 7, 999):
        assert done.client.get(f"{done.url}{number}/").url == done.url
    for other in (client, client_for(seat(done.game, 1).player)):
        done.client = other
        assert done.client.get(f"{done.url}3/").url == done.url
        assert done.post(2, 2, "play-on/").url == done.url
    assert Game.objects.count() == 1


def test_a_game_that_is_played_on_is_a_whole_record_and_counts_for_nothing():
    done = Reviewed()
    counted = list(Result.objects.values()), list(Standing.objects.values())
    game = done.practise()
    assert [each.bot for each in game.seats.all()] == ["", coach.PERSON]
    assert position(game).log[:2] == done.at[2].log
    assert position(game).log[2].move == done.take(2, 2)
    assert not list(faults_of(game))
    board = words(done.client.get(game.get_absolute_url()))
    assert "It does not count." in board
    assert "Secret until" not in board

    play_until(game, lambda now: now.over)
    assert not list(faults_of(game))
    assert (list(Result.objects.values()), list(Standing.objects.values())) == counted
    result = words(done.client.get(game.get_absolute_url()))
    assert "this was a practice" in result
    assert "Back to the review" in result
    assert "Rematch" not in result
    assert "from move 3 of an earlier game" in words(done.client.get(f"/g/{game.slug}/replay/"))
    download = done.client.get(f"/g/{game.slug}/record.json")
    assert read(download.getvalue()).end() == position(game)


def test_a_watcher_of_the_new_game_gets_no_link_to_the_old_one(client):
    done = Reviewed()
    game = play_until(done.practise(), lambda now: now.over)
    assert done.game.slug not in client.get(game.get_absolute_url()).text


def test_playing_on_keeps_bots_vp_and_resignations():
    game = new_game(("Wendy", "Bob"), bots=("elf",), option=9)
    turns.resign(game, seat(game, 1))
    play_until(game, lambda now: now.turn == 0 and now.vp[2])
    place = game.move_count
    play(game, how=lambda _: Take(0, 1))
    turns.resign(game, seat(game, 0))
    game.refresh_from_db()
    done = Reviewed(game, [place])
    then = done.client.get(f"{done.url}{place + 1}/").context["board"]
    assert [each.conduct for each in then.seats] == ["", "left", ""]
    again = done.practise(place)
    assert [each.conduct for each in again.seats.all()] == ["", "left", ""]
    assert (seat(again, 2).name, seat(again, 2).to_play) == (seat(game, 2).name, True)
    assert not list(faults_of(again))


def test_playing_on_from_the_guided_game_has_no_guide():
    game = new_game(("Wendy",), bots=("elf",), seed=SEED)
    play(game, how=lambda _: Take(0, 3, position(game).hands[0][:2]))
    turns.resign(game, seat(game, 0))
    game.refresh_from_db()
    done = Reviewed(game, [0])
    assert 'id="guide"' not in done.client.get(done.practise(0).get_absolute_url()).text


def test_the_review_of_such_a_game_leaves_the_copied_moves_alone():
    game = play_until(Reviewed().practise(), lambda now: now.over)
    tasks.begin_review(seat(game, 0))
    with patch.object(tasks, "run_in_pool", return_value={"mistake": None}) as asked:
        for _ in range(3):
            tasks.judge_next.run(seat(game, 0).pk)
    assert [bool(call.args[2]) for call in asked.call_args_list] == [False, False, True]


def test_an_address_cannot_claim_that_a_move_was_right():
    reviewed = Reviewed()
    assert "coach’s move" not in words(reviewed.client.get(f"{reviewed.url}3/?row=1&verdict=same"))
