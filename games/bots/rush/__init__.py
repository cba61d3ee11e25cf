"""Bots for Christmas Rush. Each sees one player's view and nothing else."""

from games.bots.rush.bot import MATCHED, SPEEDS, UNKNOWN_MS, Bot, Speed, matched_speed
from games.bots.rush.cards import CAROLS, spare_card, words_for

__all__ = [
    "CAROLS",
    "MATCHED",
    "SPEEDS",
    "UNKNOWN_MS",
    "Bot",
    "Speed",
    "matched_speed",
    "spare_card",
    "words_for",
]
