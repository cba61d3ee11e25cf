import secrets
from typing import Any

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from games.notices.mentions import mention
from games.players.models import Circle, Device, Player, new_slug
from games.rules.contract import FIRST_VERSION, Rules
from games.rules.registry import BY_GAME
from games.rules.shuffle import commitment
from games.tables.characters import BOT_NAMES, CHARACTERS, face_of

LONGEST_KIND = 20
LONGEST_ALIAS = 28  # a player's name, and a number
PLAYED_ON = "played_on"  # the key in `Game.settings` that `Game.copied_moves` reads
KIND_LABELS: dict[str, str | Promise] = {}  # filled by `kinds.register`


def new_seed() -> str:
    return secrets.token_hex(32)


def kind_choices() -> list[tuple[str, Any]]:
    """Choices for `Game.kind`. They are a callable so that adding a game needs no migration."""
    return list(KIND_LABELS.items())


class Status(models.TextChoices):
    LOBBY = "lobby", _("Waiting for players")
    PLAYING = "playing", _("In play")
    SET_ASIDE = "set_aside", _("Set aside")  # no result, and it can be resumed
    FINISHED = "finished", _("Finished")
    CLOSED = "closed", _("Closed without a result")


class Game(models.Model):
    """A game is defined by its seed, options and numbered moves.

    Other columns store facts derived from those, so that lists need not replay the game.
    """

    slug = models.CharField(max_length=16, unique=True, default=new_slug)  # the link's secret
    code = models.CharField(max_length=8, blank=True)  # short enough to type; later games reuse it
    kind = models.CharField(max_length=LONGEST_KIND, choices=kind_choices)
    status = models.CharField(max_length=10, choices=Status, default=Status.LOBBY)
    host = models.ForeignKey(Player, models.PROTECT, related_name="hosted_games")
    circle = models.ForeignKey(Circle, models.SET_NULL, null=True, blank=True, related_name="games")
    listed = models.BooleanField(default=False)  # anyone on the site may join
    rules_version = models.PositiveSmallIntegerField(default=FIRST_VERSION)
    # The game's one numeric option, such as Tree's target; `rules.option` is its name. In a lobby,
    # null means the default for the number of seats.
    option = models.PositiveSmallIntegerField(null=True, blank=True)
    settings = models.JSONField(default=dict, blank=True)  # options outside the rules, like pace
    seed = models.CharField(max_length=64, default=new_seed, editable=False)
    move_count = models.PositiveIntegerField(default=0)
    revision = models.PositiveIntegerField(default=0)  # grows whenever open pages must refresh
    rematch_of = models.OneToOneField(
        "self", models.SET_NULL, null=True, blank=True, related_name="rematch"
    )
    # The path of the page that runs this game for its players, if they did not open it: a party's.
    run_from = models.CharField(max_length=40, null=True, editable=False)  # noqa: DJ001
    created_at = models.DateTimeField(default=timezone.now)
    started_at = models.DateTimeField(null=True, blank=True)
    moved_at = models.DateTimeField(null=True, blank=True)
    ended_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["code"], condition=~models.Q(code=""), name="one_code")
        ]
        indexes = [
            models.Index(fields=["code"]),
            models.Index(fields=["status", "listed"]),
            models.Index(fields=["circle", "ended_at"]),
            models.Index(fields=["host", "status"]),
        ]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("game", args=[self.slug])

    @property
    def rules(self) -> Rules[Any, Any]:
        return BY_GAME[self.kind][self.rules_version]

    @property
    def has_points(self) -> bool:
        """Whether these rules give points, which the game then keeps in `Seat.points`."""
        rules = BY_GAME.get(self.kind, {}).get(self.rules_version)
        return rules is not None and rules.words.score_key == "points"

    @property
    def is_practice(self) -> bool:
        return bool(self.run_from and self.settings.get("practice"))

    @property
    def is_played_on(self) -> bool:
        """Whether this game goes on from an ended one. Its seed is public, so it has no results."""
        return PLAYED_ON in self.settings

    @property
    def copied_moves(self) -> int:
        """How many of the first moves were played in that other game."""
        return int(self.settings[PLAYED_ON]["moves"]) if self.is_played_on else 0

    @property
    def commitment(self) -> str:
        return commitment(self.seed)

    @property
    def has_ended(self) -> bool:
        """Whether the game has ended for good, so that its seed and hands may be shown."""
        return self.status in (Status.FINISHED, Status.CLOSED)


class SeatManager(models.Manager["Seat"]):
    def get_queryset(self) -> models.QuerySet["Seat"]:
        return super().get_queryset().select_related("player")  # a seat's name needs its player


class Seat(models.Model):
    class Conduct(models.TextChoices):
        CHEAT = "cheat", _("Cheat")
        SCROOGE = "scrooge", _("Scrooge")
        LEFT = "left", _("Left")

    NAUGHTY = (Conduct.CHEAT, Conduct.SCROOGE)

    game = models.ForeignKey(Game, models.CASCADE, related_name="seats")
    number = models.PositiveSmallIntegerField(null=True, blank=True)  # drawn at the start
    player = models.ForeignKey(Player, models.PROTECT, null=True, blank=True, related_name="seats")
    bot = models.CharField(max_length=12, blank=True)  # its level, if there is no player
    bot_name = models.CharField(max_length=24, blank=True)
    # The player's name in this game alone, if it differs from their own.
    alias = models.CharField(max_length=LONGEST_ALIAS, null=True, editable=False)  # noqa: DJ001
    namesake = models.PositiveSmallIntegerField(default=1)  # 2 for the table's second Nan
    avatar = models.CharField(max_length=12)  # no two alike at a table
    head_start_ms = models.PositiveSmallIntegerField(default=0)

    to_play = models.BooleanField(default=False)
    due_at = models.DateTimeField(null=True, blank=True)
    vp = models.PositiveSmallIntegerField(default=0)
    points = models.PositiveSmallIntegerField(default=0)  # if the game `has_points`
    turns = models.PositiveIntegerField(default=0)  # including the stand-in's turns
    stand_in_turns = models.PositiveIntegerField(default=0)
    reactions_ms = models.JSONField(default=list, blank=True)  # one for each race that they ran
    conduct = models.CharField(max_length=8, choices=Conduct, blank=True)  # why they went early
    unrated = models.BooleanField(default=False)  # set for a Scrooge and the host who removed them
    place = models.PositiveSmallIntegerField(null=True, blank=True)
    # Shared devices that no longer offer this seat, because its player took it to their own phone.
    moved_from = models.ManyToManyField(Device, related_name="+", blank=True)
    # The device on which this player sat down with someone else, to play at the same time.
    shared_device = models.ForeignKey(
        Device, models.SET_NULL, null=True, blank=True, related_name="+"
    )

    objects = SeatManager()

    class Meta:
        ordering = ["number", "pk"]
        constraints = [
            models.UniqueConstraint(fields=["game", "number"], name="one_seat_number"),
            models.UniqueConstraint(fields=["game", "player"], name="one_seat_each"),
        ]
        indexes = [models.Index(fields=["player", "place"])]  # a player's unfinished games

    def __str__(self) -> str:
        return self.name

    @property
    def unnumbered_name(self) -> str:
        if self.bot in CHARACTERS and self.bot_name not in BOT_NAMES:
            return str(CHARACTERS[self.bot].name)
        return self.alias or (str(self.player) if self.player else self.bot_name)

    @property
    def name(self) -> str:
        name = self.unnumbered_name
        return name if self.namesake == 1 else f"{name} {self.namesake}"

    @property
    def face(self) -> str:
        """A character's face. It is drawn in place of the avatar, on the avatar's colour."""
        return face_of(self.bot)

    @property
    def mention(self) -> str:
        """The name, for the words of a notice."""
        return mention(self.player, self.name)


class Move(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="moves", db_index=False)
    number = models.PositiveIntegerField()  # from 1
    data = models.JSONField()  # as in a record, with any extra keys such as times
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["number"]
        # This stops two moves from getting one number even on SQLite, which ignores row locks.
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="one_move_number")]

    def __str__(self) -> str:
        return f"move {self.number}"


class SeatKey(models.Model):
    """A one-use link to a seat. Once used, it lets that device play that seat and no other.

    A device that opens a personal link gets a key too, which is used from the start.
    """

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="keys")
    token_hash = models.CharField(max_length=64, unique=True)
    device = models.ForeignKey(Device, models.CASCADE, null=True, related_name="seat_keys")
    personal = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)
    # Of a device's keys to one table, the one that it opened last decides its seat.
    opened_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"key to seat {self.seat_id}"


class Remark(models.Model):
    """A line of a table's log that is not a move."""

    class What(models.TextChoices):
        KEY_GIVEN = "key_given"
        KEY_ASKED = "key_asked"
        KEY_AGREED = "key_agreed"
        KEY_UNNEEDED = "key_unneeded"
        NEW_HOST = "new_host"

    game = models.ForeignKey(Game, models.CASCADE, related_name="remarks")
    after_move = models.PositiveIntegerField()
    what = models.CharField(max_length=12, choices=What)
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+")
    by = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        """The line, as plain text in the current language."""
        sentences = {
            "key_given": _("%(host)s gave %(name)s a link to open their seat on another device."),
            "key_asked": _("Someone asked for a link to %(name)s’s seat."),
            "key_agreed": _("%(host)s agreed to a link to %(name)s’s seat."),
            "key_unneeded": _("A link to %(name)s’s seat is no longer needed."),
            "new_host": _("%(name)s is now the host."),
        }
        return sentences[self.what] % {"name": self.seat.name, "host": self.by or _("The host")}


class ChatLine(models.Model):
    LENGTH = 300

    game = models.ForeignKey(Game, models.CASCADE, related_name="chat")
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="chat")
    text = models.CharField(max_length=LENGTH)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.text


class Invitation(models.Model):
    """An invitation to a lobby. On a game that has started, it is one to the rematch."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="invitations")
    player = models.ForeignKey(Player, models.CASCADE, related_name="invitations")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "player"], name="one_invitation")]

    def __str__(self) -> str:
        return f"invitation {self.pk}"
