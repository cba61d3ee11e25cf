"""The forms of XMAS_SMTP_URL, against real servers that ask for TLS and a password."""

import socket
from contextlib import contextmanager

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from games.notices.carriers import smtp
from games.notices.carriers.message import UndeliveredError
from games.notices.checks import check_settings
from harness.server import free_port
from harness.smtp import Mailbox

pytestmark = pytest.mark.filterwarnings("ignore:Session.login_data", "ignore:Requiring AUTH")

LETTER = b"Subject: Hello\r\n\r\nHello\r\n"
LOGIN = "nan%40example.org:p%40ss%2Fw%3Ard+%25"
PASSWORDS = (b"p@ss/w:rd+%", "Grüße".encode())


@pytest.fixture
def guarded(certificate, settings, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", certificate.path)

    def check(server, session, envelope, mechanism, given):
        right = given.login == b"nan@example.org" and given.password in PASSWORDS
        return AuthResult(success=right, handled=False)

    @contextmanager
    def start(scheme, login=LOGIN, **more):
        box, port = Mailbox(), free_port()
        tls = {"tls_context": certificate.context, "require_starttls": True}
        if scheme == "smtps":
            tls = {"ssl_context": certificate.context, "auth_require_tls": False}
        options = {"server_hostname": "localhost", "ready_timeout": 30, "auth_required": True}
        controller = Controller(
            box, "127.0.0.1", port, authenticator=check, **options, **tls, **more
        )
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


@pytest.mark.parametrize("without", ["PLAIN", "LOGIN"])
@pytest.mark.parametrize("password", ["Grüße", "Gr%C3%BC%C3%9Fe"])
def test_a_password_need_not_be_ascii(guarded, password, without):
    login = f"nan%40example.org:{password}"
    with guarded("smtp+tls", login, auth_exclude_mechanism=[without]) as box:
        smtp.send("bob@example.org", LETTER)
    assert len(box.messages) == 1


def test_a_wrong_password_that_is_not_ascii_is_refused_and_never_quoted(guarded):
    with guarded("smtp+tls", "nan:Käse"), pytest.raises(UndeliveredError, match="535") as refused:
        smtp.send("bob@example.org", LETTER)
    assert not {"ä", "\\"} & set(str(refused.value))


@pytest.mark.parametrize(
    ("url", "advice"),
    [
        ("smtp://mail.test:465", ["smtps://."]),
        ("smtp+tls://mail.test:465", ["smtps://."]),
        ("smtps://mail.test:587", ["smtp+tls://."]),
        ("smtp://mail.test:587", []),
        ("smtps://mail.test", []),
        ("smtps://mail.test:2465", []),
    ],
)
def test_a_port_that_usually_goes_with_another_scheme_gets_a_warning(settings, url, advice):
    settings.XMAS_SMTP_URL = url
    assert [each.msg.split()[-1] for each in check_settings() if not each.is_serious()] == advice


@pytest.mark.parametrize("sender", ["Xmas", "a@example.org, b@example.org", "Xmas\n <a@b.test>"])
def test_a_sender_that_no_mail_could_have_is_refused_at_start_up(settings, sender):
    settings.XMAS_MAIL_FROM = sender
    assert [error.id for error in check_settings()] == ["notices.E002"]
