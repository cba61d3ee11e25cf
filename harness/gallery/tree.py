from playwright.sync_api import expect

from harness.journeys import tap

SET_UP = """
from datetime import timedelta
from games.bots.tree.sets import best_sets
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
five_mine = new_game(people)
play_until(five_mine, lambda now: now.turn == 0 and len(best_sets(now.hands[0])) > 1)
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
             aside=aside, five_mine=five_mine, over=over)
result = {name: game.get_absolute_url() for name, game in games.items()}
result |= {"nan": token_for(nan), "holidaymaker": token_for(people[4])}
result["tablet"] = shared_token(nan, people[1])
"""


def scenes(server, phones):
    made = server.run(SET_UP)
    page = phones(server.url, made["nan"])

    page.goto(made["usual"])
    yield "your-turn", page
    tap(page, "row-5")
    yield "take-preview", page
    tap(page, "clear", "best")
    yield "score-preview", page
    tap(page, "fewer", "fewer", "fewer", "fewer")
    yield "too-few", page
    page.goto(made["usual"] + "?note=stale")
    yield "note", page
    for sheet in ("moves", "tracker", "talk", "menu"):
        tap(page, f"open-{sheet}")
        expect(page.locator("#log li").first).to_be_attached()
        yield sheet, page

    page.goto(made["crowded"])
    yield "hand-of-35-row-of-12", page
    tap(page, "best")
    yield "many-sets", page
    page.goto(made["five_mine"])
    tap(page, "best")
    yield "five-scoring", page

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
    yield "pass-the-tablet", tablet
    tap(tablet, "open-menu")
    yield "tablet-menu", tablet
    tap(tablet, "open-menu", "pass")
    expect(tablet.locator("#row-1")).to_be_visible()
    yield "tablet-picked-up", tablet
    tap(tablet, "open-menu")
    tablet.get_by_role("button", name="Move to my phone").click()
    yield "move-seat", tablet
    other.goto(tablet.locator("#move-link").get_attribute("data-link"))
    yield "take-seat", other
    tablet.goto("/new/tree/together/")
    yield "we-are-all-here", tablet
    tablet.get_by_role("button", name="Add phones, bots or a TV first").click()
    yield "together-lobby", tablet
    tablet.get_by_role("link", name="Show on a big screen").click()
    yield "screen-lobby", tablet
    for name in ("five", "crowded", "last", "over"):
        other.goto(made[name] + "tv/")
        yield f"screen-{name}", other
