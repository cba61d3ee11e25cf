"""The deck of Christmas Rush."""

from collections.abc import Iterable

from games.rules.errors import gettext_noop as _

Cards = tuple[str, ...]

NUMBERS = tuple(str(number) for number in range(1, 13))
# A record holds these English words, whatever language the player saw.
WORDS = {
    "snowman": _("Merry Christmas!"),
    "scrooge": _("Bah, humbug!"),
    "santa": _("Ho ho ho!"),
    "champagne": _("Cheers!"),
    "party": _("Happy New Year!"),
}
SING = "sing"
SPECIALS = (*WORDS, SING)
CARDS = (*NUMBERS, *SPECIALS)
FULL_HAND = 4
DECK: Cards = (*(number for number in NUMBERS for _copy in range(FULL_HAND)), *SPECIALS)

_RANK = {card: rank for rank, card in enumerate(CARDS)}


def in_order(cards: Iterable[str]) -> Cards:
    return tuple(sorted(cards, key=_RANK.__getitem__))


def is_four(hand: Cards) -> bool:
    return len(hand) == FULL_HAND and len(set(hand)) == 1
