from django.db import models
from django.urls import reverse
from django.utils import timezone

from games.players.models import Circle, Player
from games.rules.tree import Move, Position, door, parse_move


class Door(models.Model):
    """One day's deal, which is the same for everyone. Its seed never leaves the server."""

    day = models.DateField(unique=True)
    seed = models.CharField(max_length=64)
    best = models.PositiveSmallIntegerField()
    solution = models.JSONField()  # takes that reach the best, as a record writes them

    def __str__(self) -> str:
        return f"door {self.day}"

    def get_absolute_url(self) -> str:
        return reverse("calendar:door", args=[self.day])

    def after(self, takes: list[object]) -> Position:
        moves: list[Move] = [parse_move(each) for each in takes]
        return door.after(self.seed, moves, self.best)


class Try(models.Model):
    """One of a player's tries at a door. It exists from its first take."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="tries")
    door = models.ForeignKey(Door, models.PROTECT, related_name="tries")
    number = models.PositiveSmallIntegerField()  # from 1
    takes = models.JSONField(default=list)
    late = models.BooleanField(default=False)  # begun after the door's day, where the player was
    started_at = models.DateTimeField(default=timezone.now)
    # These three are set by the last take.
    finished_at = models.DateTimeField(null=True, blank=True)
    vp = models.PositiveSmallIntegerField(default=0)
    stars = models.PositiveSmallIntegerField(default=0)

    class Meta:
        verbose_name_plural = "tries"
        constraints = [
            models.UniqueConstraint(fields=["player", "door", "number"], name="one_of_each_try")
        ]

    def __str__(self) -> str:
        return f"try {self.pk}"


class Subscription(models.Model):
    """A player's wish for a notice of each day's door."""

    player = models.OneToOneField(Player, models.CASCADE, related_name="+")
    since = models.DateTimeField(default=timezone.now)
    last_day = models.DateField()  # the latest day that needs no further notice

    def __str__(self) -> str:
        return f"subscription {self.pk}"


class Crowning(models.Model):
    """The end of a circle's Advent calendar. It has no champions if nobody earned a star."""

    circle = models.ForeignKey(Circle, models.CASCADE, related_name="crownings")
    year = models.PositiveSmallIntegerField()
    closed_at = models.DateTimeField()
    champions = models.ManyToManyField(Player, related_name="crownings")  # several, if tied
    stars = models.PositiveSmallIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["circle", "year"], name="one_crowning")]

    def __str__(self) -> str:
        return f"crowning {self.pk}"
