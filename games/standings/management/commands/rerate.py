from typing import Any

from django.core.management.base import BaseCommand

from games.standings.management.base import require_site
from games.standings.rebuilding import rebuild


class Command(BaseCommand):
    help = "Rebuild every rating and leaderboard from the stored results."

    def handle(self, *args: Any, **options: Any) -> None:
        require_site()
        games, corrected = rebuild()
        outcome = f"Rows corrected: {corrected}." if corrected else "Every number is the same."
        self.stdout.write(f"Games counted: {games}. {outcome}")
