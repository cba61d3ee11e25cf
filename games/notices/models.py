from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.players.models import Player


class Event(models.TextChoices):
    INVITED = "invited", _("You are invited")
    JOINED = "joined", _("Someone joined your game")
    STARTED = "started", _("A game started")
    TURN = "turn", _("Your turn")
    REMINDER = "reminder", _("Reminders and nudges")
    STAND_IN = "stand_in", _("A stand-in moved for you")
    LAST_ROUND = "last_round", _("Last round")
    OVER = "over", _("Game over")
    REMATCH = "rematch", _("Rematch")


class Notice(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="notices")
    event = models.CharField(max_length=12, choices=Event)
    key = models.CharField(max_length=100, db_index=True)
    title = models.TextField()
    body = models.TextField(blank=True)
    path = models.CharField(max_length=200)
    created_at = models.DateTimeField(default=timezone.now)
    read_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return self.title
