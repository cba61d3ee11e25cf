"""What becomes of a person's seats and chat when they merge, export or leave."""

from games.core.downloads import ROWS
from games.players.models import Player
from games.rules.fields import Json
from games.tables import namesakes
from games.tables.models import ChatLine, Game, Remark, Status
from games.tables.seats import hand_over
from games.tables.store import lock_unfinished


def merge(guest: Player, into: Player) -> None:
    """Move the guest's seats, invitations and hosted games to `into`.

    A player has only one seat in a game, so where both played, the guest keeps theirs.
    """
    theirs = Game.objects.filter(seats__player=into)
    for game in lock_unfinished(guest, into):  # the guest's holiday may stop the other's clocks
        if game.host_id == guest.pk and game.seats.filter(player=into).exclude(conduct="").exists():
            hand_over(game)  # neither of the two will play on
    guest.seats.filter(game__in=theirs, game__status=Status.LOBBY).delete()
    guest.seats.exclude(game__in=theirs).update(player=into)
    guest.invitations.exclude(game__invitations__player=into).update(player=into)
    guest.invitations.all().delete()
    into.invitations.filter(game__seats__player=into).delete()
    guest.hosted_games.update(host=into)
    Remark.objects.filter(by=guest).update(by=into)
    namesakes.follow_name(into)


def forget(player: Player) -> None:
    """Delete the player's chat. The caller has already removed them from unfinished games.

    Their seats are kept, because the other players' games need them.
    """
    lock_unfinished(player)
    ChatLine.objects.filter(seat__player=player).delete()
    namesakes.follow_name(player)


def lazy_export(player: Player) -> Json:
    lines = ChatLine.objects.filter(seat__player=player).select_related("game")
    return {
        "chat": (
            {"game": line.game.slug, "text": line.text, "at": line.created_at.isoformat()}
            for line in lines.iterator(ROWS)
        )
    }
