"""Check every page and phase with axe, at 320 px and for foreign requests; weigh a first visit."""

import sys
from argparse import ArgumentParser, Namespace
from typing import Any

from benchmarks.meter import Meter
from harness import gallery
from harness.access import inspect
from harness.tour import new_site


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--only", nargs="+", choices=gallery.GALLERIES, default=gallery.GALLERIES)


def run(options: Namespace) -> dict[str, Any]:
    findings, foreign = [], 0
    for name in options.only:
        with new_site() as (server, phones):
            for scene, page in gallery.scenes(name, server, phones):
                findings.append(inspect(page))
                print(f"{name}-{scene}", *findings[-1].all(), sep="\n  ", file=sys.stderr)
            blocked = [error for error in phones.errors if "Content Security Policy" in error]
            foreign += len(phones.foreign_requests) + len(blocked)
    weights = {kind: _first_visit_kb(kind) for kind in ("tree", "rush")}
    return {
        "pages": len(findings),
        "axe_violations": sum(len(each.axe) for each in findings),
        "sideways_scrolls": sum(len(each.sideways) for each in findings),
        "small_targets": sum(len(each.small_targets) for each in findings),
        "hidden_controls": sum(len(each.hidden) for each in findings),
        "foreign_requests": foreign,
        "first_visit_kb": max(weights.values()),
        "first_visit_kb_by_game": weights,
    }


def _first_visit_kb(kind: str) -> float:
    """Every byte that a new browser is sent from the home page into a game."""
    with new_site() as (server, phones), Meter(server.port) as meter:
        page = phones(meter.url)
        page.goto("/", wait_until="networkidle")
        page.evaluate("navigator.serviceWorker.ready.then(() => true)")
        page.locator(f"form[action='/play/{kind}/'] button.primary").click()
        page.wait_for_url("**/g/*/", wait_until="networkidle")
        return round(meter.received / 1000, 1)
