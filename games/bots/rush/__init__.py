"""Bots for Christmas Rush. Each sees one player's view and nothing else."""

from games.bots.rush.bot import SPEEDS, Bot, Speed
from games.bots.rush.cards import CAROLS, spare_card, words_for

__all__ = ["CAROLS", "SPEEDS", "Bot", "Speed", "spare_card", "words_for"]
