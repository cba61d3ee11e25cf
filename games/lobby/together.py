"""Seating everyone who shares one device, from the one screen "We are all here"."""

from collections.abc import Collection
from typing import Any

from django import forms
from django.db import transaction
from django.db.models import Count
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.core.http import HtmxHttpRequest, go_to
from games.core.text import drawn_alike
from games.limits.rates import NEW_PLAYERS, Limit
from games.lobby import seating, starting
from games.players.double_taps import once
from games.players.drawn_for import names_its_player
from games.players.models import NAME_LENGTH, Player
from games.players.names import LineField, rename
from games.players.visitors import may_start_alone, play_as, players_here, visitor_of, welcome_guest
from games.tables import invitations
from games.tables.errors import TableError
from games.tables.kinds import KINDS
from games.tables.models import Game, Seat
from games.tables.shared_devices import PAIR, pair_up, room_here
from games.tables.visits import Visit, table_view


class TogetherForm(forms.Form):
    """Ticks for the players whom the device remembers, and fields for new names."""

    def __init__(
        self, request: HttpRequest, fewest: int, most: int, game: Game | None = None
    ) -> None:
        super().__init__(request.POST if request.method == "POST" else None)
        self.request, self.fewest, self.most = request, fewest, most
        seated = {seat.player for seat in game.seats.all()} if game else set()
        places = invitations.places(game) if game else []
        self.placed = [place.player for place in places if place.player]  # seated or invited
        self.unseated = [player for player in players_here(request) if player not in seated]
        self.remembered = [player for player in self.unseated if player.named]
        current = visitor_of(request).player
        # A guest who has played without a name keeps their history, and takes the first name.
        self.nameless = current if current in self.unseated and not current.named else None
        for number in range(1, most + 1):
            label = _("Name %(number)d") % {"number": number}
            if number == 1 and self.nameless:
                label = _("Your name")
            attributes = {"placeholder": label, "autocomplete": "off", "dir": "auto"}
            self.fields[f"name{number}"] = LineField(
                label=label,
                max_length=NAME_LENGTH,
                required=False,
                widget=forms.TextInput({**attributes, "enterkeyhint": "next"}),
            )

    @property
    def ticked(self) -> list[Player]:
        if self.is_bound:
            sent = self.request.POST.getlist("player")
            return [player for player in self.remembered if str(player.pk) in sent]
        usual = _last_to_play_together(self.remembered) or [visitor_of(self.request).player]
        return [player for player in self.remembered if player in usual][: self.most]

    def clean(self) -> dict[str, Any]:
        known, new, untyped = self.ticked, [], list(self.remembered)
        for name in filter(None, self.cleaned_data.values()):
            placed = next((p for p in self.placed if drawn_alike(p.name, name)), None)
            # Someone who types their name is the same person, whether or not they are ticked too.
            if player := next((p for p in untyped if drawn_alike(p.name, name)), None):
                untyped.remove(player)
                known = list(dict.fromkeys([*known, player]))
            elif placed:
                taken = _("%(name)s already has a place here. For someone else, add an initial.")
                raise forms.ValidationError(taken % {"name": placed})
            else:
                new.append(name)
        if len(known) + len(new) > self.most:
            words = ngettext(
                "There is room for %(count)d player.",
                "There is room for %(count)d players.",
                self.most,
            )
            raise forms.ValidationError(words % {"count": self.most})
        if len(known) + len(new) < self.fewest and not self.errors:
            too_few = _("It takes two to play. Type another name.")
            raise forms.ValidationError(too_few if known or new else _("Type a name."))
        return {"known": known, "new": new}

    def players(self, limit: Limit = NEW_PLAYERS, taken: Collection[str] = ()) -> list[Player]:
        """Everyone who sits down, the device's own player first. This makes the new guests."""
        current, found = visitor_of(self.request).player, list(self.cleaned_data["known"])
        for name in self.cleaned_data["new"]:
            if self.nameless and not self.nameless.named:
                rename(self.nameless, name)
                found.append(self.nameless)
            else:
                found.append(welcome_guest(self.request, name, limit, taken))
        return sorted(found, key=lambda player: player != current)


def _last_to_play_together(players: list[Player]) -> list[Player | None]:
    theirs = Seat.objects.filter(player__in=players)
    games = theirs.values("game").annotate(seats=Count("pk")).filter(seats__gt=1).order_by("-game")
    latest = games.values_list("game", flat=True).first()
    return [seat.player for seat in theirs.filter(game=latest)] if latest else []


@once
@names_its_player
def new(request: HtmxHttpRequest, kind: str) -> HttpResponse:
    """Open a table for everyone here, and start at once unless phones or bots are to join."""
    if kind not in KINDS or (settings := KINDS[kind].together_settings) is None:
        raise Http404
    if not may_start_alone(request):
        return render(request, "account/signup_closed.html", status=403)
    seats, waits = KINDS[kind].default_rules.seats, "wait" in request.POST
    most = PAIR if KINDS[kind].plays_in_pairs else seats[-1]
    form = TogetherForm(request, 1 if waits else seats[0], most)
    if not form.is_valid():
        context = {"form": form, "kind": KINDS[kind]}
        return render(request, "lobby/together.html", context, status=400 if form.errors else 200)
    with transaction.atomic():
        host, *others = form.players()
        game = starting.open_lobby(kind, host, settings=dict(settings))
        for player in others:
            seating.sit(game, player)
        play_as(request, host, game.slug)
        pair_up(game, visitor_of(request), [host, *others])
        if not waits:
            starting.start(game)
    return go_to(request, game.get_absolute_url())


@once
@names_its_player
@table_view
def join(visit: Visit) -> HttpResponse:
    """Seat more people from this device at a lobby."""
    game, request, kind = visit.game, visit.request, KINDS[visit.game.kind]
    if not kind.can_share_a_device:
        raise Http404
    seating.check_room(game)
    if not (room := room_here(game, visitor_of(request), visit.seat)):
        raise TableError(_("Two people already share this device."))
    form = TogetherForm(request, 1, room, game)
    if not form.is_valid():
        context = {"form": form, "kind": kind, "game": game}
        return render(request, "lobby/together.html", context, status=400 if form.errors else 200)
    # Whoever sat down first stays the device's player, since they may be the host.
    first = visit.in_person if visit.seat or visit.is_host else None
    with transaction.atomic():
        players = form.players()
        # Anyone who is invited comes last, since a rematch starts when they have all sat down.
        for player in sorted(players, key=lambda player: player in form.placed):
            starting.join(game, player)
        seated = [visit.seat.player] if visit.seat else []
        if kind.plays_in_pairs and not seated:
            first = first if first in players else None  # or nobody would be shown a hand
        play_as(request, first or players[0], game.slug)
        pair_up(game, visitor_of(request), [*seated, *players])
    return visit.back()
