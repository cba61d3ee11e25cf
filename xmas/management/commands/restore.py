from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from xmas.backups import restoring
from xmas.config.environment import SetupError
from xmas.server import banner, upgrade


class Command(BaseCommand):
    help = "Bring back a file from `xmas backup`, into SQLite or PostgreSQL. Stop the site first."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument(
            "--replace", action="store_true", help="replace this site's data, keeping a copy of it"
        )

    def handle(self, *args: Any, file: Path, replace: bool, **options: Any) -> None:
        upgrade.check_database()
        try:
            kept = restoring.restore(file, replace)
        except OSError as error:
            raise SetupError(f"Cannot use {error.filename or file} ({error.strerror}).") from None
        if kept:
            self.stdout.write(f"What was here before is kept as {kept}")
        self.stdout.write(f"Restored {file}. {banner.where_data_is()}")
