"""Pages on which a host opens a table or changes its options."""

from typing import Any

from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from games.lobby import seating, starting
from games.lobby.forms import NewcomerForm, TableForm, has_typed_name, linked_circle
from games.players.double_taps import once
from games.players.visitors import may_start_alone, visitor_of, welcome_guest
from games.standings.names import people_named
from games.standings.roster import members_of
from games.tables.kinds import KINDS, GameKind, OptionsForm
from games.tables.visits import Visit, table_view


def _kind(name: str) -> GameKind:
    if name not in KINDS:
        raise Http404
    return KINDS[name]


def _by_invitation_only(request: HttpRequest) -> HttpResponse:
    return render(request, "account/signup_closed.html", status=403)


def _fields(options: OptionsForm, table: TableForm) -> dict[str, Any]:
    chosen = options.cleaned_data
    fields = {"option": chosen.get("option") or None, "settings": options.settings()}
    if version := chosen.get("rules_version"):
        fields["rules_version"] = version
    return fields | table.cleaned_data


@once
def new(request: HttpRequest, kind: str) -> HttpResponse:
    game_kind, known = _kind(kind), visitor_of(request).player
    if not may_start_alone(request):
        return _by_invitation_only(request)
    data = request.POST if request.method == "POST" else None
    circle = linked_circle(request)
    members = list(members_of(circle).exclude(pk=known.pk)) if circle and known else []
    as_screen = bool(game_kind.screen_route) and "screen" in request.POST
    name = NewcomerForm(request, ask=not as_screen or has_typed_name(request))
    options = game_kind.options_form(data, label_suffix="")
    table = TableForm(known, data, circle)
    chosen = [each for each in members if str(each.pk) in request.POST.getlist("invite")]

    if all([name.is_valid(), options.is_valid(), table.is_valid()]):
        host = name.player()
        with transaction.atomic():
            game = starting.open_lobby(kind, host, not as_screen, **_fields(options, table))
            starting.invite(game, chosen, host)
        return redirect(game_kind.screen_route, game.slug) if as_screen else redirect(game)

    all_fit = len(members) < game_kind.default_rules.seats[-1]
    named = people_named(members, circle.pk if circle else None)
    context = {
        "kind": game_kind,
        "name": name,
        "options": options,
        "table": table,
        "circle": circle,
        "members": named.values(),
        "chosen": [named[each.pk] for each in (members if data is None and all_fit else chosen)],
    }
    return render(request, "lobby/new.html", context, status=200 if data is None else 400)


@once
@require_POST
def play_now(request: HttpRequest, kind: str) -> HttpResponse:
    if not _kind(kind).solo_bots:
        raise Http404
    if not may_start_alone(request):
        return _by_invitation_only(request)
    return redirect(starting.play_now(kind, visitor_of(request).player or welcome_guest(request)))


@table_view
def change_options(visit: Visit) -> HttpResponse:
    visit.host()
    game, request = visit.game, visit.request
    data = request.POST if request.method == "POST" else None
    columns = {name: value for name in OptionsForm.COLUMNS if (value := getattr(game, name))}
    initial = game.settings | columns
    options = KINDS[game.kind].options_form(data, initial=initial, label_suffix="")
    table = TableForm(visit.in_person, data, game.circle, game.listed)
    if all([options.is_valid(), table.is_valid()]):
        seating.change(game, **_fields(options, table))
        return visit.back()
    context = {"game": game, "options": options, "table": table}
    return render(request, "lobby/options.html", context, status=200 if data is None else 400)
