"""Start-up checks, so that a mistyped setting is found before any mail is due."""

import re
from email.utils import parseaddr

from django.conf import settings
from django.core.checks import WARNING, CheckMessage, Error
from django.core.mail.message import sanitize_address

from games.notices.carriers import smtp

HOST = re.compile(r"(\*\.)?[A-Za-z0-9-]+(\.[A-Za-z0-9-]+)*(:[0-9]{1,5})?")
USUAL_SCHEMES = {25: "smtp", 465: "smtps", 587: "smtp+tls"}


def check_settings(**_: object) -> list[CheckMessage]:
    errors: list[CheckMessage] = []
    if smtp.is_set_up():
        try:
            server = smtp.parse(settings.XMAS_SMTP_URL)
        except ValueError as error:
            errors.append(Error(str(error), id="notices.E001"))
        else:
            errors += _check_port(server)
    if not _is_sender(smtp.sender()):
        advice = "XMAS_MAIL_FROM must look like xmas@example.org or Xmas <xmas@example.org>."
        errors.append(Error(advice, id="notices.E002"))
    for entry in settings.XMAS_NOTICE_HOSTS:
        if not HOST.fullmatch(entry):
            advice = "XMAS_NOTICE_HOSTS takes only host, host:port or *.host, with no https://."
            errors.append(Error(advice, id="notices.E003"))
    return errors


def _check_port(server: smtp.Server) -> list[CheckMessage]:
    usual = USUAL_SCHEMES.get(server.port)
    if usual is None or (usual == "smtps") == (server.scheme == "smtps"):
        return []
    advice = (
        f"XMAS_SMTP_URL has {server.scheme}:// with port {server.port}, so mail will probably "
        f"fail. That port usually needs {usual}://."
    )
    return [CheckMessage(WARNING, advice, id="notices.W001")]


def _is_sender(sender: str) -> bool:
    try:
        sanitize_address(sender, "utf-8")
    except ValueError:
        return False
    return bool(re.fullmatch(r"[^@\s]+@[^@\s]+", parseaddr(sender)[1]))
