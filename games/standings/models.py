"""Result, Merge, Pardon and Removal are source data.

Standing and Step are derived from Result and Merge, and `xmas rerate` can rebuild them.
"""

from django.db import models

from games.players.models import Circle, Player
from games.tables.models import Game, Seat, kind_choices

ALL_TIME = 0  # in place of a season's year
SITE = "site"
OWN_BOARD = "player "  # and then the player's id


def circle_board(circle_id: int) -> str:
    return f"circle {circle_id}"


def own_board(player_id: int) -> str:
    """A player's own leaderboard: them and their opponents, counting only their shared games."""
    return f"{OWN_BOARD}{player_id}"


class Result(models.Model):
    """One person's result in one game, fixed when it ends. Results are counted in id order."""

    class Unrated(models.TextChoices):
        BOTS = "bots"
        HEAD_START = "head_start"
        PRACTICE = "practice"
        SCROOGE = "scrooge"  # this player was put out as one, or was the host who did it
        TOO_FEW = "too_few"  # nobody was left to rate this player against

    game = models.ForeignKey(Game, models.CASCADE, related_name="results")
    seat = models.OneToOneField(Seat, models.CASCADE, related_name="result")
    # Null for the guest's seat when a merge shows that one person had two seats in the game.
    player = models.ForeignKey(
        Player, models.PROTECT, null=True, related_name="results", db_index=False
    )
    rated_as = models.BigIntegerField()  # the player's id at the time, which no merge changes
    kind = models.CharField(max_length=20, choices=kind_choices)
    ended_at = models.DateTimeField()
    season = models.PositiveSmallIntegerField()
    circle = models.ForeignKey(Circle, models.SET_NULL, null=True, related_name="+", db_index=False)
    circle_season = models.PositiveSmallIntegerField(null=True)
    among_accounts = models.BooleanField()
    unrated = models.CharField(max_length=10, choices=Unrated, blank=True)
    rated_last = models.BooleanField()  # a stand-in played over a third of the turns
    place = models.PositiveSmallIntegerField()
    vp = models.PositiveSmallIntegerField()
    best_score = models.PositiveSmallIntegerField()  # the most VP in one turn
    reactions_ms = models.JSONField(default=list)

    class Meta:
        indexes = [
            models.Index(fields=["player", "id"]),
            models.Index(fields=["circle", "circle_season"]),
        ]

    def __str__(self) -> str:
        return f"result {self.pk}"


class Merge(models.Model):
    """A guest was merged into another player. A rebuild repeats this after the same result."""

    guest = models.BigIntegerField()
    into = models.BigIntegerField()
    after_result = models.BigIntegerField()

    def __str__(self) -> str:
        return f"merge {self.pk}"


class Turnstile(models.Model):
    """One row, locked by whoever changes the standings, so that games count one at a time."""

    def __str__(self) -> str:
        return "turnstile"


class Standing(models.Model):
    """One row of one leaderboard."""

    board = models.CharField(max_length=28)
    kind = models.CharField(max_length=20, choices=kind_choices)
    season = models.PositiveSmallIntegerField()
    player = models.ForeignKey(Player, models.CASCADE, related_name="standings", db_index=False)
    circle = models.ForeignKey(Circle, models.CASCADE, null=True, related_name="+")
    played_at = models.DateTimeField()

    mu = models.FloatField(null=True)
    sigma = models.FloatField(null=True)
    rating = models.IntegerField(null=True)
    rated_games = models.PositiveIntegerField(default=0)

    games = models.PositiveIntegerField(default=0)
    wins = models.PositiveIntegerField(default=0)
    streak = models.PositiveIntegerField(default=0)
    best_streak = models.PositiveIntegerField(default=0)
    total_vp = models.PositiveIntegerField(default=0)
    best_vp = models.PositiveSmallIntegerField(default=0)
    best_score = models.PositiveSmallIntegerField(default=0)
    reactions = models.JSONField(default=dict)  # how often each time came up, for an exact median
    median_ms = models.PositiveIntegerField(null=True)
    bot_games = models.PositiveIntegerField(default=0)  # these are in none of the figures above
    bot_wins = models.PositiveIntegerField(default=0)
    # On a player's own leaderboard: how often this row's player finished ahead of or behind its
    # owner.
    ahead = models.PositiveIntegerField(default=0)
    behind = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["player", "board", "kind", "season"], name="one_standing"
            )
        ]
        indexes = [
            models.Index(fields=["board", "kind", "season", "-rating", "-wins", "player"]),
            models.Index(fields=["board", "kind", "season", "-wins", "-bot_wins", "player"]),
        ]

    def __str__(self) -> str:
        return f"{self.board}, {self.kind}, {self.season or 'all time'}, player {self.player_id}"


class Step(models.Model):
    """A player's all-time rating after one game: in `circle`, or on the site if that is null."""

    result = models.ForeignKey(Result, models.CASCADE, related_name="steps")
    circle = models.ForeignKey(Circle, models.CASCADE, null=True, related_name="+")
    rating = models.IntegerField()
    change = models.IntegerField()
    provisional = models.BooleanField()

    def __str__(self) -> str:
        return f"{self.rating} ({self.change:+})"


class Pardon(models.Model):
    """The circle's owner took this seat's bad behaviour off the naughty list."""

    seat = models.OneToOneField(Seat, models.CASCADE, related_name="pardon")

    def __str__(self) -> str:
        return f"pardon {self.pk}"


class Removal(models.Model):
    """The circle's owner removed this player.

    They are left off its leaderboards, and cannot rejoin with the `invitation` of that time.
    """

    circle = models.ForeignKey(Circle, models.CASCADE, related_name="removals")
    player = models.ForeignKey(Player, models.CASCADE, related_name="removals")
    invitation = models.CharField(max_length=16)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["circle", "player"], name="one_removal")]

    def __str__(self) -> str:
        return f"removal {self.pk}"
