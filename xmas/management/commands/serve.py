from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from xmas.config import environment
from xmas.server import start


class Command(BaseCommand):
    help = "Migrate, then run the site and its background loop."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", help="the address to listen on (default: 127.0.0.1)")
        parser.add_argument("--port", type=int, help="default: the PORT setting, or 8000")
        parser.add_argument(
            "--lan", action="store_true", help="let phones on this network in, and show a QR code"
        )
        parser.add_argument(
            "--server", choices=("daphne", "uvicorn"), default="daphne", help="default: daphne"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        host = options["host"] or ("0.0.0.0" if options["lan"] else "127.0.0.1")
        port = environment.port("PORT", 8000) if options["port"] is None else options["port"]
        start.serve(host, port, options["lan"], options["server"])
