from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from xmas.backups import writing
from xmas.config.environment import SetupError
from xmas.server import keys, upgrade


class Command(BaseCommand):
    help = "Copy the database and the keys into one file. The site may be running."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument("--replace", action="store_true", help="overwrite FILE if it exists")

    def handle(self, *args: Any, file: Path, replace: bool, **options: Any) -> None:
        if file.exists() and not (replace and file.is_file()):
            raise SetupError(f"{file} already exists. Choose another name, or add --replace.")
        upgrade.check_database()
        try:
            writing.write(file)
        except OSError as error:
            raise SetupError(f"Cannot write {file} ({error.strerror}). Try elsewhere.") from None
        self.stdout.write(f"Wrote {file}. It holds the keys and every hand, so keep it private.")
        if keys.are_foreign():
            self.stderr.write(keys.warning())
