import pytest
from django.utils import timezone

from harness.factories import make_player
from harness.receiver import Receiver, make_certificate
from tests.notices.helpers import DAY


@pytest.fixture(autouse=True)
def site(settings, tmp_path):
    settings.XMAS_URL = "https://xmas.example"
    settings.XMAS_TURN_NOTICE_DELAY = 90
    settings.XMAS_MAIL_FROM = ""
    settings.XMAS_NOTICE_HOSTS = []
    settings.DATA_DIR = tmp_path
    settings.EMAIL_BACKEND = "games.notices.backend.OutboxBackend"  # pytest-django swaps it out


@pytest.fixture
def mailbox(mailbox, settings):
    settings.XMAS_SMTP_URL = mailbox.url
    return mailbox


@pytest.fixture
def nan(db, clock):
    return make_player("Nan", email="nan@example.org", created_at=timezone.now() - 30 * DAY)


@pytest.fixture(scope="session")
def certificate(tmp_path_factory):
    return make_certificate(tmp_path_factory.mktemp("certificate"))


@pytest.fixture
def receiver(certificate, settings, monkeypatch):
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", certificate.path)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    receiver = Receiver(certificate)
    settings.XMAS_NOTICE_HOSTS = [receiver.host]
    yield receiver
    receiver.stop()


@pytest.fixture
def bob(db, clock):
    """He has no e-mail address."""
    return make_player("Bob", created_at=timezone.now() - 30 * DAY)
