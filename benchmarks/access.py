"""Check every page and phase with axe, at 320 px and for foreign requests; weigh a first visit."""

import sys
from argparse import ArgumentParser, Namespace
from typing import Any

from tests import gallery
from tests.support.access import inspect
from tests.support.tour import new_site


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
        "foreign_requests": foreign,
        "first_visit_kb": max(weights.values()),
        "first_visit_kb_by_game": weights,
    }


def _first_visit_kb(kind: str) -> float:
    """All that a new browser is sent, headers included, from the home page into a game."""
    with new_site() as (server, phones):
        page, requests = phones(server.url), []
        page.context.on("requestfinished", lambda request: requests.append(request))
        page.goto("/", wait_until="networkidle")
        page.locator(f"form[action='/play/{kind}/'] button.primary").click()
        page.wait_for_url("**/g/*/", wait_until="networkidle")
        sizes = [request.sizes() for request in list(requests)]
    sent: int = sum(size["responseBodySize"] + size["responseHeadersSize"] for size in sizes)
    return round(sent / 1000, 1)
