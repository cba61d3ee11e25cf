from django.db import models

from games.tables.models import Seat


class Review(models.Model):
    """The coach's verdicts on one seat's game. Being the seat's, it needs no merging."""

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True, related_name="review")
    turns = models.JSONField(default=list)  # what `coach.judge` said of each position so far
    total = models.PositiveIntegerField()  # the positions that there are to judge
    # The bot that the people at the table are taken to play like, if not `coach.PERSON`.
    level = models.CharField(max_length=12, null=True, blank=True)  # noqa: DJ001
    solved = models.JSONField(null=True, blank=True)  # numbers of the moves retried with success

    def __str__(self) -> str:
        return f"review of seat {self.seat_id}"

    @property
    def done(self) -> bool:
        return len(self.turns) >= self.total
