"""Inviting particular players to a table."""

from datetime import timedelta

from django.db.models import Max, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from games.notices.mentions import mention
from games.notices.models import Event
from games.notices.outbox import Words, mark_seen, notify, withdraw
from games.players.models import Player
from games.tables import namesakes
from games.tables.kinds import KINDS
from games.tables.models import Game, Seat, Status
from games.tables.updates import announce

MOST_OFFERED = 40
STILL_THERE = timedelta(hours=1)  # how long after a live game a latecomer may ask for its rematch


def invitation_key(game: Game) -> str:
    return f"invited:{game.pk}"


def joined_key(game: Game) -> str:
    return f"joined:{game.pk}"


def removed_key(game: Game) -> str:
    return f"removed:{game.pk}"


def withdraw_notices(game: Game) -> None:
    """Withdraw the "you are invited" and "someone joined" notices of a lobby that has closed."""
    withdraw(invitation_key(game), joined_key(game))


def acquaintances(player: Player) -> list[Player]:
    """Whom `player` may invite: those they have played, latest first, then their circles."""
    games = player.seats.filter(number__isnull=False).order_by("-pk").values("game")[:200]
    met = Seat.objects.filter(game__in=games).values("player").annotate(last=Max("game"))
    last_met = {row["player"]: row["last"] for row in met.order_by() if row["player"]}
    in_circles = Player.objects.filter(circles__members=player).values("pk")
    people = Player.objects.filter(Q(pk__in=last_met) | Q(pk__in=in_circles))
    people = people.filter(deleted=False, banned=False, merged_into=None).exclude(pk=player.pk)
    return sorted(people, key=lambda other: (-last_met.get(other.pk, 0), other.name))


def invitable(game: Game, by: Player) -> list[Player]:
    there = {
        *game.seats.values_list("player", flat=True),
        *game.invitations.values_list("player", flat=True),
    }
    return [player for player in acquaintances(by) if player.pk not in there]


def invite(game: Game, player: Player, by: Player) -> None:
    """Invite and notify a player, unless they are invited already. Call with the lobby locked."""
    if not game.invitations.get_or_create(player=player)[1]:
        return

    def words() -> Words:
        names = {"name": mention(by), "game": game.get_kind_display()}
        if game.rematch_of_id:
            return Words(_("%(name)s wants a rematch of %(game)s") % names)
        return Words(_("%(name)s invites you to %(game)s") % names)

    event = Event.REMATCH if game.rematch_of_id else Event.INVITED
    notify(player, event, invitation_key(game), game.get_absolute_url(), words)
    announce(game)


def answer(game: Game, player: Player) -> None:
    """Remove the invitation and its notice, because the player has joined or declined."""
    game.invitations.filter(player=player).delete()
    mark_seen(player, invitation_key(game))


def tell_removed(game: Game, player: Player) -> None:
    def words() -> Words:
        names = {"name": mention(game.host), "game": game.get_kind_display()}
        return Words(_("%(name)s removed you from a table of %(game)s") % names)

    notify(player, Event.REMOVED, removed_key(game), game.get_absolute_url(), words)


def awaited_seats(game: Game, seats: list[Seat]) -> list[Seat]:
    """Unsaved seats for those who are invited, named as they would be on sitting down."""
    awaited: list[Seat] = []
    for invitation in game.invitations.select_related("player").order_by("pk"):
        seat = Seat(player=invitation.player, avatar=invitation.player.avatar)
        namesakes.number(seat, seats + awaited)
        awaited.append(seat)
    return awaited


def places(game: Game) -> list[Seat]:
    """The seats that someone may come back to: those of people, then the awaited ones."""
    seats = list(game.seats.all())
    everyone = seats + awaited_seats(game, seats)
    return [seat for seat in everyone if seat.player and not seat.player.has_gone]


def takes_latecomers(game: Game) -> bool:
    if game.run_from:
        return False  # they join the party instead
    if game.ended_at is None:
        return game.status != Status.LOBBY
    fresh = KINDS[game.kind].live and timezone.now() - game.ended_at < STILL_THERE
    return fresh and not Game.objects.filter(rematch_of=game).exists()
