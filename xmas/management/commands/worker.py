import asyncio
from typing import Any

from django.core.management import BaseCommand

from xmas.server import banner, database_files, lifespan, start, stop_signals


class Command(BaseCommand):
    help = "Migrate, then run the background loop alone: notices, deadlines, bots and reviews."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        start.prepare()
        with database_files.watched():
            asyncio.run(self._work())

    async def _work(self) -> None:
        stop = stop_signals.stop_requested(asyncio.get_running_loop())
        async with lifespan.background_loop():
            print(f"{banner.where_data_is()}\nWorking. Press Ctrl-C to stop.", flush=True)
            await stop.wait()
