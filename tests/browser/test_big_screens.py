"""A wide code and a long name fit on the big screens of both games and of a party."""

TV = {"viewport": {"width": 1920, "height": 1080}, "has_touch": False, "is_mobile": False}
SET_UP = """
from itertools import permutations
from django.urls import reverse
from games.tables.kinds import KINDS
from harness.factories import make_lobby
from harness.results import played

people = [make_player(name) for name in ("Bartholomew Jr.", *"ABCDEFGHIJK")]
games = []
for kind, sizes in (("tree", (2, 5)), ("rush", (2, 6, 12))):
    games.append(make_lobby(kind, people[: sizes[-1]]))
    games += [make_game(kind, people[:size]) for size in sizes]
    games.append(played(*people[:4], kind=kind))
for game, code in zip(games, sorted(set(permutations("HKMMW")))):  # each is as wide
    game.code = "".join(code)
    game.save(update_fields=["code"])
result = [[each.code, reverse(KINDS[each.kind].screen_route, args=[each.slug])] for each in games]
"""
A_PARTY_WITH_TEAMS = """
from harness.parties import make_party, play_round
party = make_party(4, ["Engineering", "Accounts and Payroll"], hands=1, rounds=2)
play_round(party)
type(party).objects.update(due_at=None)
result = f"{party.get_absolute_url()}screen/"
"""
A_SCORE_THAT_COSTS_EVERYONE = """
from harness.tree_games import new_game, play_until
game = new_game(["Grandma Josephine", "Bob", "Zoë", "Uncle Bartholomew", "Maximilian"], seed="d")
play_until(game, lambda now: now.log and len({loss.seat for loss in now.log[-1].losses}) == 4)
result = f"{game.get_absolute_url()}tv/"
"""
# For each place that shows the word: whether it is on one line, and within its box and the screen.
FITS = """word => {
    const texts = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
    const found = [];
    while (texts.nextNode()) {
        const text = texts.currentNode, at = text.data.indexOf(word);
        let box = text.parentElement;
        if (at < 0 || !box.checkVisibility() || box.closest(".visually-hidden")) continue;
        while (getComputedStyle(box).display === "inline") box = box.parentElement;
        const range = new Range();
        range.setStart(text, at);
        range.setEnd(text, at + word.length);
        const lines = range.getClientRects(), edge = box.getBoundingClientRect().right + 1;
        const fits = lines.length === 1 && lines[0].right <= Math.min(edge, innerWidth);
        found.push(fits || box.outerHTML.slice(0, 80));
    }
    return found;
}"""


def test_no_code_or_name_is_broken_or_cut_off(serve, phones):
    server = serve()
    screen, found = phones(server.insecure_url, **TV), {}
    for number, (code, path) in enumerate(server.run(SET_UP)):
        screen.goto(path)
        screen.locator("main bdi:visible", has_text="Bartholomew").first.wait_for()
        found[number] = [*screen.evaluate(FITS, code), *screen.evaluate(FITS, "Bartholomew")]
    screen.goto(server.run(A_PARTY_WITH_TEAMS))
    screen.wait_for_selector(".teams")
    found |= {word: screen.evaluate(FITS, word) for word in ("Engineering", "Payroll")}
    assert {number: fits for number, fits in found.items() if set(fits) != {True}} == {}

    screen.goto(server.run(A_SCORE_THAT_COSTS_EVERYONE))
    assert screen.locator(".latest").evaluate("box => box.scrollHeight - box.clientHeight") == 0
