"""What the home page says of a game, when that matters more than whose turn it is."""

from collections.abc import Sequence

from django.utils import timezone
from django.utils.translation import gettext as _

from games.tables.models import Seat, Status
from games.tree.models import Holiday, Presence
from games.tree.paces import pace_of


def states_of(seats: Sequence[Seat]) -> dict[int, str]:
    """The words for each seat that needs any, by its id."""
    at_their_tables = Presence.objects.filter(seat__game__in={seat.game_id for seat in seats})
    presences = list(at_their_tables.select_related("seat__player"))
    away = {each.seat_id for each in presences if each.away}
    agreed = {each.seat_id for each in presences if each.agrees_to_end}
    asking = {
        each.seat.game_id: each.seat
        for each in presences
        if each.agrees_to_end and not each.seat.conduct
    }
    to_play = {
        each.game_id: each for seat in seats for each in seat.game.seats.all() if each.to_play
    }
    holidays = Holiday.objects.filter(
        player__in={seat.player_id for seat in (*seats, *to_play.values())},
        ends_at__gt=timezone.now(),
    )
    on_holiday = set(holidays.values_list("player", flat=True))

    def state(seat: Seat) -> str:
        if seat.conduct:
            return _("You have resigned")
        if seat.pk in agreed:
            return _("You asked to end the game")
        if by := asking.get(seat.game_id):
            return _("%(name)s asks to end the game") % {"name": by.name}
        if seat.game.status != Status.PLAYING:
            return ""
        if seat.pk in away:
            return _("A stand-in has your seat")
        if not pace_of(seat.game).holidays:
            return ""
        if seat.player_id in on_holiday:
            return _("You are on holiday, so your clock is stopped.")
        if (awaited := to_play.get(seat.game_id)) and awaited.player_id in on_holiday:
            return _("Waiting for %(name)s, who is on holiday") % {"name": awaited.name}
        return ""

    return {seat.pk: words for seat in seats if (words := state(seat))}
