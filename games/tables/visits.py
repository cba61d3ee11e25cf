"""A request to one table, with who is making it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Concatenate, ParamSpec

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext as _

from games.core.http import HtmxHttpRequest, go_to
from games.players.access import next_url, url_then
from games.players.models import Player
from games.players.visitors import players_here, visitor_of
from games.tables.errors import TableError
from games.tables.models import Game, Seat
from games.tables.seats import is_host, player_of, seat_of

P = ParamSpec("P")


@dataclass(frozen=True)
class Visit:
    request: HtmxHttpRequest
    game: Game
    seat: Seat | None
    player: Player | None  # whom the visitor acts as, even through a link to a seat
    is_host: bool

    @property
    def context(self) -> dict[str, object]:
        return {"game": self.game, "my_seat": self.seat, "is_host": self.is_host}

    @property
    def in_person(self) -> Player | None:
        """The player, unless this device has only a link to their seat."""
        return self.player if self.player == visitor_of(self.request).player else None

    def host(self) -> Player:
        if not self.is_host or self.player is None:
            raise TableError(_("Only the host can do that."))
        return self.player

    def member(self) -> Player:
        """The host, or someone with a seat."""
        if self.player is None or not (self.seat or self.is_host):
            raise TableError(_("Only players at this table can do that."))
        return self.player

    def posted_seat(self) -> Seat:
        for seat in self.game.seats.all():
            if str(seat.pk) == self.request.POST.get("seat"):
                return seat
        raise TableError(_("That seat is no longer at the table."))

    def back(self) -> HttpResponse:
        """Redirect to the page that the form named, or else to the game's page."""
        named = next_url(self.request)
        return go_to(self.request, self.game.get_absolute_url() if named == "/" else named)


def find_seat_first(request: HtmxHttpRequest, game: Game) -> HttpResponse:
    """Redirect someone who acted as a player of `game`, but whom this browser does not know."""
    if game.seats.filter(player__in=players_here(request)).exists():
        return go_to(request, url_then("players:who", game.get_absolute_url()))
    return go_to(request, reverse("tables:seats", args=[game.slug]))


def table_view(
    view: Callable[Concatenate[Visit, P], HttpResponse],
) -> Callable[..., HttpResponse]:
    """Decorate a view to take a Visit in place of a request and a slug.

    The URL's other arguments are passed on. A TableError is shown as a message.
    """

    @wraps(view)
    def with_visit(
        request: HtmxHttpRequest, slug: str, *args: P.args, **kwargs: P.kwargs
    ) -> HttpResponse:
        game = get_object_or_404(Game.objects.select_related("host"), slug=slug)
        visitor = visitor_of(request)
        seat = seat_of(game, visitor)
        player = player_of(game, visitor, seat)
        visit = Visit(request, game, seat, player, is_host(game, visitor, seat))
        try:
            response = view(visit, *args, **kwargs)
        except TableError as error:
            messages.error(request, str(error))
            response = visit.back()
        except Game.DoesNotExist:  # the last player left meanwhile, which deleted the lobby
            raise Http404 from None
        add_never_cache_headers(response)
        return response

    return with_visit
