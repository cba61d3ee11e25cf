"""Sign-in cards: printed links that sign a player in.

A link is derived from the card's slug and the secret key. It can therefore be printed again, but
cannot be made from a copy of the database alone.
"""

from django.db import transaction
from django.utils.crypto import constant_time_compare, salted_hmac

from games.players.models import Player, SignInCard


def token_of(card: SignInCard) -> str:
    proof = salted_hmac("players.card", card.slug, algorithm="sha256").hexdigest()[:20]
    return f"{card.slug}-{proof}"


def holder_of(token: str) -> Player | None:
    cards = SignInCard.objects.filter(player__banned=False, player__deleted=False)
    card = cards.select_related("player").filter(slug=token.partition("-")[0]).first()
    return card.player if card and constant_time_compare(token, token_of(card)) else None


def card_of(player: Player) -> SignInCard | None:
    return SignInCard.objects.filter(player=player).first()


@transaction.atomic
def issue(player: Player) -> SignInCard:
    """The player's card, which is created if they have none."""
    return SignInCard.objects.get_or_create(player=player)[0]


def revoke(player: Player) -> None:
    SignInCard.objects.filter(player=player).delete()
