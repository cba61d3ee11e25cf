from datetime import datetime

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from games.leagues import timetable
from games.players.models import Circle, Player
from games.tables.models import Game, Seat

FEWEST_PLAYERS = 3
MOST_PLAYERS = 40


class League(models.Model):
    """Its table is never stored, but worked out from its games."""

    circle = models.ForeignKey(Circle, models.CASCADE, related_name="leagues")
    time_zone = models.CharField(max_length=64)  # of the owner who chose its days
    first_day = models.DateField()
    last_day = models.DateField()
    rounds = models.PositiveSmallIntegerField(default=0)  # before the final; set at the start
    round = models.PositiveSmallIntegerField(default=0)  # 0 during sign-up
    round_ends_at = models.DateTimeField(null=True, blank=True)
    ended_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["circle"], condition=models.Q(ended_at=None), name="one_league_at_a_time"
            )
        ]

    def __str__(self) -> str:
        return _("The league of %(circle)s") % {"circle": self.circle.name}

    def get_absolute_url(self) -> str:
        return reverse("leagues:league", args=[self.circle.slug, self.pk])

    @property
    def starts_at(self) -> datetime:
        return timetable.moment(self.first_day, timetable.STARTS, self.time_zone)

    @property
    def ends_at(self) -> datetime:
        return timetable.moment(self.last_day, timetable.ENDS, self.time_zone)

    @property
    def has_started(self) -> bool:
        return self.round > 0

    @property
    def in_final(self) -> bool:
        return self.round > self.rounds


class Entry(models.Model):
    """A player's part in a league. Ids are in the order of signing up."""

    league = models.ForeignKey(League, models.CASCADE, related_name="entries")
    player = models.ForeignKey(Player, models.CASCADE, related_name="league_entries")
    seats = models.ManyToManyField(Seat, related_name="league_entries")
    left_at = models.DateTimeField(null=True, blank=True)  # after the start
    superseded = models.BooleanField(default=False)  # a merge showed that they had entered twice
    is_champion = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name_plural = "entries"
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["league", "player"], condition=models.Q(superseded=False), name="one_entry"
            )
        ]

    def __str__(self) -> str:
        return f"entry {self.pk}"


class Fixture(models.Model):
    """One of a league's games. It is made when its round starts."""

    league = models.ForeignKey(League, models.CASCADE, related_name="fixtures")
    round = models.PositiveSmallIntegerField()
    game = models.OneToOneField(Game, models.CASCADE, related_name="fixture")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"fixture {self.pk}"
