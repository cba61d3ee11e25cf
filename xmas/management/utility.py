"""Django's command line, for an operator who has never used Django."""

import gc

from django.core.management import BaseCommand, CommandError, ManagementUtility

from games.standings.management.base import require_site
from xmas.config.environment import SetupError
from xmas.server import upgrade

NEED_A_SITE = ("acceptkeys", "changepassword", "rerate", "verify")
NEED_A_DATABASE = (*NEED_A_SITE, "demo", "migrate")
OURS = (*NEED_A_DATABASE, "backup", "createsuperuser", "restore", "serve", "worker")
# These options still work, but are hidden from --help so that a command's own stand out.
DJANGOS_OPTIONS = {
    "--force-color",
    "--no-color",
    "--pythonpath",
    "--settings",
    "--traceback",
    "--verbosity",
    "--version",
}


class Utility(ManagementUtility):
    def fetch_command(self, subcommand: str) -> BaseCommand:
        command = super().fetch_command(subcommand)
        gc.freeze()  # otherwise Python scans all of Django for cycles on exit
        if subcommand in OURS:
            command.suppressed_base_arguments = DJANGOS_OPTIONS
        if self.argv[1] == subcommand and not {"-h", "--help"} & set(self.argv):
            _check_ready(subcommand)
        return command


def _check_ready(name: str) -> None:
    """Stop with advice if the database is not ready, before a query fails with a traceback."""
    if name in NEED_A_DATABASE:
        upgrade.check_database()
    if name in NEED_A_SITE:
        try:
            require_site()
        except CommandError as error:
            raise SetupError(str(error)) from None
