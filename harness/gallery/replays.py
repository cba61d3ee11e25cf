from harness.server import ROOT

CASES = ROOT / "tests" / "rules" / "cases"
SET_UP = """
from harness.recorded_games import *
from harness.tree_games import play

names = ("Nan", "Zoë", "小明", "Great-uncle Bartholomew", "O'Brien", *"FGHIJKL")
people = [make_player(name) for name in names]
running = new_game(people[:2])
play(running, 9)
games = dict(
    tree=finished_tree(people[:3], option=9),
    five=finished_tree(people[:5]),
    running=running,
    rush=rush_game(people[:4]),
    twelve=rush_game(people, hands=2),
    fresh=new_game(people[:2]),
)
result = {name: game.get_absolute_url() + "replay/" for name, game in games.items()}
result["nan"] = token_for(people[0])
"""


def send(page, name):
    page.goto("/records/")
    page.locator("[type=file]").set_input_files(f"{CASES}/{name}.json")
    with page.expect_navigation():
        page.get_by_role("button", name="Watch the replay").click()


def scenes(server, phones):
    made = server.run(SET_UP)
    page = phones(server.url, made["nan"])
    for name, address in {
        "tree": made["tree"] + "?move=11",
        "tree-five-at-the-end": made["five"] + "?move=999",
        "tree-so-far": made["running"] + "?move=9",
        "rush": made["rush"] + "?move=14",
        "rush-photo-finish": made["rush"] + "?move=9999",
        "rush-twelve-so-far": made["twelve"] + "?hand=2&move=30",
        "nothing-yet": made["fresh"],
        "upload": "/records/",
    }.items():
        page.goto(address)
        yield f"replay-{name}", page
    page.evaluate("addEventListener('submit', (event) => event.preventDefault())")
    page.locator("[type=file]").set_input_files(f"{CASES}/tree-tie.json")
    page.get_by_role("button", name="Watch the replay").click()
    page.locator("#toast progress").wait_for()
    yield "replay-upload-waiting", page
    send(page, "tree-refused-unpaid-row")
    yield "replay-upload-refused", page
    send(page, "tree-tie")
    for summary in page.locator("main summary").all():
        summary.click()
    yield "replay-uploaded", page
