"""`xmas` with nothing left to chance in a ladder game, and with bots that do not pause.

The player sits first, and the target is low, to keep the game and its review short. Start it
with `serve(program=PROGRAM, LADDER_SEED=..., BOT_SEED=...)`.
"""

import os
import sys
from datetime import timedelta
from unittest.mock import patch

import django
from django.db.models.signals import pre_save

from xmas.cli import main

PROGRAM = (sys.executable, "-m", "harness.fixed_site")
TARGET = 5


def deal(instance, **kwargs):
    if instance.pk is None and "ladder" in instance.settings:
        instance.seed, instance.option = os.environ["LADDER_SEED"], TARGET


if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "xmas.settings")
    django.setup()
    pre_save.connect(deal, sender="tables.Game")
    with (
        patch("secrets.SystemRandom.shuffle"),
        patch("games.tree.tasks.secrets", randbits=lambda bits: int(os.environ["BOT_SEED"])),
        patch("games.tree.clocks.BOT_PAUSE", timedelta()),
    ):
        main()
