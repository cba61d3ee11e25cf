"""Beginning and ending rounds. Functions that take a party need it locked, and do not save it."""

from collections import defaultdict
from datetime import datetime, timedelta
from random import Random

from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone

from games.jobs.pulse import move_back
from games.parties import scoring, seating, store, timetable
from games.parties.models import PRACTICE_ROUND, Guest, Party, PartyTable, Score, Stage
from games.parties.standings import Entrant, Standings, standings_of
from games.players.models import AVATARS, Circle
from games.rules.rush import FOR_POINTS
from games.rush.hosting import leases
from games.rush.kind import KIND
from games.rush.models import Lease
from games.standings.circles import counts_in
from games.tables.models import Game, Seat, Status

FEWEST = 2


@transaction.atomic
def advance(party_id: int) -> None:
    """Do whatever is due. This is how a party runs by itself."""
    party = Party.objects.select_for_update(no_key=True).filter(pk=party_id).first()
    if party is None or party.due_at is None or party.paused_at:
        return
    is_due = party.due_at <= timezone.now()
    if party.stage == Stage.ROUND and (is_due or _has_finished(party)):
        end_round(party)
    elif is_due:
        begin_round(party)
    else:
        store.set_timer(party)
        return
    store.save(party)


def _has_finished(party: Party) -> bool:
    """Whether a table has finished, and nobody is playing at any other."""
    games = dict(party.latest_tables.values_list("game", "game__ended_at"))
    running = {pk for pk, ended_at in games.items() if not ended_at}
    return len(running) < len(games) and running <= _deserted(party, running)


def _deserted(party: Party, game_ids: set[int]) -> set[int]:
    assert party.round_began_at
    return leases.deserted(game_ids, party.round_began_at)


def begin_round(party: Party) -> None:
    began_at, standings, random = timezone.now(), standings_of(party), Random()
    guests = _to_be_seated(standings)
    if len(guests) < FEWEST:
        if party.stage == Stage.LOBBY:
            party.due_at = None
        else:
            finish(party)
        return
    places = {row.guest.pk: row.place for row in standings.rows}
    random.shuffle(guests)  # the order of those who have no place yet
    guests.sort(key=lambda guest: places.get(guest.pk, len(places) + 1))
    earlier = defaultdict(list)
    for table, guest_id in Score.objects.filter(table__party=party).values_list("table", "guest"):
        earlier[table].append(guest_id)

    final = _seats_in_next_final(party, len(guests)) > 0
    party.round = party.next_round
    tables = seating.seat([guest.pk for guest in guests], earlier.values(), random, final)
    party.stage, party.round_began_at = Stage.ROUND, began_at
    limit = timetable.PRACTICE if party.round == PRACTICE_ROUND else timetable.ROUND
    party.due_at = party.round_began_at + limit
    _open_tables(party, [[standings.guests[pk] for pk in table] for table in tables], final)


def next_finalists(party: Party, standings: Standings) -> list[int]:
    """The leaders who would play a final, if the next round began now."""
    seated = {guest.pk for guest in _to_be_seated(standings)}
    leaders = [row.guest.pk for row in standings.rows if row.guest.pk in seated]
    return leaders[: _seats_in_next_final(party, len(seated))]


def _to_be_seated(standings: Standings) -> list[Entrant]:
    """Those who are away sit out, unless too few would be left."""
    guests = [guest for guest in standings.guests.values() if guest.may_play]
    here = [guest for guest in guests if not guest.away]
    return here if len(here) >= FEWEST else guests


def _seats_in_next_final(party: Party, guests: int) -> int:
    first, *others = seating.table_sizes(guests)
    # Where everyone shares a table, a final would make the earlier rounds count for nothing.
    return first if others and party.next_round == party.rounds else 0


def _open_tables(party: Party, tables: list[list[Entrant]], final: bool) -> None:
    """Start a game for each table, in bulk: a whole room is waiting."""
    assert party.round is not None
    practice, now, path = (
        party.round == PRACTICE_ROUND,
        party.round_began_at,
        party.get_absolute_url(),
    )
    games = Game.objects.bulk_create(
        Game(
            kind=FOR_POINTS.name,
            rules_version=FOR_POINTS.version,
            option=1 if practice else party.hands,
            settings={"same_room": party.same_room, "quiz": False, "practice": practice},
            run_from=path,
            status=Status.PLAYING,
            host_id=party.host_id,
            circle=circle,
            started_at=now,
            moved_at=now,
        )
        for circle in _circles(party, tables)
    )
    Lease.objects.bulk_create(Lease(game=game) for game in games)
    rows = PartyTable.objects.bulk_create(
        PartyTable(party=party, round=party.round, number=n, game=game, is_final=final and n == 1)
        for n, game in enumerate(games, 1)
    )
    aliases = dict(party.guests.exclude(alias="").values_list("pk", "alias"))
    seated = [
        (row, guest, Seat(game=row.game, number=number, player_id=guest.player_id, avatar=avatar))
        for row, table in zip(rows, tables, strict=True)
        for number, (guest, avatar) in enumerate(zip(table, _avatars(table), strict=True))
    ]
    for _row, guest, seat in seated:
        seat.alias = aliases.get(guest.pk)
    Seat.objects.bulk_create(seat for _row, _guest, seat in seated)
    Score.objects.bulk_create(
        Score(table=row, guest_id=guest.pk, seat=seat) for row, guest, seat in seated
    )


def _circles(party: Party, tables: list[list[Entrant]]) -> list[Circle | None]:
    """The circle in which each table's game counts. As in any game, a member must be there."""
    circle = party.circle
    if circle is None or counts_in(circle, (party.host_id, party.screen_host_id)):
        return [circle] * len(tables)
    return [
        circle if counts_in(circle, (guest.player_id for guest in table)) else None
        for table in tables
    ]


def _avatars(table: list[Entrant]) -> list[str]:
    """Each guest's own avatar, unless someone at the table has it already."""
    own = [guest.avatar for guest in table]
    spare = (avatar for avatar in AVATARS if avatar not in own)
    return [next(spare) if avatar in own[:seat] else avatar for seat, avatar in enumerate(own)]


def running_games(party: Party) -> list[Game]:
    """Lock and return the party's games that are in play."""
    of_party = Game.objects.filter(pk__in=party.tables.values("game"), ended_at=None)
    return list(of_party.select_for_update().order_by("pk"))


def end_round(party: Party) -> None:
    if party.round == party.rounds:
        finish(party)
    else:
        _close_tables(party)
        party.stage, party.due_at = Stage.BREAK, timezone.now() + timetable.BREAK


def _close_tables(party: Party) -> None:
    """Stop the tables that are still playing. Their finished hands count."""
    running = running_games(party)
    deserted = _deserted(party, {game.pk for game in running})
    for game in running:
        KIND.close(game)
    scores = Score.objects.filter(table__in=party.latest_tables)
    if scores.exclude(points=None).exists():
        # A table that was too slow to finish one hand is level, and must not fall behind for it.
        scores.filter(points=None).exclude(table__game__in=deserted).update(points=scoring.LEVEL)
    if party.round == PRACTICE_ROUND:
        return  # someone who only watched it has not walked off
    gone = scores.filter(Q(present=False) | Q(table__game__in=deserted))
    gone = gone.filter(seat__player=F("guest__player"))  # unless they are back in a new browser
    party.guests.filter(pk__in=gone.values("guest")).update(away=True)


def finish(party: Party) -> None:
    if party.stage == Stage.ROUND:
        _close_tables(party)
    placed = [
        Guest(pk=row.guest.pk, place=row.place, points=row.points)
        for row in standings_of(party).rows
    ]
    Guest.objects.bulk_update(placed, ["place", "points"])
    party.guests.filter(outside=True).delete()
    party.stage, party.ended_at = Stage.OVER, timezone.now()
    party.due_at = party.paused_at = None


def give_back_outage(began: datetime, ended: datetime, **kwargs: object) -> None:
    """The time for which the site was down counts against no round."""
    running = Party.objects.filter(ended_at=None, paused_at=None, due_at__gt=began)
    running.update(
        due_at=F("due_at") + (ended - began), round_began_at=F("round_began_at") + (ended - began)
    )


def follow_clock_back(by: timedelta, **kwargs: object) -> None:
    move_back(Party.objects.filter(ended_at=None, paused_at=None), "due_at", by)
