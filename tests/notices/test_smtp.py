"""The forms of XMAS_SMTP_URL, against real servers that ask for TLS and a password."""

import socket
from contextlib import contextmanager

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from games.notices.carriers import smtp
from games.notices.carriers.message import UndeliveredError
from harness.server import free_port
from harness.smtp import Mailbox

pytestmark = pytest.mark.filterwarnings("ignore:Session.login_data", "ignore:Requiring AUTH")

LETTER = b"Subject: Hello\r\n\r\nHello\r\n"
LOGIN = "nan%40example.org:p%40ss%2Fw%3Ard+%25"


@pytest.fixture
def guarded(certificate, settings, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", certificate.path)

    def check(server, session, envelope, mechanism, given):
        right = (given.login, given.password) == (b"nan@example.org", b"p@ss/w:rd+%")
        return AuthResult(success=right, handled=False)

    @contextmanager
    def start(scheme, login=LOGIN):
        box, port = Mailbox(), free_port()
        tls = {"tls_context": certificate.context, "require_starttls": True}
        if scheme == "smtps":
            tls = {"ssl_context": certificate.context, "auth_require_tls": False}
        options = {"server_hostname": "localhost", "ready_timeout": 30, "auth_required": True}
        controller = Controller(box, "127.0.0.1", port, authenticator=check, **options, **tls)
        controller.start()
        settings.XMAS_SMTP_URL = f"{scheme}://{login}@127.0.0.1:{port}"
        try:
            yield box
        finally:
            controller.stop()

    return start


@pytest.mark.parametrize("scheme", ["smtp", "smtp+tls", "smtps"])
def test_mail_goes_encrypted_with_a_percent_encoded_password(guarded, scheme):
    with guarded(scheme) as box:
        assert smtp.send("bob@example.org", LETTER) == "sent"
    assert [mail["Subject"] for mail in box.messages] == ["Hello"]
    assert smtp.sender() == "Xmas <nan@example.org>"


def test_a_wrong_password_is_reported_in_the_servers_words(guarded):
    with guarded("smtp+tls", "nan:wrong"), pytest.raises(UndeliveredError, match="refused 535"):
        smtp.send("bob@example.org", LETTER)


@pytest.mark.parametrize("scheme", ["smtp+tls", "smtps"])
def test_an_unknown_certificate_is_refused(guarded, monkeypatch, scheme):
    monkeypatch.delenv("SSL_CERT_FILE")
    with guarded(scheme), pytest.raises(UndeliveredError, match="CERTIFICATE_VERIFY_FAILED"):
        smtp.send("bob@example.org", LETTER)


def test_tls_is_never_given_up(mailbox, settings):
    settings.XMAS_SMTP_URL = mailbox.url.replace("smtp", "smtp+tls")
    with pytest.raises(UndeliveredError, match="STARTTLS"):
        smtp.send("bob@example.org", LETTER)
    assert mailbox.messages == []


def test_a_silent_server_times_out(settings):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        settings.XMAS_SMTP_URL = f"smtp://127.0.0.1:{silent.getsockname()[1]}"
        settings.EMAIL_TIMEOUT = 0.1
        with pytest.raises(UndeliveredError, match="timed out"):
            smtp.send("bob@example.org", LETTER)
