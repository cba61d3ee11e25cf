import sys

import psutil
import pytest

from harness.remote import TreeTable, confirms, new_tables
from harness.web import session

STORED = """
from django.db import connection
from games.tables.models import Game
result = [Game.objects.get().move_count, *connection.cursor().execute("PRAGMA integrity_check")]
"""


@pytest.mark.skipif(sys.platform != "linux", reason="limits another process's files")
def test_a_full_disk_gives_an_error_and_damages_nothing(serve):
    site = serve()
    table = TreeTable(**new_tables(site, "tree")[0])
    assert confirms(table.send(site.url, 0))

    # The kernel lets no file grow by more than part of a page, so a commit is torn halfway.
    process, journal = psutil.Process(site.process.pid), site.data_dir / "xmas.sqlite3-wal"
    roomy = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (journal.stat().st_size + 1000, roomy[1]))
    answers = ((seen, table.send(site.url, seen)) for seen in table.turns[1:])
    seen, refusal = next((seen, answer) for seen, answer in answers if not confirms(answer))
    assert refusal.status_code == 500
    assert "Every move that was confirmed is safe" in refusal.text
    assert session().get(site.url + table.path).status_code == 200
    assert site.run(STORED) == [seen, ["ok"]]

    process.rlimit(psutil.RLIMIT_FSIZE, roomy)
    assert confirms(table.send(site.url, seen))
    site.stop()
    assert "Every one matches" in site.command("verify")
    assert "disk" in site.log
    site.log_path.unlink()
