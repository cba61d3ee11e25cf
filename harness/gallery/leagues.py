"""A league from its sign-up to its champion."""

SET_UP = """
from django.db import transaction
from django.urls import reverse
from games.leagues import entries, store
from games.players.models import AVATARS
from games.standings import circles
from games.tables import link_requests
from harness.leagues import make_league, play_round
from harness.people import shared_token

with transaction.atomic():
    names = ["Nan", "Grandpa Joe", "小明", "Bartholomew Featherstone", "Zoë", "Kit"]
    people = [make_player(n, avatar=a) for n, a in zip(names, AVATARS)]
    none = circles.create(people[0], "The office")
    signing = make_league(people[:5], start=False)
    entries.leave(signing, people[1])
    running = make_league(people[:5])
    play_round(running)
    entries.leave(running, people[4])
    circles.join(running.circle, people[5])
    over = make_league(people[:3], days=7)
    play_round(over)
    play_round(over)
    waited_for = store.games_in_play(running).first().seats.get(to_play=True).player
    nans = store.games_in_play(running).filter(seats__player=people[0]).first()
    link_requests.ask(nans.seats.filter(conduct="").exclude(player=people[0]).first())
result = dict(
    seats=reverse("tables:seats", args=[nans.slug]),
    nan=token_for(people[0]), joe=shared_token(people[1], people[5]), kit=token_for(people[5]),
    parent=shared_token(people[5], waited_for),
    none=none.slug, signing=signing.get_absolute_url(), running=running.get_absolute_url(),
    over=over.get_absolute_url(), circle=over.circle.slug,
)
"""


def scenes(server, phones):
    made = server.run(SET_UP)
    page = phones(server.url, made["nan"])
    page.goto(f"/c/{made['none']}/league/")
    yield "none", page
    page.click("#new-league")
    page.fill("#id_last_day", page.input_value("#id_first_day"))
    page.click("#save-days")
    page.wait_for_selector(".errorlist")
    yield "too-near", page
    for name in ("signing", "running"):
        page.goto(made[name])
        page.click("#league-rules > summary")
        page.click("#league-options > summary")
        yield name, page
    page.goto(made["seats"])
    yield "seat-links", page
    page.goto(made["over"])
    yield "champion", page
    page.locator("a.match").first.click()
    page.wait_for_selector("#ending .to-league")
    yield "final-result", page
    page.goto(f"/c/{made['circle']}/yearbook/")
    yield "yearbook", page
    page.context.close()

    page = phones(server.url, made["joe"])
    page.goto("/")
    yield "home", page
    page.goto(made["signing"])
    yield "shared-phone", page
    page.click(".league > header > a")
    page.wait_for_selector(".circle-league")
    yield "circle", page
    page.context.close()

    page = phones(server.url, made["kit"])
    page.goto(made["running"])
    yield "latecomer", page
    page.context.close()

    page = phones(server.url, made["parent"])
    page.goto("/")
    yield "childs-turn-home", page
    page.goto(made["running"])
    yield "childs-turn", page
    page.context.close()
