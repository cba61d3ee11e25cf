"""What the pages of a party show while they wait: the fragments for each phone and big screen.

A fragment is cached by its language and its values, so the standings are rendered once for a room.
"""

from collections.abc import Hashable
from functools import lru_cache
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils import translation

from games.parties.models import PRACTICE_ROUND, Party, Score, Stage
from games.parties.returning import first_claim
from games.parties.rounds import FEWEST, next_finalists
from games.parties.standings import Entrant, closest_finish, standings_of, teams_of
from games.parties.table_pages import placings
from games.tables.models import Status

LEADERS = 8
NEWEST = 28  # arrivals named on the big screen


class Onlooker(NamedTuple):
    player_id: int | None
    language: str
    screen: bool
    partner_id: int | None = None  # of the guest who shares their tablet


def page_key(party: Party, player_id: int | None, removed: bool) -> str:
    """A page loads again when this changes. All else is sent to it as fragments."""
    return f"{party.round}-{party.stage == Stage.OVER}-{party.is_run_by(player_id)}-{removed}"


@lru_cache(maxsize=2048)
def _fragment(template: str, language: str, /, **context: Hashable) -> str:
    with translation.override(language):
        return " ".join(render_to_string(f"parties/frames/{template}.html", context).split())


class Board:
    """A party at one moment. Only making it reads the database."""

    def __init__(self, party: Party, is_new_round: bool = False) -> None:
        self.party = party
        self.placings = placings(party) if is_new_round else {}
        self.standings = standings = standings_of(party)
        self.by_player = {
            g.player_id: g for g in standings.guests.values() if not (g.superseded or g.outside)
        }
        self.rows = {row.guest.pk: row for row in standings.rows}
        for pk in next_finalists(party, standings) if party.stage == Stage.BREAK else ():
            self.rows[pk] = self.rows[pk]._replace(finalist=True)
        self.choices = tuple(party.teams.values_list("pk", "name"))
        guests = [guest for guest in standings.guests.values() if guest.may_play]
        ended = list(party.latest_tables.values_list("game__ended_at", flat=True))
        stopped = Score.objects.filter(
            table__in=party.latest_tables, table__game__status=Status.CLOSED
        )
        self.stopped = set(stopped.values_list("guest", flat=True))
        self.common: dict[str, Hashable] = {
            "slug": party.slug,
            "stage": party.stage,
            "paused": bool(party.paused_at),
        }
        self.heading: dict[str, Hashable] = {
            "round": party.round,
            "next_round": party.next_round,
            "rounds": party.rounds,
            "practice": party.practice,
            "count": len(guests),
            "tables": len(ended),
            "finished": sum(map(bool, ended)),
            "timed": party.due_at is not None,
            "locked": party.locked,
        }
        self.claim = first_claim(standings.guests)
        self.can_start = len(guests) >= FEWEST
        self.lists: dict[str, Hashable] = {
            "leaders": tuple(self.rows.values())[:LEADERS],
            "teams": tuple(teams_of(party, standings)) if self.choices else (),
            "closest": closest_finish(party, standings),
        }
        self.arrivals: dict[str, Hashable] = {
            "newest": () if standings.rows else tuple(reversed(guests[-NEWEST:])),
            "more": 0 if standings.rows else max(0, len(guests) - NEWEST),
        }

    def has_removed(self, who: Onlooker) -> bool:
        guest = self.by_player.get(who.player_id or 0)
        return bool(guest and guest.removed)

    def key_for(self, who: Onlooker) -> str:
        return page_key(self.party, who.player_id, self.has_removed(who))

    def fragments(self, who: Onlooker) -> dict[str, str]:
        """By the id of the element that each replaces."""
        language, common = who.language, self.common
        parts = {
            "heading": _fragment("heading", language, **common, **self.heading),
            "board": _fragment(
                "board", language, **self.lists, **(self.arrivals if who.screen else {})
            ),
        }
        if self.party.is_run_by(who.player_id):
            parts["lead"] = _fragment("lead", language, **common, can_start=self.can_start)
            parts["claim"] = _fragment("claim", language, **common, claim=self.claim)
        if not who.screen and (guest := self.by_player.get(who.player_id or 0)):
            parts["mine"] = _fragment("mine", language, **common, **self._own(guest))
        if not who.screen and (partner := self.standings.guests.get(who.partner_id or 0)):
            theirs = self._own(partner)
            parts["partner"] = _fragment("mine", language, **common, **theirs, for_partner=True)
        return parts

    def _own(self, guest: Entrant) -> dict[str, Hashable]:
        party, row = self.party, self.rows.get(guest.pk)
        may_choose = party.stage == Stage.LOBBY or guest.team_id is None
        return {
            "guest": guest,
            "claimed": self.standings.guests.get(guest.claims or 0),
            "row": row,
            "ranked": len(self.rows),
            "gained": self.standings.latest.get(guest.pk) if row else None,
            "seated": guest.pk in self.standings.latest,
            "stopped": guest.pk in self.stopped,
            "practised": party.round == PRACTICE_ROUND,
            "is_last": party.round == party.rounds,
            "team": dict(self.choices).get(guest.team_id or 0),
            "choices": self.choices if may_choose else (),
        }
