"""A stranger's way from the guided game to a win, the next level, and a lesson from a mistake."""

import re
from functools import partial

from playwright.sync_api import expect

from games.bots.tree import choose
from games.rules.tree import Take, start, view
from games.tree.drafts import proposed_payment
from harness import fixed_site
from harness.guided import followed
from harness.journeys import tap
from harness.tree_taps import taps_for

SEED = "evening-273"
MISTAKE, BETTER = Take(0, 1), Take(0, 4, ("reindeer", "reindeer", "tree"))  # as first moves


def next_move(now, bot_seed):
    """Level 1's move, or that of a player who is sound after their first."""
    seen = view(now, now.turn)
    if now.turn:
        return choose("level-1", seen, bot_seed)
    move = choose("reindeer", seen) if now.log else MISTAKE
    return Take(0, move.row, proposed_payment(seen, move.row)) if isinstance(move, Take) else move


def shortest_win():
    """A seed for level 1, and the game's positions. It is sought, since level 1 may be retuned."""
    first = start(SEED, 2, fixed_site.TARGET)
    games = [(seed, followed(first, partial(next_move, bot_seed=seed))) for seed in range(30)]
    won = [(seed, path) for seed, path in games if path[-1].places == (1, 2)]
    return min(won, key=lambda game: len(game[1]))


def expect_moves(page, moves):
    expect(page.locator("[form=choice][name=seen]")).to_have_value(str(moves))


def play(page, move, now):
    tap(page, *taps_for(move, view(now, 0))[0], "confirm")


def control_named_by(page, step):
    """What a learner who reads this step would tap."""
    if row := re.search(r"Tap row (\d)", step):
        return page.get_by_role("button", name=re.compile(rf"^Row {row[1]}\b"))
    if card := re.search(r"in your hand: (.+)", step):
        return page.locator(".hand button").filter(has=page.get_by_label(card[1], exact=True))
    return page.get_by_role("button", name=re.search("“(.+)”", step)[1])


def test_from_the_guided_game_to_a_win_at_level_1_a_review_and_a_retry(serve, phones):
    bot_seed, path = shortest_win()
    server = serve(program=fixed_site.PROGRAM, LADDER_SEED=SEED, BOT_SEED=str(bot_seed))
    page = phones(server.url, viewport={"width": 375, "height": 553}, reduced_motion="reduce")
    page.goto("/")
    page.get_by_role("region", name="Christmas Tree").get_by_text("Teach me").click()
    for moves in range(0, len(followed()) - 1, 2):
        expect_moves(page, moves)
        for _tap in ("choose", "confirm"):
            expect(page.locator(".ringed")).to_be_in_viewport(ratio=1)
            control_named_by(page, page.locator("#guide-step").inner_text().strip()).click()
    expect(page.locator("#result-title")).to_have_text("You win!")

    page.get_by_role("button", name="Play level 1").click()
    for now in path[:-1:2]:
        expect_moves(page, len(now.log))
        play(page, next_move(now, bot_seed), now)
    expect(page.locator("#beaten")).to_contain_text("level 1")
    expect(page.locator("main .primary")).to_contain_text("Play level 2")

    page.get_by_role("button", name="Review my game").click()
    first_move = page.get_by_role("region", name="Move 1", exact=True)
    expect(first_move).to_be_visible(timeout=180_000)
    expect(first_move.get_by_text("A better move")).to_be_hidden()
    expect(page.locator("main .primary")).to_be_in_viewport(ratio=1)
    first_move.get_by_role("link", name="Try it again").click()
    play(page, MISTAKE, path[0])
    expect(page.locator("#words")).to_contain_text("That is the move that you played.")
    play(page, BETTER, path[0])
    expect(page.locator("#words")).to_contain_text("Yes!")
    expect(page.locator("#play-on")).to_be_in_viewport(ratio=1)
    tap(page, "play-on")
    expect_moves(page, 2)
    expect(page.locator("#status")).to_have_text("Your turn")
