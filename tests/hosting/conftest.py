import shutil

import pytest

from harness.server import Server
from harness.services import Postgres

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


@pytest.fixture(scope="session")
def migrated_postgres(postgres, tmp_path_factory):
    url = postgres.new_database()
    Server(tmp_path_factory.mktemp("postgres") / "data", DATABASE_URL=url).prepare()
    return url


@pytest.fixture
def postgres_site(postgres, migrated_postgres):
    """A DATABASE_URL with the tables already made."""
    return postgres.new_database(like=migrated_postgres)


@pytest.fixture
def idle_site(tmp_path, migrated_data):
    """A server that is not started."""
    return Server(shutil.copytree(migrated_data, tmp_path / "data"))
