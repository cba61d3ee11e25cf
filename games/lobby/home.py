"""The home page, and the ways in from it."""

from dataclasses import dataclass
from typing import Any

from django.db.models import F
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.utils.timesince import timeuntil
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from games.core.addresses import client_address
from games.core.http import HtmxHttpRequest
from games.core.links import path_in
from games.core.text import LONGEST_PASTE, plain_code
from games.limits.rates import WRONG_PARTY_CODES, WRONG_TABLE_CODES, count_failure
from games.lobby.signals import long_code_entered
from games.players.visitors import Visitor, may_start_alone, visitor_of
from games.tables import codes
from games.tables.kinds import KINDS, GameKind
from games.tables.models import Game, Invitation, Seat, SeatKey, Status

UNFINISHED = (Status.LOBBY, Status.PLAYING, Status.SET_ASIDE)
MOST_LISTED = 10


@dataclass
class ListedGame:
    """A game in one of the home page's lists."""

    game: Game
    mine: Seat | None
    others: list[Seat]
    invited: bool
    hosting: bool
    state: str = ""  # shown in place of whose turn it is

    @property
    def my_turn(self) -> bool:
        return bool(self.mine and self.mine.to_play and self.game.status == Status.PLAYING)

    @property
    def to_play(self) -> Seat | None:
        return next((seat for seat in self.others if seat.to_play), None)

    @property
    def is_mine(self) -> bool:
        return bool(self.mine or self.invited or self.hosting)

    @property
    def kind(self) -> GameKind:
        return KINDS[self.game.kind]

    @property
    def time_left(self) -> str:
        due_at = self.mine.due_at if self.mine and self.my_turn else None
        return timeuntil(due_at, depth=1) if due_at else ""

    @property
    def urgency(self) -> tuple[int, float]:
        """Your turns by deadline, then invitations, then the rest by their latest move."""
        if self.mine and self.my_turn:
            return 0, self.mine.due_at.timestamp() if self.mine.due_at else float("inf")
        return 1 if self.invited else 2, -(self.game.moved_at or self.game.created_at).timestamp()


def _games_for(me: int, others: set[int], with_listed: bool) -> list[Game]:
    """The player's unfinished games, and those whose ids are in `others`."""
    # Each part has an index, so that neither the site's size nor a long history costs time.
    seated = Seat.objects.filter(player=me, place=None).order_by().values("game")
    hosted = Game.objects.filter(host=me, status__in=UNFINISHED).values("pk")
    ids = others | {each["game"] for each in seated.union(hosted)}
    if with_listed:
        listed = Game.objects.filter(status=Status.LOBBY, listed=True).order_by("-pk")
        ids.update(listed.values_list("pk", flat=True)[:MOST_LISTED])
    games = Game.objects.filter(pk__in=ids, status__in=UNFINISHED, run_from=None)
    return list(games.prefetch_related("seats"))


def entries_for(visitor: Visitor, with_listed: bool) -> list[ListedGame]:
    me = visitor.player.pk if visitor.player else 0
    device = visitor.device.pk if visitor.device else 0
    opened = dict(SeatKey.objects.filter(device=device).values_list("seat", "seat__game"))
    invitations = Invitation.objects.filter(player=me, game__started_at=None)
    awaited = set(invitations.values_list("game", flat=True))
    if opened:  # the rematches of those seats
        held = Seat.objects.filter(pk__in=opened, game__rematch__invitations__player=F("player"))
        awaited.update(
            held.filter(game__rematch__started_at=None).values_list("game__rematch", flat=True)
        )
    entries = []
    for game in _games_for(me, {*opened.values(), *awaited}, with_listed):
        seats, invited = list(game.seats.all()), game.pk in awaited
        mine = next((seat for seat in seats if seat.player_id == me or seat.pk in opened), None)
        others = [seat for seat in seats if seat != mine]
        entry = ListedGame(game, mine, others, invited, game.host_id == me)
        if entry.is_mine or len(seats) < game.rules.seats[-1]:
            entries.append(entry)
    _add_states(entries)
    return sorted(entries, key=lambda entry: entry.urgency)


def _add_states(entries: list[ListedGame]) -> None:
    for name, kind in KINDS.items():
        of_kind = (each for each in entries if each.game.kind == name and each.game.started_at)
        playing = {each.mine: each for each in of_kind if each.mine}
        states = kind.seat_states(list(playing)) if playing and kind.seat_states else {}
        for seat, entry in playing.items():
            entry.state = states.get(seat.pk, _("You are out of this game") if seat.conduct else "")


@never_cache
def home(request: HtmxHttpRequest) -> HttpResponse:
    welcome = may_start_alone(request)
    entries = entries_for(visitor_of(request), with_listed=welcome)
    context = {
        "welcome": welcome,
        "mine": [entry for entry in entries if entry.is_mine],
        "listed": [entry for entry in entries if not entry.is_mine],
    }
    return render(request, "lobby/home.html#games" if request.htmx else "lobby/home.html", context)


def join(request: HttpRequest) -> HttpResponse:
    typed = request.GET.get("code", "")[:LONGEST_PASTE]
    if link := path_in(typed):
        return HttpResponseRedirect(link)
    if typed and (found := _find(typed, client_address(request))):
        return redirect(found)
    return render(request, "lobby/join.html", {"typed": typed}, status=404 if typed else 200)


def _find(typed: str, address: str) -> Any:
    """The table or the party that has this code. Each has its own limit on wrong guesses."""
    long_code = plain_code(typed, codes.LETTERS, codes.LONG_LENGTH)
    code = plain_code(typed, codes.LETTERS, codes.LENGTH)
    if len(long_code) != codes.LONG_LENGTH and codes.could_be_a_tables(code):
        return count_failure(lambda: codes.find(typed), (WRONG_TABLE_CODES, address))

    def ask() -> Any:
        answers = long_code_entered.send(None, code=long_code)
        return next((found for _receiver, found in answers if found), None)

    return count_failure(ask, (WRONG_PARTY_CODES, address))


def manifest(request: HttpRequest) -> HttpResponse:
    icons = [("192", 192, "any"), ("512", 512, "any"), ("maskable", 512, "maskable")]
    content = {
        "name": "Xmas",
        "description": _("Two Christmas card games for family and friends."),
        "id": "/",
        "start_url": "/",
        "scope": "/",
        "display": "standalone",
        "background_color": "#f6eedc",
        "theme_color": "#12402f",
        "icons": [
            {"src": static(f"site/icon-{name}.png"), "sizes": f"{size}x{size}", "purpose": purpose}
            for name, size, purpose in icons
        ],
    }
    return JsonResponse(content, content_type="application/manifest+json")
