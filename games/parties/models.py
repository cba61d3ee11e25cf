from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.parties.timetable import HANDS
from games.players.models import NAME_LENGTH, Circle, Device, Player, new_slug
from games.tables.models import LONGEST_ALIAS, Game, Seat

MOST_GUESTS = 200
PRACTICE_ROUND = 0


class Stage(models.TextChoices):
    LOBBY = "lobby", _("Waiting for players")
    ROUND = "round", _("In play")
    BREAK = "break", _("Between rounds")
    OVER = "over", _("Finished")


class Party(models.Model):
    """Whatever changes a party locks this row first, and then any of its games."""

    slug = models.CharField(max_length=16, unique=True, default=new_slug)  # the link's secret
    code = models.CharField(max_length=8, blank=True)
    name = models.CharField(max_length=40, blank=True)
    host = models.ForeignKey(Player, models.PROTECT, related_name="hosted_parties")
    # Whoever opened it without playing, or a host from whom a guest took over. They keep the
    # controls when a guest gets them.
    screen_host = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    circle = models.ForeignKey(Circle, models.SET_NULL, null=True, related_name="parties")
    minutes = models.PositiveSmallIntegerField()
    rounds = models.PositiveSmallIntegerField()  # not counting the practice
    hands = models.PositiveSmallIntegerField(default=HANDS)  # in a round
    practice = models.BooleanField(default=True)
    same_room = models.BooleanField(default=True)
    locked = models.BooleanField(default=False)
    stage = models.CharField(max_length=5, choices=Stage, default=Stage.LOBBY)
    round = models.PositiveSmallIntegerField(null=True)  # the latest to have begun
    due_at = models.DateTimeField(null=True)  # when this stage ends by itself
    paused_at = models.DateTimeField(null=True)
    revision = models.PositiveIntegerField(default=0)  # grows whenever open pages must change
    created_at = models.DateTimeField(default=timezone.now)
    round_began_at = models.DateTimeField(null=True)
    ended_at = models.DateTimeField(null=True)

    class Meta:
        verbose_name_plural = "parties"
        constraints = [
            models.UniqueConstraint(
                fields=["code"], condition=~models.Q(code=""), name="one_party_code"
            )
        ]
        indexes = [models.Index(fields=["code"]), models.Index(fields=["ended_at"])]

    def __str__(self) -> str:
        return self.name or str(_("Christmas Rush party"))

    def get_absolute_url(self) -> str:
        return reverse("parties:party", args=[self.slug])

    def is_run_by(self, player_id: int | None) -> bool:
        return player_id is not None and player_id in (self.host_id, self.screen_host_id)

    @property
    def is_called_off(self) -> bool:
        return self.stage == Stage.OVER and self.round is None

    @property
    def latest_tables(self) -> models.QuerySet["PartyTable"]:
        return self.tables.none() if self.round is None else self.tables.filter(round=self.round)

    @property
    def next_round(self) -> int:
        if self.round is None:
            return PRACTICE_ROUND if self.practice else 1
        return self.round + 1

    @property
    def seconds_left(self) -> float | None:
        if self.due_at is None:
            return None
        return max(0, (self.due_at - (self.paused_at or timezone.now())).total_seconds())


class Team(models.Model):
    party = models.ForeignKey(Party, models.CASCADE, related_name="teams")
    name = models.CharField(max_length=NAME_LENGTH)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name


class Guest(models.Model):
    """A player at a party, with or without an account."""

    party = models.ForeignKey(Party, models.CASCADE, related_name="guests")
    player = models.ForeignKey(Player, models.PROTECT, related_name="party_visits")
    # Their name at this party, if the host changed it or another guest had it first.
    alias = models.CharField(max_length=LONGEST_ALIAS, blank=True)
    # The alias is only their own name with a number, so it changes when they rename themselves.
    numbered = models.BooleanField(default=False)
    team = models.ForeignKey(Team, models.SET_NULL, null=True, related_name="members")
    away = models.BooleanField(default=False)  # not seated until they say that they are back
    removed = models.BooleanField(default=False)
    # They made a claim at a locked or full party, and have not been let in. They count as removed.
    outside = models.BooleanField(default=False)
    # A merge showed that the player was here twice. This row keeps its points, and plays no more.
    superseded = models.BooleanField(default=False)
    # The earlier guest whom they say they are, until the host answers.
    claims = models.ForeignKey("self", models.SET_NULL, null=True, related_name="claimed_by")
    refusals = models.PositiveSmallIntegerField(default=0)  # claims that the host said no to
    # The later guest to whom the host gave this one's points. This one then counts as removed.
    replaced_by = models.ForeignKey("self", models.SET_NULL, null=True, related_name="replaced")
    # The tablet that they share with one other guest.
    shared_device = models.ForeignKey(Device, models.SET_NULL, null=True, related_name="+")
    # These two are set when the party ends, for those who played.
    place = models.PositiveSmallIntegerField(null=True)
    points = models.PositiveSmallIntegerField(default=0)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["party", "player"], condition=models.Q(superseded=False), name="one_visit"
            )
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        return self.alias or str(self.player)

    @property
    def avatar(self) -> str:
        return self.player.avatar


class PartyTable(models.Model):
    """One table of one round, which is an ordinary game of Rush for points."""

    party = models.ForeignKey(Party, models.CASCADE, related_name="tables")
    round = models.PositiveSmallIntegerField()
    number = models.PositiveSmallIntegerField()  # from 1, where the leaders sit
    game = models.OneToOneField(Game, models.CASCADE, related_name="party_table")
    is_final = models.BooleanField(default=False)
    # Its closest photo finish: the margin, and the numbers of the faster and the slower seat.
    closest_ms = models.PositiveIntegerField(null=True)
    closest_seats = models.JSONField(default=list)

    class Meta:
        ordering = ["round", "number"]
        constraints = [
            models.UniqueConstraint(fields=["party", "round", "number"], name="one_party_table")
        ]

    def __str__(self) -> str:
        return f"table {self.number} of round {self.round}"


class Score(models.Model):
    """A guest's seat in one round, and how they did in it. It changes with each finished hand."""

    table = models.ForeignKey(PartyTable, models.CASCADE, related_name="scores")
    guest = models.ForeignKey(Guest, models.CASCADE, related_name="scores")
    seat = models.OneToOneField(Seat, models.CASCADE, related_name="+")
    points = models.PositiveSmallIntegerField(null=True)  # null until a hand is finished
    lead = models.SmallIntegerField(default=0)  # see `scoring.leads`
    rank = models.PositiveSmallIntegerField(null=True)  # at the table, by the rules of Rush
    fours = models.PositiveSmallIntegerField(default=0)
    tokens = models.PositiveSmallIntegerField(default=0)
    present = models.BooleanField(default=True)  # false if only the elf played their last hand

    def __str__(self) -> str:
        return f"score {self.pk}"
