import json
from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from games.core.addresses import client_address
from games.core.http import HtmxHttpRequest, number_in
from games.limits.heavy import PAGES, heavy
from games.limits.rates import REPLAY_BATCHES, REPLAYS, UPLOADS
from games.players.visitors import may_start_alone, visitor_of
from games.replays import frames, uploads
from games.replays.forms import UploadForm
from games.rules.shuffle import commitment
from games.tables import store
from games.tables.kinds import KINDS
from games.tables.models import Game, Status
from games.tables.seats import seat_of
from games.tables.shared_devices import who_holds_device

BATCH_FLAG = "reel"  # in the query string, it asks for frames as JSON


@heavy(PAGES)
@require_safe
@never_cache
def replay(request: HtmxHttpRequest, slug: str) -> HttpResponse:
    game = get_object_or_404(Game, slug=slug)
    if game.status == Status.LOBBY:
        return redirect(game)
    if not game.has_ended and not game.move_count:
        return render(request, "replays/nothing_yet.html", {"game": game, "kind": KINDS[game.kind]})
    _rate_limit(request)
    own = seat_of(game, visitor_of(request))
    source = frames.source_of(game, who_holds_device(request, game, own).seat)
    return _show(request, source, {"game": game})


@heavy(PAGES)
@require_safe
@never_cache
def uploaded(request: HttpRequest, slug: str) -> HttpResponse:
    if (found := uploads.current().filter(slug=slug).first()) is None:
        return _upload_page(request, UploadForm(), status=404)
    _rate_limit(request)
    source = uploads.source_of(found)
    seed = source.record.seed
    return _show(request, source, {"seed": seed, "commitment": commitment(seed)})


def _rate_limit(request: HttpRequest) -> None:
    """Rate-limit replays: each request replays a whole record, and anyone with the URL may ask."""
    (REPLAY_BATCHES if BATCH_FLAG in request.GET else REPLAYS).spend(client_address(request))


def _show(request: HttpRequest, source: frames.Source, context: dict[str, Any]) -> HttpResponse:
    """The page at one move; or, for player.js, the frames around that move."""
    kind = KINDS[source.record.game]
    shown = frames.replay_class(kind.name).for_request(source, request)
    move = min(number_in(request, "move") or 0, shown.last)
    if BATCH_FLAG in request.GET:
        return JsonResponse(frames.batch(shown.frames(move, shown.batch_size)))
    pieces = shown.frames(move, 1)[0].html()
    context |= shown.context(move) | {
        "kind": kind,
        "face_up": source.face_up,
        "seated": source.viewer is not None,
        "pieces": pieces,
        "seats": [(each.number, pieces[f"seat{each.number}"]) for each in source.sitters],
        "move": move,
        "last": shown.last,
        "previous": max(move - 1, 0),
        "following": min(move + 1, shown.last),
        "batch_size": shown.batch_size,
        "query": shown.query,
        "address": "?" + urlencode({**shown.query, "move": ""}),
    }
    return render(request, shown.template, context)


@heavy(PAGES)
@require_safe
@never_cache
def download(request: HttpRequest, slug: str) -> HttpResponse:
    game = get_object_or_404(Game, slug=slug)
    if not game.has_ended or game.option is None:
        messages.info(request, _("A game can be downloaded only once it has ended."))
        return redirect(game)
    REPLAYS.spend(client_address(request))
    day = timezone.localdate(game.ended_at)
    name = content_disposition_header(True, f"xmas-{game.kind}-{day}-{game.pk}.json") or ""
    text = json.dumps(store.record_of(game).as_json(), ensure_ascii=False) + "\n"
    return HttpResponse(text, "application/json", headers={"Content-Disposition": name})


@heavy(PAGES, methods=["POST"])
@require_http_methods(["GET", "HEAD", "POST"])
def upload(request: HttpRequest) -> HttpResponse:
    if not may_start_alone(request):
        return render(request, "account/signup_closed.html", status=403)
    if request.method != "POST":
        return _upload_page(request, UploadForm())
    UPLOADS.spend(client_address(request))
    form = UploadForm(request.POST, request.FILES)
    kept = form.save()
    return redirect(kept) if kept else _upload_page(request, form, status=400)


def _upload_page(request: HttpRequest, form: UploadForm, status: int = 200) -> HttpResponse:
    form.label_suffix = ""
    context = {"form": form, "gone": status == 404, "megabytes": uploads.MEGABYTES}
    return render(request, "replays/upload.html", context, status=status)
