"""A table's chat, which only its players read."""

from datetime import timedelta

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST
from django_htmx.http import trigger_client_event

from games.limits.rates import CHAT, TooOftenError
from games.players.names import LineField
from games.players.visitors import visitor_of
from games.tables.models import ChatLine, Game, Seat
from games.tables.shared_devices import seats_here
from games.tables.store import lock
from games.tables.updates import announce
from games.tables.visits import Visit, find_seat_first, table_view

SHOWN = 100
DOUBLE_TAP = timedelta(seconds=3)


class ChatForm(forms.Form):
    text = LineField(max_length=ChatLine.LENGTH, error_messages={"required": _("Type a message.")})


def recent(game: Game) -> dict[str, object]:
    """The latest chat lines, and a `mark` string that changes whenever they change."""
    lines = list(game.chat.select_related("seat__player").reverse()[:SHOWN])[::-1]
    return {"lines": lines, "mark": f"{len(lines)}-{sum(line.pk for line in lines)}"}


@transaction.atomic
def say(seat: Seat, text: str) -> None:
    game = lock(seat.game_id)
    if not seat.chat.filter(text=text, created_at__gt=timezone.now() - DOUBLE_TAP).exists():
        CHAT.spend(seat.player_id)
        game.chat.create(seat=seat, text=text)
        announce(game)


def _writer(visit: Visit, own: Seat) -> Seat:
    """On a device that several players share, the form says which of them wrote."""
    here = seats_here(visit.game, visitor_of(visit.request), own)
    return next((seat for seat in here if str(seat.pk) == visit.request.POST.get("writer")), own)


@table_view
def lines(visit: Visit) -> HttpResponse:
    chat = recent(visit.game)
    if not visit.seat or visit.request.GET.get("mark") == chat["mark"]:
        return HttpResponse(status=204)
    return render(visit.request, "tables/_chat.html#lines", {**visit.context, "chat": chat})


@require_POST
@table_view
def post(visit: Visit) -> HttpResponse:
    request = visit.request
    if not visit.seat:
        messages.warning(request, _("That was not saved, because you are signed out."))
        return find_seat_first(request, visit.game)
    form = ChatForm(request.POST)
    if form.is_valid():
        try:
            say(_writer(visit, visit.seat), form.cleaned_data["text"])
        except TooOftenError:
            form.add_error("text", _("That is a lot of messages. Wait a minute, then send it."))
    context = {**visit.context, "refused": form if form.errors else None}
    status = 400 if form.errors else 200
    if request.htmx:
        response = render(request, "tables/_chat.html#form", context, status=status)
        return trigger_client_event(response, "chat-sent")
    return render(request, "tables/chat.html", context, status=400) if form.errors else visit.back()
