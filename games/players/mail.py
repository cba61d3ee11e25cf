"""The e-mails that carry confirmation codes, sign-in codes and links that were asked for."""

from django.core.mail import send_mail
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from games.core.addresses import client_address, site_url
from games.limits.rates import MAIL_FROM, MAIL_TO
from games.players.models import Player


def count_mail(request: HttpRequest, email: str) -> None:
    MAIL_FROM.spend(client_address(request))
    MAIL_TO.spend(email)


def _send(email: str, site: str, subject: str, lead: str, small_print: str, **what: str) -> None:
    """`what` is a `code`, or a `link` with its `action`."""
    ignore = _("If you did not ask for this, you can ignore it.")
    text = "\n\n".join([lead, what.get("code") or what["link"], f"{small_print} {ignore}"])
    words = {"subject": subject, "lead": lead, "small_print": small_print, "ignore": ignore}
    html = render_to_string("players/mail.html", {**words, **what, "site": site})
    send_mail(subject, f"{text}\n\n{site}\n", None, [email], html_message=html)


def send_confirmation_code(email: str, player: Player, code: str) -> None:
    _send(
        email,
        player.site_url,
        _("Confirm your address for Xmas"),
        _("Type this code to confirm this address for %(name)s:") % {"name": player},
        _("The code works once, for one hour."),
        code=code,
    )


def send_sign_in_code(email: str, code: str) -> None:
    _send(
        email,
        site_url(),
        _("Your code to sign in to Xmas"),
        _("Type this code to sign in:"),
        _("The code works once, for one hour."),
        code=code,
    )


def send_reset_link(email: str, username: str, path: str, site: str = "") -> None:
    site = site or site_url()
    _send(
        email,
        site,
        _("Choose a new password for Xmas"),
        _("Your username is %(username)s. Open this link to choose a new password:")
        % {"username": username},
        _("The link works once, for one day."),
        link=site + path,
        action=_("Choose a new password"),
    )


def send_seat_link(player: Player, game: str, path: str) -> None:
    _send(
        player.email,
        player.site_url,
        _("Your seat at %(game)s") % {"game": game},
        _("Open this link to get back to your seat:"),
        _("The link opens your seat for seven days, so do not forward it."),
        link=player.site_url + path,
        action=_("Continue as %(name)s") % {"name": player},
    )
