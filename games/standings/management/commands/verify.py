from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import transaction

from games.standings.management.base import require_site
from games.standings.signals import verifying
from games.standings.verify import faults_of
from games.tables import store
from games.tables.models import Game


class Command(BaseCommand):
    help = "Replay every stored game, and confirm its stored result."

    def handle(self, *args: Any, **options: Any) -> None:
        require_site()
        started = Game.objects.filter(started_at__isnull=False).order_by("pk")
        ids = list(started.values_list("pk", flat=True))
        failed = 0
        for game_id in ids:
            game = Game.objects.get(pk=game_id)
            if not any(faults_of(game)):
                continue
            with transaction.atomic():  # a move may have come in while it was being read
                faults = list(faults_of(store.lock(game_id)))
            failed += bool(faults)
            for fault in faults:
                self.stdout.write(f"Game {game_id} ({game.kind}): {fault}.")
        others = [fault for _receiver, faults in verifying.send(None) for fault in faults or ()]
        for fault in others:
            self.stdout.write(fault)
        if failed:
            raise CommandError(f"Games replayed: {len(ids)}. Games that do not match: {failed}.")
        if others:
            raise CommandError(f"Games replayed: {len(ids)}. Other faults: {len(others)}.")
        self.stdout.write(f"Games replayed: {len(ids)}. Every one matches its stored result.")
