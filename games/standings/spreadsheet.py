"""A player's results as CSV."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator

from django.db.models import QuerySet
from django.utils import timezone

from games.core.downloads import ROWS
from games.players.models import Player
from games.standings.models import Result
from games.standings.totals import median
from games.tables.kinds import KINDS

COLUMNS = (
    "ended", "game", "circle", "name", "place", "players", "winner", "opponents", "vp",
    "median_reaction_ms", "unrated", "site_rating", "site_change", "circle_rating", "circle_change",
)  # fmt: skip
# Excel in East Asia also takes the full-width signs.
FORMULA = re.compile(r'[\s"]*[-=+@\uff0d\uff1d\uff0b\uff20]')
# In much of Europe Excel splits cells at semicolons, so a formula could also start after one.
AFTER_SEMICOLON = re.compile(r';(?=[\s"]*[-=+@])')


def without_formula(typed: str) -> str:
    """Keep a spreadsheet from running a name as a formula, and change nothing else."""
    typed = AFTER_SEMICOLON.sub(";'", typed)
    return f"'{typed}" if FORMULA.match(typed) else typed


def as_text(typed: str) -> str:
    """Keep a spreadsheet from reading a name as a formula, a number, a date or a truth value."""
    typed = AFTER_SEMICOLON.sub(";'", typed)
    plain = typed[:1].isalpha() and not any(char.isdigit() for char in typed)
    return typed if not typed or (plain and typed.upper() not in ("TRUE", "FALSE")) else f"'{typed}"


def results_csv(player: Player) -> bytes:
    return "".join(csv_pieces(player.results.all())).encode()


def csv_pieces(results: QuerySet[Result]) -> Iterator[str]:
    text = io.StringIO()
    text.write("\N{BYTE ORDER MARK}")  # without it, Excel garbles Zoë
    writer = csv.DictWriter(text, COLUMNS, quoting=csv.QUOTE_ALL)
    writer.writeheader()
    results = results.select_related("circle", "game").prefetch_related("steps", "game__seats")
    for result in results.order_by("pk").iterator(ROWS):
        yield text.getvalue()
        text.seek(0)
        text.truncate()
        writer.writerow(_row(result))
    yield text.getvalue()


def _row(result: Result) -> dict[str, object]:
    seats = sorted(result.game.seats.all(), key=lambda seat: seat.place or 0)
    names = {seat.pk: as_text(seat.name) for seat in seats}
    ratings: dict[str, int] = {}
    for step in result.steps.all():
        board = "circle" if step.circle_id else "site"
        ratings |= {f"{board}_rating": step.rating, f"{board}_change": step.change}
    guests = not result.among_accounts and not result.circle_season
    return {
        "ended": timezone.localtime(result.ended_at).isoformat(" ", "seconds"),
        "game": result.kind,
        "circle": as_text(result.circle.name) if result.circle else "",
        "name": names[result.seat_id],
        "place": result.place,
        "players": len(seats),
        "winner": names[seats[0].pk],
        "opponents": ", ".join(name for seat, name in names.items() if seat != result.seat_id),
        "vp": result.vp if KINDS[result.kind].has_vp else "",
        "median_reaction_ms": median(Counter(str(round(ms)) for ms in result.reactions_ms)),
        "unrated": result.unrated or ("guests" if guests else ""),
        **ratings,
    }
