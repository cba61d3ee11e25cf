"""Pages that lead a player back to their own seat from a browser that does not know them."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.core.http import HtmxHttpRequest
from games.limits.rates import LINK_MAILS
from games.lobby import rematch, starting
from games.notices.carriers import smtp
from games.players import mail, personal_links, sign_in_cards
from games.players.access import url_then
from games.players.drawn_for import names_its_player
from games.players.locale import locale_of
from games.players.models import Player
from games.players.visitors import ensure_device, play_as, players_here, visitor_of
from games.tables import invitations, link_requests, seat_keys
from games.tables.errors import TableError
from games.tables.models import Game, Seat, Status
from games.tables.visits import Visit, table_view


@names_its_player
def continue_as(request: HtmxHttpRequest, slug: str, token: str) -> HttpResponse:
    """Open a personal link. Only its button changes anything."""
    if not Game.objects.filter(slug=slug).exists():
        messages.info(request, _("That table has closed."))
        return redirect("home")
    view = _answer_link if request.method == "POST" else _show_link
    return view(request, slug, token)


@table_view
def _show_link(visit: Visit, token: str) -> HttpResponse:
    player = Player.objects.filter(pk=personal_links.claimed_id(token)).first()
    if player and _needs_no_link(visit, player):
        return visit.back()
    if not (player and personal_links.is_valid(token, player, visit.game.slug)):
        return _refuse_link(visit, player)
    return _redirect_if_no_place(visit, player) or _ask_to_continue(visit, player)


@table_view
@transaction.atomic
def _answer_link(visit: Visit, token: str) -> HttpResponse:
    # With the player locked, the link cannot be revoked between its check and its use.
    players = Player.objects.select_for_update(no_key=True)
    player = players.filter(pk=personal_links.claimed_id(token)).first()
    if player and visit.seat and _needs_no_link(visit, player):
        return visit.back()
    if not (player and personal_links.is_valid(token, player, visit.game.slug)):
        return _refuse_link(visit, player)
    answer = _decline if "decline" in visit.request.POST else _enter
    return _redirect_if_no_place(visit, player) or answer(visit, player)


def _refuse_link(visit: Visit, player: Player | None) -> HttpResponse:
    messages.info(visit.request, _("That link is too old, or was switched off."))
    if player and _place_of(visit.game, player.pk):
        return redirect("flows:way_in", visit.game.slug, player.pk)
    return redirect("tables:seats", visit.game.slug)


def _redirect_if_no_place(visit: Visit, player: Player) -> HttpResponse | None:
    """Where to send a player who has no seat here, and can neither take one nor wait for one."""
    game = visit.game
    if game.seats.filter(player=player).exists():
        return None
    if player.pk == game.host_id:  # at a big screen
        route = "players:code" if player.is_guest else "account_login"
        return redirect(url_then(route, game.get_absolute_url()))
    can_join = game.status == Status.LOBBY or invitations.takes_latecomers(game)
    return None if can_join else visit.back()


def _ask_to_continue(visit: Visit, player: Player) -> HttpResponse:
    place = _place_of(visit.game, player.pk)
    is_seated = bool(place and place.pk)
    context = {
        **visit.context,
        "person": place or Seat(player=player, avatar=player.avatar),
        "is_seated": is_seated,
        "is_invited": place and not is_seated,
    }
    response = render(visit.request, "lobby/continue_as.html", context)
    response["Referrer-Policy"] = "strict-origin"  # this page's address holds the token
    return response


def _needs_no_link(visit: Visit, player: Player) -> bool:
    """Whether this browser already plays as `player` here.

    On a shared device they must be signed in. A seat opened by an earlier link is not enough,
    because the device may next ask who is playing, and would not offer them.
    """
    device = visitor_of(visit.request).device
    return player == visit.player and bool(visit.in_person or (device and not device.shared))


def _enter(visit: Visit, player: Player) -> HttpResponse:
    """Give this browser the player's seat, which they first take if they were only invited."""
    game, request = visit.game, visit.request
    if game.status == Status.LOBBY:
        starting.join(game, player)
    seat = game.seats.filter(player=player).first()
    if seat is None:
        rematch.wait_for_next(game, player)
        messages.success(request, _("You will be invited to the next game."))
        return visit.back()
    link_requests.close(seat, player)
    device = ensure_device(request)
    seat_keys.drop_personal(device, game.slug)
    if player in players_here(request):
        play_as(request, player, game.slug)
    else:
        seat_keys.add(seat, device.pk, personal=True)
        # A signed-in player's own seat would come first, so they step aside. They stay signed in.
        if device.shared or (visit.seat and visit.in_person):
            play_as(request, None, game.slug)
    return visit.back()


def _decline(visit: Visit, player: Player) -> HttpResponse:
    if visit.game.invitations.filter(player=player).exists():
        starting.leave(visit.game, player)
    messages.success(visit.request, _("The table will not wait for you."))
    return redirect("home")


def _place_of(game: Game, player_id: int) -> Seat | None:
    return next((each for each in invitations.places(game) if each.player_id == player_id), None)


@table_view
def way_in(visit: Visit, player_id: int) -> HttpResponse:
    """Offer someone who has picked their seat the ways in that can work for that player."""
    game, place = visit.game, _place_of(visit.game, player_id)
    if place is None or place.player is None or game.run_from:
        return redirect("tables:seats", game.slug)
    player = place.player
    if player == visit.player:  # so reloading this page is enough, once they have opened a link
        return redirect(game)
    following = Game.objects.filter(rematch_of=game).first()
    if following and _place_of(following, player_id):
        return redirect("flows:way_in", following.slug, player_id)
    can_sit = bool(place.pk) or game.status == Status.LOBBY
    context = {
        **visit.context,
        "person": place,
        "player": player,
        "is_here": player in players_here(visit.request),
        "can_mail": _can_mail(player),
        "mailed": "mailed" in visit.request.GET,
        "has_card": sign_in_cards.card_of(player),
        "needs_the_others": link_requests.needs_the_others(game, place),
        "givers": link_requests.givers(game, place) if can_sit else [],
        "asked": place.pk in link_requests.asked_for(game),
        "is_waiting_for_next": not can_sit,
    }
    return render(visit.request, "lobby/way_in.html", context)


def _can_mail(player: Player) -> bool:
    return bool(player.email) and smtp.is_set_up()


def _posted_place(visit: Visit) -> tuple[Seat, Player]:
    for place in invitations.places(visit.game):
        if place.player and str(place.player_id) == visit.request.POST.get("whose"):
            return place, place.player
    raise TableError(_("That seat is no longer at the table."))


@require_POST
@table_view
def mail_link(visit: Visit) -> HttpResponse:
    game, (_place, player) = visit.game, _posted_place(visit)
    response = redirect("flows:way_in", game.slug, player.pk)
    if _can_mail(player):
        with transaction.atomic():
            LINK_MAILS.spend(player.pk)
            mail.count_mail(visit.request, player.email)
            with locale_of(player):
                path = personal_links.path_for(player, game.get_absolute_url())
                mail.send_seat_link(player, str(game.get_kind_display()), path)
        response["Location"] += "?mailed"
    return response


@require_POST
@table_view
def claim(visit: Visit) -> HttpResponse:
    """Ask for a link to a guest's seat. For an invited guest, one is reserved first."""
    with transaction.atomic():
        place, player = _posted_place(visit)
        if link_requests.givers(visit.game, place):
            link_requests.ask(place if place.pk else starting.reserve_seat(visit.game, player))
    return redirect("flows:way_in", visit.game.slug, player.pk)
