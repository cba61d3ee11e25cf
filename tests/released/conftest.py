import pytest

from tests.released.releases import FOLDERS, Release


@pytest.fixture(scope="session", params=FOLDERS, ids=lambda folder: folder.name)
def release(request, tmp_path_factory):
    return Release(request.param, tmp_path_factory.mktemp("release"))
