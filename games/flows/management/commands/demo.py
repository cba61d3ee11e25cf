import secrets
from random import Random
from typing import Any

from django.conf import settings
from django.contrib.auth import get_user_model
from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from games.flows.demo import past, present
from games.flows.demo.cast import make_cast
from games.players import cards
from games.players.models import Player
from games.standings import books
from games.ui.addresses import site_url


class Command(BaseCommand):
    help = "Fill an empty data folder with players, circles and games that bots played."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--players", type=int, default=14, help="2 or more; 14 by default")
        parser.add_argument("--games", type=int, default=150, help="finished ones; 150 by default")
        parser.add_argument("--seed", type=int, default=0, help="the same seed, the same games")

    def handle(self, *args: Any, players: int, games: int, seed: int, **options: Any) -> None:
        if players < 2 or games < 0:
            raise CommandError("--players must be 2 or more, and --games 0 or more.")
        call_command("migrate", verbosity=0)
        password, dice, now = secrets.token_hex(6), Random(seed), timezone.now()

        def progress(done: int) -> None:
            if self.stdout.isatty():
                self.stdout.write(f"Played {done} of {games} games", ending="\r")

        with transaction.atomic():  # an interrupted demo leaves nothing behind
            if Player.objects.exists() or get_user_model().objects.exists():
                raise CommandError(
                    f"The site in {settings.DATA_DIR} already has players. "
                    "Set XMAS_DATA_DIR to an empty folder for the demo."
                )
            cast = make_cast(players, password, past.first_day(now), dice)
            past.fill(cast, games, now, dice, progress)
            books.rebuild()
            in_play = present.begin_games(cast)
            you = cast.players[0]
            card = reverse("players:use_card", args=[cards.token_of(cards.issue(you))])
        self.stdout.write(
            f"Filled {settings.DATA_DIR}. Players: {players}. Circles: {len(cast.circles)}. "
            f"Finished games: {games}. Games in play: {in_play}.\n"
            f"Run `xmas serve` on that folder. To sign in as {you.name}, open\n"
            f"  {site_url()}{card}\n"
            f"or use the username {you.user} and the password {password}"
        )
