import shutil

import pytest

from tests.support.server import Server
from tests.support.services import Postgres

PROBE = {"DJANGO_SETTINGS_MODULE": "tests.hosting.probe.settings"}


@pytest.fixture(params=["daphne", "uvicorn"], scope="module")
def site(request, tmp_path_factory, migrated_data):
    """One server of each kind for a whole module, with the probe's routes."""
    data = shutil.copytree(migrated_data, tmp_path_factory.mktemp("site") / "data")
    server = Server(data, "--server", request.param, **PROBE).start()
    yield server
    server.stop()
    assert "Traceback" not in server.log, server.log


@pytest.fixture
def probe(serve):
    return lambda *arguments, **environment: serve(*arguments, **PROBE, **environment)


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as running:
        yield running
