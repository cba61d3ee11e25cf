import gc
import os
import shutil
from datetime import UTC, datetime

import pytest
import time_machine
from django.utils import translation

from harness.chromium import browsers
from harness.phones import Phones
from harness.programs import missing, not_tested, warning
from harness.server import Server
from harness.smtp import Mailbox

# With the tests that use a browser or a real server, `scripts/test --quick` leaves these out.
SLOW = (
    "tests/bots/tree/test_bots.py",
    "tests/bots/tree/test_process_pool.py",
    "tests/hosting/",
    "tests/learning/test_review.py::test_the_real_coach",
    "tests/released/",
    "tests/replays/test_records.py::test_rubbish",
    "tests/standings/test_demo.py",
    "tests/tree/test_three_weeks.py",
)
COVERAGE_NOTE = """\
Coverage counts only the quick tests, and only pytest's own processes. What the browser tests, real
servers, commands and other slow tests reach is not counted, so xmas/ above all looks too low."""


def pytest_configure(config):
    # Every Python that a test starts, real servers included, treats warnings as the tests do.
    os.environ["PYTHONWARNINGS"] = ",".join(config.getini("filterwarnings"))


def pytest_collection_finish():
    # Otherwise each full collection searches all of Django and every test for cycles.
    gc.freeze()
    gc.set_threshold(20_000)


def pytest_unconfigure(config):
    """These notes come after pytest's last line, where they cannot be missed."""
    reporter = config.pluginmanager.get_plugin("terminalreporter")
    if reporter is None or hasattr(config, "workerinput"):
        return
    if config.getoption("cov_source"):
        reporter.write_line(COVERAGE_NOTE)
    if lines := list(not_tested(reporter.stats.get("skipped", []))):
        reporter.write_line(warning(lines), yellow=True)


@pytest.hookimpl(tryfirst=True)  # before -m chooses by these marks
def pytest_collection_modifyitems(config, items):
    for item in items:
        if {"phones", "window"} & {*item.fixturenames}:
            item.add_marker(pytest.mark.browser)
        if item.nodeid.startswith(SLOW) or {"phones", "migrated_data"} & {*item.fixturenames}:
            item.add_marker(pytest.mark.slow)
        if item.get_closest_marker("slow") and config.getoption("cov_source"):
            item.add_marker(pytest.mark.no_cover)  # tracing would make them far slower
        if item.get_closest_marker("django_db") or {"db", "transactional_db"} & {
            *item.fixturenames
        }:
            item.add_marker(pytest.mark.database)


@pytest.fixture(autouse=True)
def default_language():
    """A request through Django's test client leaves its language active in the test's thread."""
    yield
    translation.deactivate()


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
    return Server(tmp_path_factory.mktemp("migrated") / "data").prepare().data_dir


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
def launch():
    """tests/browser/ keeps its browser for longer. Elsewhere the next test may need the ORM."""
    with browsers() as launcher:
        yield launcher


@pytest.fixture
def phones(request, launch):
    """`phones(server.url, token)` opens a page. A script error or a blocked request fails.

    Playwright runs an event loop while it lives, so such a test uses `server.run`, not the ORM.
    """
    opened = Phones(launch("whole_browser" in request.keywords) or missing("Chromium"))
    yield opened
    opened.close()
    assert opened.errors == []
    assert opened.foreign_requests == []
