import secrets
from datetime import time

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.players.models import Device, Player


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
    REMOVED = "removed", _("You are removed from a table or circle")
    OWNER = "owner", _("You become a circle’s owner")
    LEAGUE = "league", _("News of a league")
    DOOR = "door", _("The daily door, if you asked for it")


class Carrier(models.TextChoices):
    EMAIL = "email", _("E-mail")
    PUSH = "push", _("Push")
    CHAT = "chat", _("Chat")


class Trouble(models.TextChoices):
    UNREACHABLE = "unreachable", _("The server that should carry it could not be reached.")
    REFUSED = "refused", _("The server that should carry it refused it.")
    DELAYED = "delayed", _("The server that should carry it asked us to try again later.")
    BAD_ADDRESS = "bad_address", _("The mail server refused this address.")
    GONE = "gone", _("This address no longer exists.")
    NOT_ALLOWED = "not_allowed", _("This site may not send to that address.")
    FAULT = "fault", _("This site had a fault. Please tell whoever runs it.")


class State(models.TextChoices):
    WAITING = "waiting"
    SENT = "sent"
    FILED = "filed"  # written to the data folder, because no mail server is set up
    DROPPED = "dropped"  # read, withdrawn or switched off before it was sent
    FAILED = "failed"  # given up


def new_token() -> str:
    return secrets.token_urlsafe(24)


class Notice(models.Model):
    """A line in a player's inbox."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="notices")
    event = models.CharField(max_length=12, choices=Event)
    key = models.CharField(max_length=100, db_index=True)
    title = models.TextField()
    body = models.TextField(blank=True)
    # See games.notices.mentions. A notice from before names were tied to ids has no `marked`.
    marked = models.JSONField(null=True, editable=False)
    mentions = models.ManyToManyField(Player, related_name="+", editable=False)
    path = models.CharField(max_length=200)
    created_at = models.DateTimeField(default=timezone.now)
    read_at = models.DateTimeField(null=True, blank=True)
    withdrawn = models.BooleanField(default=False)  # marked read because it no longer applies

    class Meta:
        indexes = [
            models.Index(fields=["player", "read_at"]),
            models.Index(fields=["player", "key"]),  # to find a later notice about the same thing
        ]

    def __str__(self) -> str:
        return self.title


class Preferences(models.Model):
    """A player's notice settings. There is no row until they change one, so read it with `of`."""

    player = models.OneToOneField(Player, models.CASCADE, related_name="+")
    asked = models.BooleanField(default=False)
    muted = models.JSONField(default=dict, blank=True)  # {carrier: [event, ...]}
    digest = models.BooleanField(default=False)
    digest_at = models.TimeField(default=time(18))
    quiet = models.BooleanField(default=True)
    quiet_from = models.TimeField(default=time(22))
    quiet_until = models.TimeField(default=time(8))
    tell_while_playing = models.BooleanField(default=True)

    class Meta:
        verbose_name_plural = "preferences"

    def __str__(self) -> str:
        return str(self.player)

    @classmethod
    def of(cls, player: Player) -> "Preferences":
        return cls.objects.filter(player=player).first() or cls(player=player)

    def wants(self, carrier: str, event: str) -> bool:
        return event not in self.muted.get(carrier, ())


class Attempts(models.Model):
    """The state of attempts to send: the current worker's lease, and recent failures."""

    lease = models.CharField(max_length=32, blank=True)
    next_try_at = models.DateTimeField(null=True, blank=True)  # the lease's or the backoff's end
    sent_at = models.DateTimeField(null=True, blank=True)
    failures = models.PositiveIntegerField(default=0)  # in a row
    failed_at = models.DateTimeField(null=True, blank=True)
    trouble = models.CharField(max_length=12, choices=Trouble, blank=True)
    detail = models.TextField(blank=True)  # the remote error; never a secret address

    class Meta:
        abstract = True


class Route(Attempts):
    """Where a player is notified: their e-mail address, one browser's push URL, or a webhook."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="routes")
    carrier = models.CharField(max_length=5, choices=Carrier)
    address = models.TextField()
    enabled = models.BooleanField(default=True)
    token = models.CharField(max_length=32, unique=True, default=new_token)  # to unsubscribe
    device = models.ForeignKey(Device, models.CASCADE, null=True, blank=True, related_name="+")
    keys = models.JSONField(default=dict, blank=True)  # the browser's, to encrypt a push
    label = models.CharField(max_length=100, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["player", "carrier"],
                condition=~models.Q(carrier="push"),
                name="one_address_and_one_webhook",
            ),
            models.UniqueConstraint(fields=["player", "device"], name="one_push_for_a_device"),
        ]

    def __str__(self) -> str:
        return f"{self.carrier} to {self.player}"


class Delivery(models.Model):
    """The sending of one notice by one route."""

    notice = models.ForeignKey(Notice, models.CASCADE, related_name="deliveries")
    route = models.ForeignKey(Route, models.CASCADE, related_name="deliveries")
    state = models.CharField(max_length=7, choices=State, default=State.WAITING)
    sent_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        verbose_name_plural = "deliveries"

    def __str__(self) -> str:
        return f"delivery {self.pk}"


class Letter(Attempts):
    """Mail from `send_mail`, such as a code, to one recipient."""

    address = models.CharField(max_length=320, db_index=True)
    content = models.BinaryField()  # emptied as soon as it is no longer waiting
    state = models.CharField(max_length=7, choices=State, default=State.WAITING)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"letter to {self.address}"
