"""Watching a finished try, or a way to the best."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.calendar import board, circles
from games.calendar.access import AtDoor, door_view
from games.core.http import go_to, number_in
from games.rules.tree.door import TAKES
from games.tree import log_entries


@require_safe
@door_view
def watch(at: AtDoor, try_id: int | None = None) -> HttpResponse:
    """Step through a way to the best, or through a try by the player or one of their circles."""
    if at.player is None or not at.progress.is_over:
        messages.info(at.request, _("You can watch other ways once your own tries are over."))
        return go_to(at.request, at.door.get_absolute_url())
    takes, person, this = at.door.solution, None, None
    if try_id is not None:
        this = get_object_or_404(at.door.tries.exclude(finished_at=None), pk=try_id)
        takes = this.takes
        if this.player_id != at.player.pk:
            person = circles.as_known_to(at.player, this.player_id)
            if person is None:
                raise Http404
    step = min(number_in(at.request, "take") or 0, TAKES)
    context = board.table(at.door, takes[:step], just_taken="back" not in at.request.GET)
    context |= {"this": this, "person": person}
    if step:
        name, viewer = (person.name, None) if person else (_("Santa"), 0 if this else None)
        context["entry"] = log_entries.describe(context["view"].log[-1], [name], viewer)
    page = "calendar/watch.html#changes" if at.request.htmx else "calendar/watch.html"
    return render(at.request, page, context)
