"""Start-up checks, so that a mistyped setting is found before any mail is due."""

import re
from email.utils import parseaddr

from django.conf import settings
from django.core.checks import Error

from games.notices.carriers import smtp

HOST = re.compile(r"(\*\.)?[A-Za-z0-9-]+(\.[A-Za-z0-9-]+)*(:[0-9]{1,5})?")


def check_settings(**_: object) -> list[Error]:
    errors = []
    if smtp.is_set_up():
        try:
            smtp.parse(settings.XMAS_SMTP_URL)
        except ValueError as error:
            errors.append(Error(str(error), id="notices.E001"))
    if not re.fullmatch(r"[^@\s]+@[^@\s]+", parseaddr(smtp.sender())[1]):
        advice = "XMAS_MAIL_FROM must look like xmas@example.org or Xmas <xmas@example.org>."
        errors.append(Error(advice, id="notices.E002"))
    for entry in settings.XMAS_NOTICE_HOSTS:
        if not HOST.fullmatch(entry):
            advice = "XMAS_NOTICE_HOSTS takes only host, host:port or *.host, with no https://."
            errors.append(Error(advice, id="notices.E003"))
    return errors
