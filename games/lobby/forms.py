from collections.abc import Iterable
from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games.core.text import one_line
from games.limits.rates import NEW_PLAYERS, Limit
from games.players.models import Circle, Player
from games.players.names import name_field, rename
from games.players.visitors import visitor_of, welcome_guest


class NewcomerForm(forms.Form):
    """Asks for a name only if the visitor has never given one."""

    def __init__(self, request: HttpRequest, ask: bool = True, known: Player | None = None) -> None:
        """`known` is whom the visitor acts as, if that may not be the device's own player."""
        super().__init__(request.POST if request.method == "POST" else None, label_suffix="")
        self.request = request
        self.known = known or visitor_of(request).player
        if ask and not (self.known and self.known.named):
            self.fields["name"] = name_field()

    def player(self, limit: Limit = NEW_PLAYERS, taken: Iterable[str] = ()) -> Player:
        name = self.cleaned_data.get("name", "")
        if self.known is None:
            return welcome_guest(self.request, name, limit, taken)
        if name:
            rename(self.known, name)
        return self.known


def has_typed_name(request: HttpRequest) -> bool:
    """A big screen needs no name, but keeps one that was typed before it was chosen."""
    return bool(one_line(request.POST.get("name", "")))


def linked_circle(request: HttpRequest) -> Circle | None:
    """The visitor's circle that `?circle=` names."""
    player, slug = visitor_of(request).player, request.GET.get("circle")
    theirs = player.circles.all() if player and slug else ()
    # Compared in Python, because PostgreSQL refuses a null character.
    return next((each for each in theirs if each.slug == slug), None)


class TableForm(forms.Form):
    """Who can see and join a table."""

    circle = forms.ModelChoiceField(
        Circle.objects.none(),
        label=_("Circle"),
        help_text=_(
            "The game counts on this circle’s leaderboards, and its members can see it. "
            "If everyone has an account, it counts on the site’s public leaderboards too."
        ),
        empty_label=_("No circle"),
        required=False,
        to_field_name="slug",
    )
    listed = forms.BooleanField(label=_("Let anyone on this site join"), required=False)

    def __init__(
        self, player: Player | None, data: Any, circle: Circle | None, listed: bool = False
    ) -> None:
        """The table's current `circle` is offered too: a host who took over may not be in it."""
        super().__init__(data, initial={"circle": circle, "listed": listed}, label_suffix="")
        field = self.fields["circle"]
        theirs = list(player.circles.values_list("pk", flat=True)) if player else []
        if theirs and isinstance(field, forms.ModelChoiceField):
            offered = [*theirs, circle.pk] if circle else theirs
            field.queryset = Circle.objects.filter(pk__in=offered).order_by("name")
        else:
            del self.fields["circle"]
