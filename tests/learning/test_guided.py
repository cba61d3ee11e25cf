import re
from random import Random

import pytest

from games.bots.tree import choose
from games.players.models import Player
from games.rules.tree import CARDS, Skip, Take, apply, start, view
from games.tables.models import Game
from games.tree import drafts
from games.tree.learning import guided
from games.tree.learning.lessons import lesson_for, step_for
from harness.tree_games import Tab, new_game, play, position, words

pytestmark = pytest.mark.django_db
TAPS = ["best", "clear", "slot-1", "fewer-bell", *(f"row-{n}" for n in range(1, 6))]
TAPS += [f"card-{card}" for card in CARDS]


def test_following_the_guide_teaches_everything_in_a_few_taps_and_wins(client):
    assert client.get("/learn/tree/").status_code == 405
    client.post("/learn/tree/")
    game = Game.objects.get()
    tab, topics, taps = Tab(game, client=client), [], 0
    while not (now := position(game)).over:
        if now.turn:
            play(game)
            tab.refresh()
            continue
        taps += 1
        target = re.search(r'data-next="([^"]+)"', tab.html)[1]
        assert f'id="{target}"' in tab.html
        if target == "confirm":
            topics.append(lesson_for(view(now, 0)).topic)
            tab.post("move")
        else:
            tab.tap(target)
    assert topics == ["take", "pay", "sets", "discards", "santa", "collect", "last_round"]
    assert now.log[4].losses  # the first set, which the next lesson explains
    assert now.places == (1, 2)
    assert taps <= 20
    assert "Play a real game" in tab.text

    client.post(f"{tab.url}rematch/")
    assert not guided.is_guided(Game.objects.get(rematch_of=game))


@pytest.mark.parametrize("whim", range(12))
def test_the_guide_always_has_a_step_that_works_whatever_the_learner_taps(whim):
    random, now = Random(whim), start(guided.SEED, 2, guided.TARGET)
    while not now.over:
        seen = view(now, now.turn)
        move = choose(guided.TEACHER, seen)
        if now.turn == 0 and not isinstance(move, Skip):
            draft, advised = drafts.Draft(), lesson_for(seen).move
            for tap in random.choices(TAPS, k=random.randrange(5)):
                draft = drafts.after_tap(draft, seen, tap)
            for _ in range(7):
                if (target := step_for(advised, draft, seen).target) == "confirm":
                    break
                draft = drafts.after_tap(draft, seen, target)
            assert target == "confirm"
            move = draft.move(0)
        now = apply(now, move)


def test_only_the_step_of_a_guided_game_counts_as_advised():
    game, first = Game(seed=guided.SEED), view(start(guided.SEED, 2, guided.TARGET), 0)
    assert guided.was_advised(game, first, Take(0, 1))
    assert not guided.was_advised(game, first, Take(0, 2, first.hand[:1]))
    assert not guided.was_advised(Game(seed="tinsel"), first, Take(0, 1))


def test_a_private_site_teaches_no_stranger(client, settings):
    settings.XMAS_INVITE_ONLY = True
    assert client.post("/learn/tree/").status_code == 403
    assert not Player.objects.exists()


def test_other_games_have_no_guide_and_a_learner_who_resigns_is_still_offered_one(client):
    assert 'id="guide"' not in Tab(new_game(("Wendy",), bots=("elf",)), 0).html
    client.post("/learn/tree/")
    tab = Tab(Game.objects.get(seed=guided.SEED), client=client)
    said = words(tab.post("do/resign"))
    assert "Play a real game" in said
    assert "Well done" not in said
