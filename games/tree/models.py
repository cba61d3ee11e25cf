from datetime import datetime, timedelta

from django.db import models

from games.players.models import Player
from games.tables.models import Game, Seat

MISSES_ALLOWED = 3  # after this many missed deadlines in a row, the stand-in keeps the seat


class Clock(models.Model):
    """The time limit of the current turn. A game has a clock only while it is in play."""

    class Mode(models.TextChoices):
        DEADLINE = "deadline"  # when it runs out, the stand-in plays this turn
        OPEN = "open"  # when it runs out, the others may call the stand-in
        PAUSE = "pause"  # a bot waits a moment, so that people can follow

    game = models.OneToOneField(Game, models.CASCADE, related_name="clock")
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+")
    mode = models.CharField(max_length=8, choices=Mode)
    allowed = models.DurationField()
    # A holiday puts `runs_from` in the future, so nothing has to happen when the holiday ends.
    runs_from = models.DateTimeField()
    left = models.DurationField()  # at `runs_from`
    seen = models.BooleanField(default=False)
    reminded = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"clock of game {self.game_id}"

    @property
    def runs_out_at(self) -> datetime:
        left: timedelta = self.left
        return self.runs_from + left

    @property
    def due_at(self) -> datetime | None:
        """The deadline that a person must meet, if there is one."""
        return self.runs_out_at if self.mode == self.Mode.DEADLINE else None


class Presence(models.Model):
    """How a seat's player is keeping up with the game."""

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True, related_name="presence")
    missed = models.PositiveSmallIntegerField(default=0)  # deadlines in a row
    nudged_at = models.DateTimeField(null=True, blank=True)
    agrees_to_end = models.BooleanField(default=False)
    asked_to_end_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return f"presence at seat {self.seat_id}"

    @property
    def away(self) -> bool:
        """Whether the stand-in keeps this seat."""
        return self.missed >= MISSES_ALLOWED


class Holiday(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="holidays")
    began_at = models.DateTimeField()
    ends_at = models.DateTimeField()

    class Meta:
        ordering = ["began_at"]

    def __str__(self) -> str:
        return f"holiday {self.pk}"

    @property
    def length(self) -> timedelta:
        return self.ends_at - self.began_at
