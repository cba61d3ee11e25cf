"""Choosing which card to pass, and the words to say with it."""

from games.rules.errors import gettext_noop as _
from games.rules.rush import SING, SPECIALS, WORDS, Cards

CAROLS = (_("Jingle Bells"), _("Silent Night"), _("Deck the Halls"), _("O Christmas Tree"))


def spare_card(hand: Cards, given_up: str | None = None) -> str:
    """A special card, or else the number given up on, or else one that is held least."""
    return min(hand, key=lambda card: (card not in SPECIALS, card != given_up, hand.count(card)))


def words_for(card: str, verse: int) -> str | None:
    """The right words for a card. `verse` is any number, and picks the carol."""
    return CAROLS[verse % len(CAROLS)] if card == SING else WORDS.get(card)
