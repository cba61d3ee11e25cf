from django.db import models
from django.utils import timezone

from games.tables.models import Game


class Lease(models.Model):
    """Which process runs a game's live table. It is cleared away a day after the game's end."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="+")
    owner = models.CharField(max_length=32, blank=True, db_index=True)
    # Grows with each claim; writes under an older epoch are refused.
    epoch = models.PositiveIntegerField(default=0)
    expires_at = models.DateTimeField(default=timezone.now)
    begun = models.BooleanField(default=False)  # cards have been shown, so a new owner redeals
    held = models.CharField(max_length=8, blank=True)  # a `games.rush.live.interface.Hold`
    attended_at = models.DateTimeField(default=timezone.now)  # when a player was last connected

    def __str__(self) -> str:
        return f"lease of game {self.pk}"
