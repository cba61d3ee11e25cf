"""A locked-out guest's request for a seat link, and who may grant it."""

from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from games.notices import outbox
from games.notices.models import Event
from games.players.models import Player
from games.tables.errors import TableError
from games.tables.kinds import KINDS
from games.tables.models import Game, Move, Remark, Seat, Status
from games.tables.seat_keys import is_held_by_guest
from games.tables.store import lock
from games.tables.updates import announce

HOST_JUST_HERE = timedelta(minutes=5)
DRAWN = "drawn"  # the key in `Game.settings` that marks a table whose players the site drew
What = Remark.What


def _has_moved(seat: Seat, moves: QuerySet[Move]) -> bool:
    """Whether the seat's player made any of `moves` in person."""
    if seat.number is None:
        return False
    theirs = moves.filter(data__seat=seat.number).values_list("data", flat=True)
    return any(move["do"] != "skip" and not move.get("stand_in") for move in theirs)


def asked_for(game: Game) -> set[int]:
    """The ids of the seats with an open request. A link, `close` or the player's move ends one."""
    steps = game.remarks.filter(what__in=[What.KEY_ASKED, What.KEY_GIVEN, What.KEY_UNNEEDED])
    latest = {remark.seat_id: remark for remark in steps.select_related("seat")}
    return {
        seat_id
        for seat_id, remark in latest.items()
        if remark.what == What.KEY_ASKED
        and not _has_moved(remark.seat, game.moves.filter(number__gt=remark.after_move))
    }


def is_drawn(game: Game) -> bool:
    return bool(game.settings.get(DRAWN))


def gives_alone(game: Game, player_id: int | None) -> bool:
    """Whether this is a host whom the others chose to sit with. A drawn table has none."""
    return player_id == game.host_id and not is_drawn(game)


def needs_the_others(game: Game, seat: Seat) -> bool:
    """Whether a link to `seat` is up to the other players, and not to the host."""
    return seat.player_id == game.host_id or is_drawn(game)


def givers(game: Game, seat: Seat) -> list[Player]:
    """Who can grant a request for `seat`."""
    if game.run_from or not is_held_by_guest(seat):
        return []
    if not needs_the_others(game, seat):
        return [] if game.host.has_gone else [game.host]
    others = game.seats.exclude(pk=seat.pk)
    players = [each.player for each in (others if game.has_ended else others.filter(conduct=""))]
    return [player for player in players if player and not player.has_gone]


def may_give(game: Game, giver: Player) -> list[Seat]:
    """The seats for which `giver` may make a link, or agree to one.

    The host may for any guest. Where it is up to the other players, they may only if asked. At a
    party nobody may: its host is the host of every table, and could take any guest's seat.
    """
    if game.run_from:
        return []
    guests = [seat for seat in game.seats.all() if is_held_by_guest(seat)]
    if gives_alone(game, giver.pk):
        return guests
    asked = asked_for(game)
    return [seat for seat in guests if seat.pk in asked and giver in givers(game, seat)]


def agreed(game: Game, seat: Seat) -> set[int]:
    """The ids of the players who have agreed to the seat's latest request."""
    remarks = game.remarks.filter(seat=seat)
    asked = remarks.filter(what=What.KEY_ASKED).last()
    since = remarks.filter(what=What.KEY_AGREED, pk__gt=asked.pk if asked else 0)
    return set(since.values_list("by", flat=True))


def lacks_consent(game: Game, seat: Seat, giver: Player) -> bool:
    """Whether another player must agree before `giver` makes this link.

    Anyone can ask in another's name, so a link from the others takes two players if there are two.
    In a lobby it takes all of them, because one person could sit down twice.
    """
    if gives_alone(game, giver.pk):
        return False
    others = {player.pk for player in givers(game, seat)} - {giver.pk}
    needed = len(others) if game.status == Status.LOBBY else min(len(others), 1)
    return len(others & agreed(game, seat)) < needed


def check_may_give(game: Game, seat: Seat, giver: Player) -> None:
    if game.run_from:
        raise TableError(_("A party’s tables have no seat links."))
    if seat not in may_give(game, giver):
        raise TableError(_("Only the host can give a link, and only to a guest’s seat."))
    if not gives_alone(game, giver.pk) and _was_just_here(game, seat):
        raise TableError(
            _("They were here a moment ago. If they are locked out, try again in five minutes.")
        )


def _was_just_here(game: Game, seat: Seat) -> bool:
    """Whether the seat's player was active in the last few minutes.

    After the start only moves and chat count, so that a forgotten tab cannot keep them locked out.
    """
    since = timezone.now() - HOST_JUST_HERE
    if game.status == Status.LOBBY:
        return (game.moved_at or game.created_at) > since  # when the host last looked
    chatted = seat.chat.filter(created_at__gt=since).exists()
    return chatted or _has_moved(seat, game.moves.filter(created_at__gt=since))


def notice_key(seat: Seat) -> str:
    return f"seat-link-asked:{seat.pk}"


def _log(game: Game, what: Remark.What, seat: Seat, by: Player | None = None) -> None:
    game.remarks.create(what=what, seat=seat, by=by, after_move=game.move_count)
    announce(game)


@transaction.atomic
def ask(seat: Seat) -> None:
    def words() -> outbox.Words:
        names = {"name": seat.mention, "game": game.get_kind_display()}
        return outbox.Words(_("%(name)s asks for a link to their seat at %(game)s") % names)

    game = lock(seat.game_id)
    if seat.pk in asked_for(game) or not (helpers := givers(game, seat)):
        return
    _log(game, What.KEY_ASKED, seat)
    outbox.withdraw(notice_key(seat))
    path = reverse("tables:seats", args=[game.slug])
    for player in () if KINDS[game.kind].live else helpers:  # at a live table they see the banner
        outbox.notify(player, Event.REMINDER, notice_key(seat), path, words)


@transaction.atomic
def agree(seat: Seat, player: Player) -> None:
    game = lock(seat.game_id)
    check_may_give(game, seat, player)
    if player.pk not in agreed(game, seat):
        _log(game, What.KEY_AGREED, seat, player)


@transaction.atomic
def close(seat: Seat, by: Player) -> None:
    """End the request without a link, if `by` could have granted it or the seat is theirs."""
    game = lock(seat.game_id)
    if seat.pk in asked_for(game) and by in (seat.player, *givers(game, seat)):
        _log(game, What.KEY_UNNEEDED, seat, by)
        outbox.withdraw(notice_key(seat))
