"""Drawing a door on Tree's board. Templates get a view, and never a position."""

from typing import Any, NamedTuple

from django.http import QueryDict

from games.calendar.models import Door, Try
from games.calendar.progress import Progress
from games.rules.tree import Cards, View, view
from games.rules.tree.door import TAKES, TRIES
from games.tree import drafts, log_entries
from games.tree.choosing import Choosing
from games.tree.drafts import Draft
from games.tree.flights import flights_since
from games.tree.log_entries import LogEntry
from games.tree.previews import best_vp


class TryInWords(NamedTuple):
    stored: Try
    takes: list[LogEntry]


def table(door: Door, takes: list[object], just_taken: bool = False) -> dict[str, Any]:
    """What any board shows, whether it is played or watched."""
    shown = view(door.after(takes), 0)
    return {
        "door": door,
        "view": shown,
        "worth": best_vp(shown.hand),
        "flights": flights_since(shown, len(takes) - 1) if just_taken else [],
        "taken": len(takes),
        "takes": TAKES,
        "tries": TRIES,
    }


def choosing(shown: View, progress: Progress, form: QueryDict) -> dict[str, Any]:
    """The take that the player is choosing, after the tap in `form` if that is for this turn."""
    fields = [("try", progress.next_number), ("seen", len(shown.log))]
    before = draft = Draft()
    tap = ""
    if all(drafts.number(form.get(name)) == value for name, value in fields):
        sent, tap = drafts.read(form), form.get("tap", "")
        before = sent if sent.row and sent.fits(shown) and not sent.next_to_pay else Draft()
        draft = drafts.after_tap(before, shown, tap)
        draft = before if draft.sets else draft
    refused = tap.startswith("card-") and draft == before
    return {
        "fields": fields,
        "draft": draft,
        "choosing": Choosing(shown, draft, None, refused, may_score=False),
    }


def in_words(door: Door, tries: list[Try]) -> list[TryInWords]:
    """A player's own tries, take by take."""
    return [
        TryInWords(
            each, [log_entries.describe(event, [""], 0) for event in door.after(each.takes).log]
        )
        for each in tries
    ]


def pile_seen(door: Door, tries: list[Try]) -> Cards:
    """The top of the draw pile in its order, as far as these tries dealt from it.

    A row shows its cards sorted, so the board alone would not teach that order.
    """
    pile = door.after([]).draw
    left = min((len(door.after(each.takes).draw) for each in tries), default=len(pile))
    return pile[: len(pile) - left]
