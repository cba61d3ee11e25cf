from playwright.sync_api import expect

SET_UP = """
from datetime import timedelta
from games.rules.tree import Take
from games.tree import holidays, presence
from games.tree.models import Presence
from games.rules.tree.cards import can_score, rows_in_reach
from harness.people import shared_token
from harness.tree_games import *

names = ("Nan", "Zoë", "小明", "Great-uncle Bartholomew", "O'Brien")
people = [make_player(name) for name in names]
nan = people[0]

def my_turn_after_a_loss(now):
    lost = any(loss.seat == 0 for event in now.log[-2:] for loss in event.losses)
    return now.turn == 0 and lost and can_score(now.hands[0])

def pile_up(game):
    # Nobody takes the top row, so it grows, and so does the first hand.
    now = position(game)
    hand = now.hands[now.turn]
    rows = [row for row in rows_in_reach(hand, now.rows) if row > 1]
    row = rows[0] if now.turn else max(rows, key=lambda row: len(now.rows[row - 1]) - row)
    return Take(now.turn, row, hand[: row - 1])

usual = play_until(new_game(people[:3], seed="holly"), my_turn_after_a_loss)
crowded = new_game(people[:2], pace="none")
play_until(crowded, lambda now: len(now.hands[0]) >= 35 and now.turn == 0, pile_up)
assert len(position(crowded).rows[0]) >= 12
five = new_game(people, pace="2m")
play(five, 11)
last = play_until(new_game(people[:4], option=3), lambda now: now.owed is not None)
asked = new_game(people[:3])
presence.agree_to_end(asked, seat(asked, 1))
away = new_game([people[1], nan])
Presence.objects.create(seat=seat(away, 1), missed=3)
aside = new_game(people[:2])
Presence.objects.create(seat=seat(aside, 0), missed=2)
Presence.objects.create(seat=seat(aside, 1), missed=3)
turns.play(aside, 0, Take(0, 1), stand_in=True)
over = play_until(new_game(people[:3], option=5), lambda now: now.over)
holidays.begin(people[4], timedelta(days=5))

games = dict(usual=usual, crowded=crowded, five=five, last=last, asked=asked, away=away,
             aside=aside, over=over)
result = {name: game.get_absolute_url() for name, game in games.items()}
result |= {"nan": token_for(nan), "holidaymaker": token_for(people[4])}
result["tablet"] = shared_token(nan, people[1])
"""


def tap(page, *ids):
    for each in ids:
        with page.expect_response(lambda response: "tap=" in response.url):
            page.locator(each).first.click()
        expect(page.locator(".htmx-request, .htmx-settling")).to_have_count(0)


def scenes(server, phones):
    made = server.run(SET_UP)
    page = phones(server.url, made["nan"])

    page.goto(made["usual"])
    yield "your-turn", page
    tap(page, "#row-3", ".hand button")
    yield "paying", page
    tap(page, ".hand button:not(.spent)")
    yield "take-preview", page
    tap(page, "#clear", "#best")
    yield "score-preview", page
    tap(page, "#change")
    yield "building-sets", page
    page.goto(made["usual"] + "?note=stale")
    page.locator("#log-title").click()
    page.locator("#log li").first.wait_for()
    page.locator("#about-title").click()
    yield "note-and-log", page

    page.goto(made["crowded"])
    yield "hand-of-35-row-of-12", page
    tap(page, "#best", "#change")
    yield "many-sets", page

    for name, scene in {
        "five": "waiting",
        "last": "last-round",
        "asked": "asked-to-end",
        "away": "stand-in-keeps-seat",
        "aside": "set-aside",
        "over": "over",
    }.items():
        page.goto(made[name])
        yield scene, page

    page.goto("/holiday/")
    yield "holiday", page
    page.goto("/rules/tree/")
    yield "rules", page

    other = phones(server.url, made["holidaymaker"])
    other.goto("/holiday/")
    yield "on-holiday", other
    other.goto(made["usual"])
    yield "spectator", other

    tablet = phones(server.url, made["tablet"])
    tablet.goto(made["usual"])
    tablet.get_by_role("button", name="Nan").click()
    expect(tablet.get_by_role("link", name="Switch player")).to_be_visible()
    yield "shared-tablet", tablet
