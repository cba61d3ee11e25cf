import shutil
from datetime import UTC, datetime

import pytest
import time_machine
from playwright.sync_api import expect

from harness.chromium import chromium
from harness.phones import Phones
from harness.programs import missing
from harness.server import Server
from harness.smtp import Mailbox

expect.set_options(timeout=30_000)


def pytest_collection_modifyitems(items):
    for item in items:
        if "phones" in item.fixturenames:
            item.add_marker(pytest.mark.browser)
        if item.get_closest_marker("django_db") or {"db", "transactional_db"} & {
            *item.fixturenames
        }:
            item.add_marker(pytest.mark.database)


@pytest.fixture
def clock():
    """Time stands still until the test calls `clock.shift(...)` or `clock.move_to(...)`."""
    with time_machine.travel(datetime(2026, 12, 1, 12, tzinfo=UTC), tick=False) as traveller:
        yield traveller


@pytest.fixture
def mailbox():
    box = Mailbox().start()
    yield box
    box.stop()


@pytest.fixture(scope="session")
def migrated_data(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("migrated") / "data")
    server.command("migrate")
    return server.data_dir


@pytest.fixture
def serve(tmp_path, migrated_data):
    """`serve(*flags, **environment)` starts the real server. A traceback in its log fails."""
    servers = []

    def start(*arguments, **environment):
        if not servers:
            shutil.copytree(migrated_data, tmp_path / "data")
        servers.append(Server(tmp_path / "data", *arguments, **environment))
        return servers[-1].start()

    yield start
    for server in servers:
        server.stop()
    for server in servers:
        assert "Traceback" not in server.log, server.log


@pytest.fixture
def phones(request):
    """`phones(server.url, token)` opens a page. A script error or a blocked request fails.

    Playwright runs an event loop while it lives, so such a test uses `server.run`, not the ORM.
    """
    with chromium(whole="whole_browser" in request.keywords) as browser:
        if browser is None:
            missing("Chromium")
        opened = Phones(browser)
        yield opened
        assert opened.errors == []
        assert opened.foreign_requests == []
