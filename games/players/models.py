import secrets

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

AVATARS = {
    "robin": _("Robin"),
    "penguin": _("Penguin"),
    "fox": _("Fox"),
    "owl": _("Owl"),
    "bear": _("Bear"),
    "hare": _("Hare"),
    "mouse": _("Mouse"),
    "seal": _("Seal"),
    "cat": _("Cat"),
    "dog": _("Dog"),
    "hedgehog": _("Hedgehog"),
    "squirrel": _("Squirrel"),
}
NAME_LENGTH = 24


def any_avatar() -> str:
    return secrets.choice(list(AVATARS))


def new_slug() -> str:
    """80 random bits, in characters that survive any chat app."""
    return "".join(secrets.choice("abcdefghijkmnpqrstuvwxyz23456789") for _place in range(16))


class Player(models.Model):
    """A person: a guest until they have a `user`."""

    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="player"
    )
    name = models.CharField(max_length=NAME_LENGTH)
    avatar = models.CharField(max_length=12, default=any_avatar)
    email = models.EmailField(blank=True)  # only ever a confirmed address, in lower case
    language = models.CharField(max_length=10, default="en")
    time_zone = models.CharField(max_length=64, default="UTC")
    on_leaderboards = models.BooleanField(default=True)
    banned = models.BooleanField(default=False)
    deleted = models.BooleanField(default=False)  # the row stays, nameless, for others' games
    created_at = models.DateTimeField(default=timezone.now)
    seen_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return str(_("Former player")) if self.deleted else self.name

    @property
    def is_guest(self) -> bool:
        return self.user_id is None


class Device(models.Model):
    """A browser, known by a cookie of its own, which outlives signing in and out."""

    token_hash = models.CharField(max_length=64, unique=True)
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    seen_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"device {self.pk}"


class Circle(models.Model):
    """A private group, such as a family or an office."""

    slug = models.CharField(max_length=16, unique=True, default=new_slug)
    invitation = models.CharField(max_length=16, unique=True, default=new_slug)
    name = models.CharField(max_length=40)
    owner = models.ForeignKey(Player, models.PROTECT, related_name="owned_circles")
    members = models.ManyToManyField(Player, related_name="circles")
    time_zone = models.CharField(max_length=64, default="UTC")
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name
