from typing import Any

from django.core.management.base import BaseCommand

from games.standings.books import rebuild


class Command(BaseCommand):
    help = "Rebuild every rating and leaderboard from the stored results."

    def handle(self, *args: Any, **options: Any) -> None:
        games, corrected = rebuild()
        outcome = f"Rows corrected: {corrected}." if corrected else "Every number is the same."
        self.stdout.write(f"Games counted: {games}. {outcome}")
