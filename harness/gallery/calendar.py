"""A door from its first take to its result, the calendars, and a circle's champion."""

from playwright.sync_api import expect

SET_UP = """
from datetime import UTC, datetime
import time_machine
from django.db import transaction
from django.utils import timezone
from games.calendar import champions, days
from games.players.models import AVATARS
from games.standings import circles
from harness.doors import best_way, make_door, play_try

today, year = timezone.localdate(), timezone.localdate().year - 1
with transaction.atomic():
    names = ["Nan", "Grandpa Joe", "小明", "Bartholomew Featherstone", "Zoë"]
    people = [make_player(n, avatar=a) for n, a in zip(names, AVATARS)]
    with time_machine.travel(datetime(year, 12, 1, 9, tzinfo=UTC), tick=False) as clock:
        circle = circles.create(people[0], "The Frost family")
        circle.members.set(people)
        for day in days.advent(year):
            door = make_door(day)
            play_try(people[1], door, best_way(door))
            if day.day % 3:
                play_try(people[0], door)
            clock.shift(days.DAY)
        champions.crown_all_due()
    play_try(people[0], make_door(days.advent(year)[2]))
    door = make_door(today)
    for player in people[1:4]:
        play_try(player, door)
        play_try(player, door, best_way(door))
result = dict(nan=token_for(people[0]), joe=token_for(people[1]), circle=circle.slug, year=year)
"""


def take_row(page, row):
    """Confirm ignores a tap that closely follows another on the same spot, so this uses keys."""
    status = page.locator("#status").inner_text()
    page.locator(f"#row-{row}").press("Enter")
    page.locator("#confirm").press("Enter")
    expect(page.locator("#status")).not_to_have_text(status)


def scenes(server, phones):
    made = server.run(SET_UP)
    page = phones(server.url, made["nan"])
    page.goto("/")
    yield "home", page
    page.click("#todays-door")
    yield "first-take", page
    page.click("#open-help")
    yield "help", page
    page.click("#open-help")
    page.click("#row-4")
    yield "choosing", page
    for row in (3, 5, 2, 1):
        take_row(page, row)
    yield "try-over", page
    page.click("#to-result")
    yield "between-tries", page
    page.click("#again")
    page.click("#open-earlier")
    yield "earlier-tries", page
    page.context.close()

    page = phones(server.url, made["joe"])
    page.goto("/door/")
    yield "result", page
    page.click("#watch-best")
    page.click("#next")
    page.wait_for_selector("#previous")
    yield "watching", page
    year, circle = made["year"], f"/c/{made['circle']}"
    paths = {
        "calendar": "/calendar/",
        "advent-whole": f"/calendar/?year={year}",
        "too-early": f"/door/{year + 3}-12-24/",
        "circle": f"{circle}/",
        "yearbook": f"{circle}/yearbook/?season={year}",
    }
    for name, path in paths.items():
        page.goto(path)
        yield name, page
    page.context.close()

    page = phones(server.url, made["nan"])
    page.goto(f"/calendar/?year={year}")
    yield "advent-with-gaps", page
    page.goto(f"/door/{year}-12-03/")
    yield "advent-result", page
    page.context.close()
