from django.db import models

from games.tables.models import Seat


class Review(models.Model):
    """The coach's verdicts on one seat's game. Being the seat's, it needs no merging."""

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True, related_name="review")
    turns = models.JSONField(default=list)  # what `coach.judge` said of each position so far
    total = models.PositiveIntegerField()  # the positions that there are to judge

    def __str__(self) -> str:
        return f"review of seat {self.seat_id}"

    @property
    def done(self) -> bool:
        return len(self.turns) >= self.total
