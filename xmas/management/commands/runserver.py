import os
from typing import Any

from django.core.management.commands import runserver
from django.utils import autoreload

from xmas.config.environment import SetupError
from xmas.server import start


class Command(runserver.Command):
    help = "Run the site as `serve` does, and start again whenever the code changes."
    addr: str
    port: str

    def inner_run(self, *args: Any, **options: Any) -> None:
        autoreload.raise_last_exception()
        if not options["skip_checks"]:
            self.check(display_num_errors=True)
        try:
            start.serve(self.addr, int(self.port))
        except SetupError as error:
            self.stderr.write(str(error))
            os._exit(1)  # `sys.exit` would end only this thread, not the process
