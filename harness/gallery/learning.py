from playwright.sync_api import expect

from harness.journeys import tap

SET_UP = """
from django.db import transaction
from games.bots.tree.sets import best_sets
from games.jobs.models import Job
from games.rules.tree import Score, apply, view
from games.tables.store import record_of
from games.tree import turns
from games.tree.learning.guided import start_guided
from games.tree.learning.tasks import begin_review
from harness.guided import advised_move
from harness.reviews import *
from harness.tree_games import play

def taught(game):
    return advised_move(position(game))

nan, zoe = make_player("Nan"), make_player("Zoë")
games = {name: start_guided(nan) for name in ("first", "paying", "discards", "last", "taught")}
for name, moves in dict(paying=2, discards=8, last=12, taught=14).items():
    play(games[name], moves, taught)
games["hint"] = new_game([nan], bots=["elf"])
games |= {name: badly_played([nan, zoe]) for name in ("unasked", "thinking", "stalled", "kind")}
Review.objects.create(seat=seat(games["thinking"], 0), turns=[{}] * 2, total=8)
with transaction.atomic():  # the server must not run the job meanwhile
    begin_review(seat(games["stalled"], 0))
    Job.objects.filter(task="learning.review").update(attempts=9, due_at="2099-01-01 00:00Z")
kind = stored_review(games["kind"])
kind.turns[2]["merit"] = {"chance_played": 0.6, "chance_others": 0.4}
kind.save()

games["mistakes"] = play_until(new_game([nan, zoe], option=9), lambda now: now.over)
record = record_of(games["mistakes"])
at = list(record.rules.positions(record.start(), record.moves))
stored_review(games["mistakes"], {
    2: (Take(0, 3, at[2].hands[0][:2]), dict(code="fed_rival", item="bell", row=2, rival=1)),
    8: (Score(0, best_sets(at[8].hands[0])), dict(code="exposed", item="gift", count=6, rival=1)),
})
result = {name: game.get_absolute_url() for name, game in games.items()} | {"nan": token_for(nan)}
"""


def scenes(server, phones):
    made = server.run(SET_UP)
    page = phones(server.url, made["nan"])
    for name in ("first", "discards", "last", "taught", "paying"):
        page.goto(made[name])
        if name == "paying":
            tap(page, "row-2")
        yield f"guided-tree-{name}", page
    tap(page, "row-3")
    yield "guided-tree-astray", page
    page.goto(made["hint"])
    page.locator("#hint").click()
    expect(page.locator("#hint-words")).to_be_visible()
    yield "hint", page
    for name in ("unasked", "thinking", "stalled", "kind", "mistakes"):
        page.goto(made[name] + "review/")
        yield f"review-{name}", page
    page.get_by_text("Show the answer").last.click()
    yield "review-answer", page
    page.get_by_role("link", name="Try it again").first.click()
    yield "retry", page
    page.locator("#answer").click()
    yield "retry-answer", page
    page.locator("#play-on").click()
    yield "played-on", page
