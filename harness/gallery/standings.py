"""History, leaderboards, profiles and circles, from empty to crowded."""

SET_UP = """
from random import Random
from games.players.models import AVATARS
from games.standings import circles
from harness.people import shared_token
from harness.results import played
from django.db import transaction

with transaction.atomic():
    dice = Random(1)
    names = ["Nan", "Grandpa Joe", "Zoë", "小明", "نور", "Bartholomew Featherstone", "Nan"]
    people = [make_player(n, account=n != "Zoë", avatar=a) for n, a in zip(names, AVATARS)]
    nan, newcomer, loner = people[0], make_player("Robin"), make_player("Holly")
    result = {"nan": token_for(nan), "newcomer": token_for(newcomer), "loner": token_for(loner)}
    result["friend"] = people[1].pk
    played(loner, "bot")
    result["new"] = circles.create(loner, "Just us").slug
    for key, name, games in (("family", "The Frost family", 16), ("busy", "The office", 100)):
        circle = circles.create(nan, name)
        circle.members.set(people)
        for number in range(games):
            table = dice.sample(people, dice.randint(2, 4) if key == "family" else 2)
            kind = "rush" if number % 3 == 0 else "tree"
            seats = {
                each: {"vp": 13 - 2 * at}
                if kind == "tree"
                else {"reactions_ms": [dice.randrange(250, 700)]}
                for at, each in enumerate(table)
            }
            if number == 3:
                seats[table[-1]]["conduct"] = "cheat"
            played(*table, kind=kind, circle=circle, seats=seats)
        result[key], result["invitation"] = circle.slug, circle.invitation
    played(make_player("Cousin Kit"), nan, circle=nan.circles.get(slug=result["family"]))
    result["nan"] = shared_token(nan, make_player("Tim"))
"""


def scenes(server, phones):
    made = server.run(SET_UP)
    family = f"/c/{made['family']}"
    visits = {
        "nan": {
            "history": "/history/?game=tree",
            "history-no-match": "/history/?result=closed",
            "leaderboard-site": "/leaderboards/?game=tree",
            "leaderboard-own": "/leaderboards/?board=own&game=rush",
            "profile": "/profile/",
            "profile-other": f"/players/{made['friend']}/",
            "circles": "/circles/",
            "circle": f"{family}/",
            "circle-leaderboard": f"{family}/leaderboards/",
            "circle-games": f"{family}/games/",
            "circle-yearbook": f"{family}/yearbook/",
            "circle-people": f"{family}/people/",
            "circle-edit": f"{family}/edit/",
            "circle-crowded": f"/c/{made['busy']}/",
        },
        "loner": {
            "circle-not-a-member": f"{family}/",
            "leaderboard-bots-only": "/leaderboards/",
            "circle-new": f"/c/{made['new']}/",
            "circle-leaderboard-empty": f"/c/{made['new']}/leaderboards/",
            "circle-yearbook-empty": f"/c/{made['new']}/yearbook/",
        },
        "newcomer": {"history-empty": "/history/", "profile-empty": "/profile/"},
        "stranger": {
            "circles-none": "/circles/",
            "circle-join": f"/circles/join/{made['invitation']}/",
            "circle-old-link": "/circles/join/renewed/",
        },
    }
    for who, paths in visits.items():
        page = phones(server.url, made.get(who))
        for name, path in paths.items():
            page.goto(path)
            if name == "circle-people":
                page.get_by_text("Remove someone").click()
            yield name, page
            if name == "circle-join":
                page.get_by_label("Your name").fill("Nan")
                page.get_by_role("button", name="Join the circle").click()
                page.get_by_role("heading", name="Is this you?").wait_for()
                yield "circle-is-this-you", page
            if name == "circle-crowded":
                page.get_by_label("Look closer").check()
                yield "circle-closer", page
        page.context.close()
