"""What becomes of a person's seats and chat when they merge, export or leave."""

from django.db.models import Q

from games.players.models import Player
from games.rules.fields import Json
from games.tables import lobby
from games.tables.live import announce
from games.tables.models import ChatLine, Game, Remark, SeatKey, Status
from games.tables.seats import hand_over


def merge(guest: Player, into: Player) -> None:
    """Where both sat in one game, the guest's seat stays the guest's: a player has one seat."""
    theirs = Game.objects.filter(seats__player=into)
    unfinished = _unfinished(guest)
    guest.seats.filter(game__in=theirs, game__status=Status.LOBBY).delete()
    guest.seats.exclude(game__in=theirs).update(player=into)
    guest.invitations.exclude(game__invitations__player=into).update(player=into)
    guest.invitations.all().delete()
    into.invitations.filter(game__seats__player=into).delete()
    guest.hosted_games.update(host=into)
    Remark.objects.filter(by=guest).update(by=into)
    for game in unfinished:
        announce(game)


def forget(player: Player) -> None:
    """Seats in started games stay, for the others' sake; the caller makes the player nameless."""
    ChatLine.objects.filter(seat__player=player).delete()
    SeatKey.objects.filter(seat__player=player).delete()
    player.invitations.all().delete()
    player.seats.update(namesake=1)
    for game in _unfinished(player):
        if game.status == Status.LOBBY:
            lobby.leave(game, player)
        elif game.host_id != player.pk or not hand_over(game):
            announce(game)


def export(player: Player) -> Json:
    lines = ChatLine.objects.filter(seat__player=player).select_related("game")
    return {
        "chat": [
            {"game": line.game.slug, "text": line.text, "at": line.created_at.isoformat()}
            for line in lines
        ]
    }


def _unfinished(player: Player) -> list[Game]:
    games = Game.objects.filter(Q(seats__player=player) | Q(host=player), ended_at=None)
    return list(games.distinct())
