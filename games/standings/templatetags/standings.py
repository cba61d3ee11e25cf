from typing import Any

from django import template

from games.players.models import Player
from games.standings.naughty_list import of_evening
from games.standings.outcome import Outcome, outcome_of
from games.tables.models import Game, Seat

register = template.Library()


@register.simple_tag(takes_context=True)
def outcome(context: Any, game: Game, my_seat: Seat | None) -> Outcome:
    viewer: Player | None = my_seat.player if my_seat else context.get("me")
    return outcome_of(game, viewer)


@register.inclusion_tag("standings/_evenings_naughty_list.html")
def naughty_list(game: Game) -> dict[str, list[Seat]]:
    return {"naughty": of_evening(game)}


@register.filter
def signed(change: int) -> str:
    return f"{change:+}".replace("-", "−") if change else "±0"
