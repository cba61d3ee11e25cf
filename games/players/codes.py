"""Codes sent by e-mail, to confirm an address or to sign in."""

import secrets
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from games.core.text import plain_code
from games.players import mail, personal_links
from games.players.guesses import guess
from games.players.models import MailCode, Player

LETTERS = "CDFHJKMNPRTVWX"  # no vowels, and nothing that looks like a digit
LENGTH = 8
LIFE = timedelta(hours=1)  # long enough to get the code from the operator if no mail is sent


def _hash(email: str, typed: str) -> str:
    code = plain_code(typed, LETTERS, LENGTH)
    return salted_hmac("players.code", f"{email} {code}", algorithm="sha256").hexdigest()


def new_code(email: str, player: Player | None) -> str:
    code = "".join(secrets.choice(LETTERS) for _letter in range(LENGTH))
    MailCode.objects.create(
        email=email, player=player, code_hash=_hash(email, code), ends_at=timezone.now() + LIFE
    )
    return f"{code[: LENGTH // 2]} {code[LENGTH // 2 :]}"


def _unexpired(player: Player | None) -> QuerySet[MailCode]:
    return MailCode.objects.filter(player=player, ends_at__gt=timezone.now())


def players_at(email: str) -> list[Player]:
    return list(Player.objects.filter(email=email, banned=False, deleted=False).order_by("pk"))


@transaction.atomic
def send_confirmation(request: HttpRequest, player: Player, email: str) -> None:
    """Send a confirmation code. Earlier codes to that address still work, as mail can be slow."""
    mail.count_mail(request, email)
    player.mail_codes.exclude(email=email).delete()
    mail.send_confirmation_code(email, player, new_code(email, player))


@transaction.atomic
def send_sign_in(request: HttpRequest, email: str) -> None:
    """Send a sign-in code if a player has this address, without revealing whether one does."""
    mail.count_mail(request, email)
    if players_at(email):
        mail.send_sign_in_code(email, new_code(email, None))


def address_to_confirm(player: Player) -> str:
    return _unexpired(player).values_list("email", flat=True).last() or ""


def asked_at(player: Player) -> datetime | None:
    """When the player last asked for a code to confirm an address."""
    code = _unexpired(player).last()
    return code.ends_at - LIFE if code else None


def find(request: HttpRequest, email: str, typed: str, player: Player | None) -> MailCode | None:
    """The code that was typed, if it still works. Wrong guesses are limited."""
    matching = _unexpired(player).filter(email=email, code_hash=_hash(email, typed))
    return guess(request, f"code {email} {player and player.pk}", matching.first)


def use_up(code: MailCode) -> bool:
    """Delete the code. Returns False if another request used it first."""
    return MailCode.objects.filter(pk=code.pk).delete()[0] > 0


@transaction.atomic
def set_address(player: Player, email: str) -> None:
    """Store a confirmed address, or "" for none. The `User` gets it too, for password resets."""
    if player.email and player.email != email:
        personal_links.revoke(player)  # whoever reads the old mailbox has them
    player.email = email
    player.save(update_fields=["email"])
    player.mail_codes.all().delete()
    if player.user:
        player.user.email = email
        player.user.save(update_fields=["email"])
