import secrets

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.core.addresses import LONGEST_URL, site_url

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


class Theme(models.TextChoices):
    DEVICE = "", _("Automatic")
    LIGHT = "light", _("Light")
    DARK = "dark", _("Dark")


class Player(models.Model):
    """A person: a guest until they have a `user`."""

    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="player"
    )
    name = models.CharField(max_length=NAME_LENGTH)
    named = models.BooleanField(default=True)  # if False, `name` is the avatar's name
    avatar = models.CharField(max_length=12, default=any_avatar)
    # Only ever a confirmed address, in lower case. A family may share one.
    email = models.EmailField(blank=True, db_index=True)
    # Until they are chosen, these two follow the player's browser.
    language = models.CharField(max_length=10, default="en")
    language_chosen = models.BooleanField(default=False)
    time_zone = models.CharField(max_length=64, default="UTC")
    time_zone_chosen = models.BooleanField(default=False)
    # The https tunnel through which they last came, if the site has no address of its own.
    # Adding it without null would make SQLite rebuild the table, and reuse a deleted player's id.
    tunnel_url = models.CharField(max_length=LONGEST_URL, null=True, editable=False)  # noqa: DJ001
    theme = models.CharField(max_length=5, choices=Theme, blank=True)
    on_leaderboards = models.BooleanField(default=True)
    banned = models.BooleanField(default=False)
    deleted = models.BooleanField(default=False)  # the row is kept, unnamed, for others' games
    had_account = models.BooleanField(default=False)  # set on deletion, so that games stay rated
    # A merged guest's row is kept only if they and `merged_into` both had a seat in one game.
    merged_into = models.ForeignKey(
        "self", models.SET_NULL, null=True, blank=True, related_name="former_selves"
    )
    link_salt = models.UUIDField(null=True, editable=False)  # see personal_links
    created_at = models.DateTimeField(default=timezone.now)
    seen_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return str(_("Former player")) if self.deleted else self.name

    @property
    def is_guest(self) -> bool:
        return self.user_id is None

    @property
    def has_gone(self) -> bool:
        """Whether the player is deleted, banned or merged, and so cannot be invited or notified."""
        return self.deleted or self.banned or self.merged_into_id is not None

    @property
    def site_url(self) -> str:
        """The base URL for links sent to this player. No stranger's request can change it."""
        return str(settings.XMAS_URL or self.tunnel_url or site_url())

    @property
    def avatar_name(self) -> str:
        return str(AVATARS.get(self.avatar, ""))


class Device(models.Model):
    """A browser, identified by its own cookie, which is separate from Django's session."""

    token_hash = models.CharField(max_length=64, unique=True)
    former_hash = models.CharField(max_length=64, blank=True, db_index=True)  # before a sign-in
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")  # playing now
    players = models.ManyToManyField(Player, related_name="devices")  # everyone signed in on it
    shared = models.BooleanField(default=False)  # whether others are signed in; saves a query
    # When it was last certain who was using the device, and the slug of the game they had open.
    sure_at = models.DateTimeField(null=True, blank=True)
    sure_for = models.CharField(max_length=16, blank=True)
    last_form = models.JSONField(null=True, editable=False)  # see double_taps
    seen_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"device {self.pk}"


class SignInCard(models.Model):
    """A printed link that signs its player in. The link also needs the site's secret key."""

    player = models.OneToOneField(Player, models.CASCADE, related_name="card")
    slug = models.CharField(max_length=16, unique=True, default=new_slug)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"sign-in card {self.pk}"


class MailCode(models.Model):
    """A code e-mailed to confirm an address for `player` or, if that is null, to sign in."""

    email = models.EmailField(db_index=True)
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="mail_codes")
    code_hash = models.CharField(max_length=64)
    ends_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"code {self.pk}"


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
