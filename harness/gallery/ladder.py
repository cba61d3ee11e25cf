SET_UP = """
from games.lobby.starting import play_now
from harness.ladder import climbed, finish

nan = make_player("Nan")
games = {"won": climbed(nan, 1)}
for _loss in range(3):
    games["gentler"] = climbed(nan, 2, place=2)
for times in ([520], [612, 431]):
    games["rush"] = play_now("rush", nan)
    games["rush"].seats.filter(player=nan).update(reactions_ms=times)
    finish(games["rush"], 2)
result = {name: game.get_absolute_url() for name, game in games.items()} | {"nan": token_for(nan)}
"""


def scenes(server, phones):
    made = server.run(SET_UP)
    stranger, page = phones(server.url), phones(server.url, made["nan"])
    for name, each in (("new", stranger), ("climbed", page)):
        each.goto("/ladder/")
        yield f"ladder-{name}", each
    for name in ("won", "gentler", "rush"):
        page.goto(made[name])
        yield f"alone-{name}", page
