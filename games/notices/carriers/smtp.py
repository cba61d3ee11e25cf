"""Sending mail to the server in XMAS_SMTP_URL or, if that is unset, to the data folder."""

import re
import secrets
import smtplib
import socket
import ssl
import threading
from base64 import b64encode
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from email.utils import make_msgid, parseaddr
from pathlib import Path
from urllib.parse import unquote, urlsplit

from django.conf import settings
from django.core.mail import EmailMessage
from django.core.mail.message import sanitize_address
from django.utils import timezone

from games.core.addresses import site_url
from games.notices.carriers.message import UndeliveredError
from games.notices.models import State, Trouble

PORTS = {"smtp": 25, "smtp+tls": 587, "smtp+starttls": 587, "smtps": 465}
LONGEST_TALK = 45  # seconds for a whole SMTP exchange, so that it ends before its lease does
STAMP = "%Y%m%d-%H%M%S"
# The enhanced status codes of RFC 3463, and those among them that blame the recipient's address.
STATUS = re.compile(r"[45]\.\d+\.\d+")
NO_SUCH_MAILBOX = re.compile(r"5\.(1\.([1236]|10)|2\.1)")
# Servers that give no such code use 550 for everything, and these words for our own faults.
ABOUT_US = re.compile(r"relay|sender|auth|spam|block|policy", re.IGNORECASE)


@dataclass(frozen=True)
class Server:
    scheme: str
    host: str
    port: int
    user: str
    password: str = field(repr=False)


def parse(url: str) -> Server:
    """Parse XMAS_SMTP_URL. Raises ValueError, with a message that never contains the password."""
    advice = (
        "XMAS_SMTP_URL must look like smtp+tls://user:password@host:587, with the scheme smtp, "
        "smtp+tls or smtps. Percent-encode any / ? # or @ in the user name and password."
    )
    try:
        parts = urlsplit(url.strip())
        port = parts.port or PORTS[parts.scheme]
    except (ValueError, KeyError):
        raise ValueError(advice) from None
    extra = parts.path.strip("/") or parts.query or parts.fragment
    if parts.scheme not in PORTS or not parts.hostname or extra:
        raise ValueError(advice)
    user, password = (
        unquote(part or "", errors="surrogateescape") for part in (parts.username, parts.password)
    )
    return Server(parts.scheme, parts.hostname, port, user, password)


def is_set_up() -> bool:
    return bool(settings.XMAS_SMTP_URL)


def sender() -> str:
    if settings.XMAS_MAIL_FROM:
        return str(settings.XMAS_MAIL_FROM)
    with suppress(ValueError):
        # Most providers take mail only from the address that signed in.
        if "@" in (user := parse(settings.XMAS_SMTP_URL).user):
            return f"Xmas <{user}>"
    host = urlsplit(site_url()).hostname or ""
    is_name = ":" not in host and any(letter.isalpha() for letter in host)
    return f"Xmas <xmas@{host if is_name else 'localhost'}>"


def domain() -> str:
    return sanitize_address(parseaddr(sender())[1], "utf-8").rpartition("@")[2]


def as_bytes(message: EmailMessage) -> bytes:
    # Django's default Message-ID would look up the server's host name and reveal it.
    message.extra_headers.setdefault("Message-ID", make_msgid(domain=domain()))
    message.extra_headers.setdefault("Auto-Submitted", "auto-generated")
    return bytes(message.message().as_bytes(linesep="\r\n"))


def send(address: str, content: bytes) -> State:
    if not is_set_up():
        _save_to_folder(content)
        return State.FILED
    try:
        server = parse(settings.XMAS_SMTP_URL)
    except ValueError as error:
        raise UndeliveredError(Trouble.FAULT, str(error)) from None
    try:
        recipient = sanitize_address(address, "utf-8")
    except ValueError:
        raise UndeliveredError(Trouble.BAD_ADDRESS, permanent=True) from None
    try:
        _send_to_server(server, recipient, content)
    except smtplib.SMTPRecipientsRefused as error:
        raise _refusal(*error.recipients[recipient], of_recipient=True) from None
    except smtplib.SMTPResponseException as error:
        raise _refusal(error.smtp_code, error.smtp_error) from None
    except OSError as error:
        raise UndeliveredError(Trouble.UNREACHABLE, str(error) or type(error).__name__) from None
    return State.SENT


def _refusal(code: int, words: bytes | str, of_recipient: bool = False) -> UndeliveredError:
    """Only a 5xx reply is final, and must not be tried again (RFC 5321, section 4.2.5)."""
    text = words.decode(errors="replace") if isinstance(words, bytes) else words
    # RFC 5321, section 4.5.3.1.10: some servers answer a recipient with 552 when they mean 452.
    if code < 500 or (of_recipient and code == 552):
        return UndeliveredError(Trouble.DELAYED, f"{code} {text}")
    if status := STATUS.match(text):
        is_address = bool(NO_SUCH_MAILBOX.fullmatch(status[0]))
    else:
        is_address = of_recipient and code in (550, 551) and not ABOUT_US.search(text)
    trouble = Trouble.BAD_ADDRESS if is_address else Trouble.REFUSED
    return UndeliveredError(trouble, f"{code} {text}", permanent=True)


def _send_to_server(server: Server, recipient: str, content: bytes) -> None:
    where, timeout = (server.host, server.port, domain()), settings.EMAIL_TIMEOUT
    if server.scheme == "smtps":
        context = ssl.create_default_context()
        client: smtplib.SMTP = smtplib.SMTP_SSL(*where, timeout=timeout, context=context)
    else:
        client = smtplib.SMTP(*where, timeout=timeout)
    # The timeout is for each step, and a server can be slow at every one of them.
    watchdog = threading.Timer(LONGEST_TALK, _disconnect, [client])
    watchdog.daemon = True
    watchdog.start()
    try:
        client.ehlo_or_helo_if_needed()
        offered = server.scheme == "smtp" and server.user and client.has_extn("starttls")
        if "+" in server.scheme or offered:
            client.starttls(context=ssl.create_default_context())
        if server.user:
            _log_in(client, server)
        client.sendmail(sanitize_address(parseaddr(sender())[1], "utf-8"), [recipient], content)
        # The mail has been accepted, so an error during QUIT must not cause it to be sent again.
        with suppress(OSError):
            client.quit()
    finally:
        watchdog.cancel()
        client.close()


def _log_in(client: smtplib.SMTP, server: Server) -> None:
    if (server.user + server.password).isascii():
        client.login(server.user, server.password)
        return

    # RFC 4616 says UTF-8, but smtplib sends only ASCII, and its error would quote the password.
    def encoded(text: str) -> str:
        return b64encode(text.encode("utf-8", "surrogateescape")).decode()

    client.ehlo_or_helo_if_needed()  # again, after STARTTLS
    if "PLAIN" in client.esmtp_features.get("auth", "").upper().split():
        lines = ["AUTH PLAIN", encoded(f"\0{server.user}\0{server.password}")]
    else:
        lines = ["AUTH LOGIN", encoded(server.user), encoded(server.password)]
    for line in lines:
        code, words = client.docmd(line)
        if code != 334:  # "go on"
            break
    if code != 235:
        raise smtplib.SMTPAuthenticationError(code, words)


def _disconnect(client: smtplib.SMTP) -> None:
    with suppress(OSError):
        if connection := client.sock:
            connection.shutdown(socket.SHUT_RDWR)


def folder() -> Path:
    return Path(settings.DATA_DIR) / "mail"


def _save_to_folder(content: bytes) -> None:
    folder().mkdir(exist_ok=True, mode=0o700)
    draft = folder() / f"{timezone.now():{STAMP}-%f}-{secrets.token_hex(4)}.tmp"
    draft.write_bytes(content)
    draft.rename(draft.with_suffix(".eml"))


def clear_folder(before: datetime) -> None:
    for path in folder().glob("[0-9]*-*.eml"):
        if path.name < f"{before:{STAMP}}":
            path.unlink(missing_ok=True)
