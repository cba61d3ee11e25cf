import secrets

from games.players.models import new_slug
from games.tables.models import new_seed
from harness.web import get, session


def test_an_error_is_logged_with_its_route_and_its_trace_but_no_secret(probe):
    site = probe()
    hidden = [new_slug(), new_seed(), secrets.token_urlsafe(32) + "aB1", "smtp://nan:hunter2@host"]
    broken = get(f"{site.url}/probe/broken/sesame/", params={"secrets": " ".join(hidden)})
    get(f"{site.url}/nowhere/sesame/")
    session().post(f"{site.url}/probe/broken/sesame/", headers={"X-CSRFToken": "wrong"})
    get(f"{site.url}/probe/echo/?token=sesame")
    site.stop()
    log = site.log
    site.log_path.unlink()

    assert broken.status_code == 500
    assert "Something broke" in broken.text
    assert "Internal Server Error: /probe/broken/<token>/\nTraceback" in log
    assert "ValueError: could not use [hidden] [hidden] [hidden] smtp://[hidden]@host" in log
    assert "CSRF" in log
    assert "sesame" not in log
