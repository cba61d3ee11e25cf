import secrets
from random import Random
from typing import Any

from django.conf import settings
from django.contrib.auth import get_user_model
from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from games.core.addresses import site_url
from games.demo import finished_games
from games.demo.population import make_population
from games.demo.signals import demo_filling
from games.players import sign_in_cards
from games.players.models import Player
from games.standings.rebuilding import rebuild
from games.tables.models import Game, Status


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
                self.stdout.write(f"Played {played + done} of {games} games", ending="\r")

        with transaction.atomic():  # an interrupted demo leaves nothing behind
            if Player.objects.exists() or get_user_model().objects.exists():
                raise CommandError(
                    f"The site in {settings.DATA_DIR} already has players. "
                    "Set XMAS_DATA_DIR to an empty folder for the demo."
                )
            population = make_population(players, password, finished_games.first_day(now), dice)
            demo_filling.send(Command, population=population, dice=dice, games=games)
            played = Game.objects.filter(status=Status.FINISHED).count()
            finished_games.fill(population, games - played, now, dice, progress)
            rebuild()
            for sample in finished_games.samples().values():
                sample.begin_games(population)
            in_play = Game.objects.filter(status=Status.PLAYING).count()
            you = population.players[0]
            card = reverse(
                "players:use_card", args=[sign_in_cards.token_of(sign_in_cards.issue(you))]
            )
        self.stdout.write(
            f"Filled {settings.DATA_DIR}. Players: {players}. Circles: {len(population.circles)}. "
            f"Finished games: {games}. Games in play: {in_play}.\n"
            f"Run `xmas serve` on that folder. To sign in as {you.name}, open\n"
            f"  {site_url()}{card}\n"
            f"or use the username {you.user} and the password {password}"
        )
