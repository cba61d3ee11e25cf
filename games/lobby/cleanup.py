"""Deleting unused lobbies, guests and sessions. Started games and their players are kept."""

from datetime import timedelta

from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from games.players.cleanup import forget_devices
from games.players.middleware import REMEMBERED
from games.players.models import Player
from games.tables.invitations import withdraw_notices
from games.tables.kinds import KINDS
from games.tables.models import Game, Status
from games.tables.updates import announce

LOBBY_KEPT = timedelta(days=30)  # a family may gather for Christmas Eve all through December
CODE_KEPT = timedelta(days=1)
LOST_GUEST_KEPT = timedelta(days=7)


def clear_away() -> None:
    now = timezone.now()
    Game.objects.filter(ended_at__lt=now - CODE_KEPT, code__gt="").update(code="")
    for game_id in list(_unused_lobbies().values_list("pk", flat=True)):
        with transaction.atomic():
            if _lock(game_id) and _unused_lobbies().filter(pk=game_id).exists():
                close_table(game_id)
    forget_devices()
    for guest_id in list(_unused_guests().values_list("pk", flat=True)):
        with transaction.atomic():  # they may be sitting down at this very moment
            if Player.objects.select_for_update().filter(pk=guest_id).first():
                _unused_guests().filter(pk=guest_id).delete()
    Session.objects.filter(expire_date__lt=now).delete()


@transaction.atomic
def close_table(game_id: int) -> None:
    """Delete a lobby, or end a started game without a result."""
    game = _lock(game_id)
    if game and game.status == Status.LOBBY:
        announce(game)
        withdraw_notices(game)
        game.delete()
    elif game and not game.has_ended:
        KINDS[game.kind].close(game)


def _lock(game_id: int) -> Game | None:
    return Game.objects.select_for_update().filter(pk=game_id).first()


def _unused_lobbies() -> QuerySet[Game]:
    since = timezone.now() - LOBBY_KEPT
    old = Game.objects.filter(status=Status.LOBBY, created_at__lt=since)
    return old.exclude(chat__created_at__gte=since).exclude(moved_at__gte=since)


def _unused_guests() -> QuerySet[Player]:
    """Guests with no games or circles, unseen for a year, or for a week if they have no device."""
    now = timezone.now()
    gone = Q(seen_at__lt=now - REMEMBERED) | Q(devices=None, seen_at__lt=now - LOST_GUEST_KEPT)
    guests = Player.objects.filter(gone, user=None, email="", card=None, banned=False)
    return guests.filter(
        seats=None,
        hosted_games=None,
        party_visits=None,
        hosted_parties=None,
        results=None,
        circles=None,
        owned_circles=None,
        former_selves=None,
    )
