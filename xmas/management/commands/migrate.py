from typing import Any

from django.core.management import CommandParser
from django.core.management.commands import migrate

from xmas.server import upgrade


class Command(migrate.Command):
    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--no-copy",
            dest="copy",
            action="store_false",
            help="Do not copy an SQLite database before changing it.",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        only_looking = options["plan"] or options["check_unapplied"]
        if options["copy"] and not only_looking and (copy := upgrade.copy_if_behind()):
            self.stdout.write(f"Copied the database to {copy}")
        super().handle(*args, **options)
