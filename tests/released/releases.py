"""The fixtures of each release: every folder here that make.py has filled."""

import json
import lzma
import shutil
import sqlite3
from contextlib import closing
from datetime import datetime, timedelta
from pathlib import Path

from harness.server import Server

HERE = Path(__file__).parent
FOLDERS = sorted(path.parent for path in HERE.glob("*/site.json"))
SOON = timedelta(minutes=10)  # notices are due by then, and no code, link or deadline has run out


class Release:
    def __init__(self, folder, scratch):
        self.folder = folder
        self.site, self.surface = self.read("site.json"), self.read("surface.json")
        self.made_at = datetime.fromisoformat(self.site["made_at"])
        self.database = scratch / "released.sqlite3"  # no Xmas ever opens this copy
        self.database.write_bytes(lzma.decompress((folder / "xmas.sqlite3.xz").read_bytes()))

    def read(self, name):
        return json.loads((self.folder / name).read_bytes())

    def empty_site(self, folder, after=SOON, **environment):
        """A server, not yet started. Its clock and its commands' begin `after` the release's."""
        now = (self.made_at + after).isoformat()
        clock = {"PYTHONPATH": str(HERE / "clock"), "RELEASED_NOW": now}
        return Server(folder / "data", **clock, **environment)

    def old_site(self, folder, after=SOON, **environment):
        """The same, on the data folder as the release left it."""
        server = self.empty_site(folder, after, **environment)
        shutil.copytree(self.folder / "keys", server.data_dir / "keys")
        shutil.copy(self.database, database_of(server))
        return server

    def game_path(self, name):
        return f"/g/{self.site['games'][name]}/"


def database_of(server):
    return server.data_dir / "xmas.sqlite3"


def query(database, sql, *values):
    with closing(sqlite3.connect(database, timeout=30)) as connection, connection:
        return connection.execute(sql, values).fetchall()
