"""A result as a few lines for a chat. They name no row and no card."""

from datetime import date

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from games.calendar.days import in_advent
from games.calendar.models import Door
from games.calendar.progress import Progress


def title_of(day: date) -> str:
    if in_advent(day):
        return _("Door %(number)d") % {"number": day.day}
    return _("The door for %(day)s") % {"day": date_format(day, "MONTH_DAY_FORMAT")}


def share_text(door: Door, progress: Progress, streak: int) -> str:
    """A heading with the stars, then a line for each try with a tree for each VP."""
    heading = [f"Xmas · {title_of(door.day)}", "⭐" * progress.stars]
    if progress.late:
        heading.append(f"({_('late')})")
    elif streak > 1:
        heading.append(f"🔥{streak}")
    tries = [
        f"{'🎄' * each.vp}{'⚪' * (door.best - each.vp)} {each.vp}/{door.best}"
        for each in progress.finished
    ]
    return "\n".join([" ".join(filter(None, heading)), *tries])
