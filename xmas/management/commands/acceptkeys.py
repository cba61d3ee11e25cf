from typing import Any

from django.conf import settings
from django.core.management import BaseCommand

from xmas.server import keys


class Command(BaseCommand):
    help = "Make the keys in this data folder the site's own, when the old ones are lost for good."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        if not keys.are_foreign():
            self.stdout.write(f"The keys in {settings.KEYS_DIR} are the site's own already.")
            return
        keys.accept()
        self.stdout.write(
            f"The keys in {settings.KEYS_DIR} are now the site's own. Copy them to any other "
            "server. Players must print new sign-in cards, and turn push on again."
        )
