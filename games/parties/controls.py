"""What a host can do. Each function takes a locked party, and its caller saves that."""

from collections.abc import Sequence
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from games.parties import door, rounds, timetable
from games.parties.models import Guest, Party, Stage
from games.parties.standings import guests_of
from games.parties.store import PartyError
from games.rush.kind import KIND
from games.tables.updates import announce


def start(party: Party) -> None:
    """Begin the next round now. In a round this does nothing, so a double tap is harmless."""
    if party.stage == Stage.ROUND:
        return
    if sum(guest.may_play for guest in guests_of(party).values()) < rounds.FEWEST:
        raise PartyError(_("A party needs at least two guests."))
    party.paused_at = None
    rounds.begin_round(party)


def pause(party: Party) -> None:
    if not party.paused_at:
        party.paused_at = timezone.now()
        _tell_tables(party)


def resume(party: Party) -> None:
    if party.paused_at:
        if party.due_at:
            party.due_at += timezone.now() - party.paused_at
        party.paused_at = None
        _tell_tables(party)


def _tell_tables(party: Party) -> None:
    for game in rounds.running_games(party):
        game.settings["paused"] = bool(party.paused_at)
        game.save(update_fields=["settings"])
        announce(game)


def lock_door(party: Party) -> None:
    party.locked = True


def unlock_door(party: Party) -> None:
    party.locked = False


def change_options(party: Party, teams: Sequence[str], **fields: Any) -> None:
    if party.stage != Stage.LOBBY:
        raise PartyError(_("This party has already begun."))
    for name, value in fields.items():
        setattr(party, name, value)
    party.rounds = timetable.rounds_in(party.minutes, party.practice)
    party.teams.exclude(name__in=teams).delete()
    for name in teams:
        party.teams.get_or_create(name=name)


def rename(party: Party, guest: Guest, name: str) -> None:
    """Change the guest's name at this party and its tables, and nowhere else."""
    games = rounds.running_games(party)
    door.name_apart(guest, name, by_host=True)
    door.save_name(guest)
    for game in games:
        if guest.scores.filter(table__game=game).exists():
            announce(game)


def remove(party: Party, guest: Guest) -> None:
    if party.is_run_by(guest.player_id):
        raise PartyError(_("A host cannot be removed. Hand the controls on first."))
    guest.removed = True
    guest.save(update_fields=["removed"])
    for game in rounds.running_games(party):
        if seat := game.seats.filter(pk__in=guest.scores.values("seat"), conduct="").first():
            KIND.leave(game, seat)


def let_back(party: Party, guest: Guest) -> None:
    if guest.replaced_by_id or guest.outside:
        raise PartyError(_("That guest is no longer at the party."))
    if guest.removed and (why := door.why_full(party)):
        raise PartyError(why)
    guest.removed = False
    guest.save(update_fields=["removed"])


def hand_on(party: Party, guest: Guest) -> None:
    if guest.removed or guest.player.has_gone:
        raise PartyError(_("That guest is no longer at the party."))
    party.host = guest.player


def may_take_over(party: Party, guest: Guest | None) -> bool:
    """Whether the guest may become host, so that a host who has gone cannot strand a party.

    A lobby is left alone: its host may have opened it hours early, and it has no points to lose.
    """
    if guest is None or guest.removed or party.stage == Stage.LOBBY or party.paused_at is None:
        return False
    return timezone.now() - party.paused_at >= timetable.LONG_PAUSE


def take_over(party: Party, guest: Guest | None) -> None:
    """Make the guest host, and play on. A host who was alone keeps the controls too."""
    if guest is None or not may_take_over(party, guest):
        raise PartyError(_("Only the host can do that."))
    if party.screen_host_id is None and not party.host.has_gone:
        party.screen_host_id = party.host_id
    hand_on(party, guest)
    resume(party)
