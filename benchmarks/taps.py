"""Play whole games of Christmas Tree by tapping, on small phones, through a slow line."""

import sys
from argparse import ArgumentParser, Namespace
from dataclasses import dataclass, field
from statistics import mean, quantiles
from typing import Any, cast

from playwright.sync_api import Page, expect

from benchmarks.delay import proxy_in_thread
from games.bots.tree import choose
from games.rules.tree import Move, Skip, View
from harness.access import PHONES
from harness.journeys import DOUBLE_TAP_MS
from harness.remote import TreeTable, confirms, new_tables
from harness.tour import new_site
from harness.tree_taps import taps_for

NAMES = ("Nan", "Great-uncle Bartholomew", "Zoë", "小明", "O'Brien")
# From the finger lifting, by the browser's own stamp, until after the next frame that shows a
# change to the table. A tap that changes nothing is never timed, and so fails the run.
TIME_TAPS = """
window.tapTimes = [];
addEventListener("pointerup", ({ timeStamp, target }) => {
  if (!target.closest("button[name=tap]")) return;
  new MutationObserver((_, observer) => {
    observer.disconnect();
    requestAnimationFrame(() => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => tapTimes.push(performance.now() - timeStamp);
      port2.postMessage(null);
    });
  }).observe(document.getElementById("table"), { attributes: true, subtree: true });
}, true);
"""
NEEDED = (
    "#status, .seats > li, button.branch, .holding button, #words, .sheet > summary,"
    " button.slot:not([hidden]), #set-size:not([hidden]) button, #action > :not([hidden]) button"
)
HIDDEN = """(needed) => [...document.querySelectorAll(needed)].filter((each) => {
  const { left, top, right, bottom, width } = each.getBoundingClientRect();
  const hit = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
  const fits = right <= innerWidth + 1 && bottom <= innerHeight + 1;
  const inView = width && left >= 0 && top >= 0 && fits;
  const isCutOff = each.id === "words" && each.scrollHeight > each.clientHeight + 1;
  return scrollY || !inView || isCutOff || !each.contains(hit);
}).map((each) => each.id || each.outerHTML.slice(0, 60))"""
CHOSEN = """() => {
  const form = new FormData(document.getElementById("decided"));
  return [...form.getAll("pay"), ...form.getAll("set")];
}"""


@dataclass
class Counts:
    taps: list[int] = field(default_factory=list)  # for each move
    tap_ms: list[float] = field(default_factory=list)
    hidden: list[str] = field(default_factory=list)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--games", type=int, default=2, help="for each size of table and phone")
    parser.add_argument("--round-trip", type=int, default=400, metavar="MS")


def run(options: Namespace) -> dict[str, Any]:
    counts, games = Counts(), 0
    with new_site() as (server, phones), proxy_in_thread(server.port, options.round_trip) as url:
        for seats in (2, 5):
            made = new_tables(server, "tree", options.games * len(PHONES), NAMES[:seats])
            for number, each in enumerate(made):
                seat = number % seats
                table, taps = _plan(each, seat)
                page = phones(url, table.tokens[seat], viewport=PHONES[number % len(PHONES)])
                page.add_init_script(TIME_TAPS)
                _play(page, table, taps, server.url, counts)
                page.context.close()
                games += 1
                print(f"game {games}: {len(counts.taps)} moves so far", file=sys.stderr)
        assert not phones.errors, phones.errors
    assert len(counts.tap_ms) == sum(counts.taps) - len(counts.taps), "a tap showed nothing"
    print(*counts.hidden, sep="\n", file=sys.stderr)
    return {
        "tap_ms": round(quantiles(counts.tap_ms, n=20)[-1], 1),
        "taps_a_move": round(mean(counts.taps), 2),
        "hidden_controls": len(counts.hidden),
        "games": games,
        "moves": len(counts.taps),
    }


def _plan(made: dict[str, Any], seat: int) -> tuple[Any, dict[int, list[str]]]:
    """The whole game, and the taps for each of `seat`'s turns. So no bot thinks beside a tap."""
    taps = {}

    def move_for(view: View) -> Move:
        move = choose("santa" if view.seat == seat else "reindeer", view)
        if view.seat != seat or isinstance(move, Skip):
            return move
        taps[len(view.log)], draft = taps_for(move, view)
        return cast(Move, draft.move(seat))  # the same cards, perhaps paid in another order

    return TreeTable(**made, move_for=move_for), taps


def _play(page: Page, table: Any, taps: dict[int, list[str]], url: str, counts: Counts) -> None:
    """The other seats' moves go straight to the server at `url`."""
    page.goto(table.path)
    shown = page.locator("[form=choice][name=seen]")
    for seen in table.turns:
        if seen not in taps:
            assert confirms(table.send(url, seen))
            continue
        expect(shown).to_have_value(str(seen))
        for tap in [*taps[seen], "confirm"]:
            page.wait_for_timeout(DOUBLE_TAP_MS)
            counts.hidden += page.evaluate(HIDDEN, NEEDED)
            button = page.locator(f"#{tap}, button[value={tap}]")
            if tap == "confirm":
                chosen = page.evaluate(CHOSEN)
                assert chosen == table.form(seen).get("set", table.form(seen).get("pay", []))
            button.tap()
        expect(shown).not_to_have_value(str(seen))
        counts.taps.append(len(taps[seen]) + 1)
    expect(page.locator("#result-title")).to_be_visible()
    counts.tap_ms += page.evaluate("tapTimes")
