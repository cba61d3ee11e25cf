import asyncio
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, call_command

from games.ui.addresses import lan_addresses
from xmas import loop


class Command(BaseCommand):
    help = "Migrate, then run the site and its background loop."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--lan", action="store_true")

    def handle(self, *args: Any, host: str, port: int, lan: bool, **options: Any) -> None:
        from daphne.server import Server
        from twisted.internet import reactor

        from xmas.asgi import application

        call_command("migrate", verbosity=0)
        settings.SERVED_URLS = [
            f"http://{ip}:{port}" for ip in (lan_addresses() if lan else [host])
        ]
        self.stdout.write(f"Open {settings.SERVED_URLS[0]}")
        tasks = []
        reactor.callLater(0, lambda: tasks.append(asyncio.ensure_future(loop.run())))
        interface = "0.0.0.0" if lan else host
        Server(application, [f"tcp:port={port}:interface={interface}"]).run()
