"""What a player would not expect in a move of the coach's, and what speaks for it all the same.

The coach chooses by simulation, so these sentences keep to what the player can check on the board.
"""

from collections import Counter

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.bots.tree.sets import best_sets
from games.rules.tree import ITEMS, SANTA, Cards, Score, Take, View
from games.rules.tree.cards import in_order, vp_for
from games.tree.previews import best_vp
from games.tree.wording import Sentence, cards_in_words, joined


def surprise(move: Take | Score, view: View) -> Sentence | None:
    return _of_score(move, view) if isinstance(move, Score) else _of_take(move, view)


def gain(move: Take, view: View) -> Sentence | None:
    """The plainest thing that a take does for the hand."""
    after = _hand_after(move, view)
    was, vp = best_vp(view.hand), best_vp(after)
    if vp > was:
        words = _("That raises your hand’s worth from %(was)d to %(vp)d VP.")
        return Sentence(words, numbers={"was": was, "vp": vp})
    gains = [len(row) - cost for cost, row in enumerate(view.rows) if cost <= len(view.hand)]
    if gains[move.row - 1] == max(gains) > max(min(gains), 0):
        return Sentence(_("No row that you can pay for gains you more cards."))
    if after.count(SANTA) > view.hand.count(SANTA):
        return Sentence(_("You gain a Santa, who can join any set."))
    grown = [item for item in ITEMS if after.count(item) > max(view.hand.count(item), 1)]
    if grown:
        item = max(grown, key=after.count)
        return Sentence(_("You then hold %(cards)s."), cards=(item,) * after.count(item))
    if (more := len(after) - len(view.hand)) > 0:
        words = ngettext("You gain %(count)d card.", "You gain %(count)d cards.", more)
        return Sentence(words, numbers={"count": more})
    return None


def _of_score(move: Score, view: View) -> Sentence | None:
    assert view.seat is not None
    best = best_sets(view.hand)
    most, needs = sum(each.vp for each in best), view.target - view.vp[view.seat]
    if move.vp == most:
        return None
    numbers = {"vp": move.vp, "most": most}
    less = Sentence(_("That scores only %(vp)d of the %(most)d VP on offer."), numbers=numbers)
    if view.owed is not None or move.vp >= needs:  # the cards that are left will never be used
        raids = {each.item for each in move.sets} - {each.item for each in best}
        if raids and len(view.owed or ()) != 1:
            return joined(less, Sentence(_("The coach hopes to make the others discard more.")))
        return less
    if most >= needs:
        return joined(less, _waiting())
    played = Counter(card for each in move.sets for card in each.played)
    kept = Counter(card for each in best for card in each.played) - played
    if not kept:  # the same cards would score more with the Santas in other sets
        return less
    cards = cards_in_words(in_order(kept.elements()))
    return joined(less, Sentence(_("You keep %(cards)s for later.") % {"cards": cards}))


def _of_take(move: Take, view: View) -> Sentence | None:
    assert view.seat is not None
    if view.owed is not None:
        return None
    if view.vp[view.seat] + best_vp(view.hand) >= view.target:
        return joined(Sentence(_("You could reach the target now.")), _waiting())
    after = _hand_after(move, view)
    loses_worth = best_vp(after) < best_vp(view.hand)
    broken = [
        each
        for each in best_sets(view.hand)
        if (left := after.count(each.item)) < each.cards
        and (loses_worth or vp_for(left) < vp_for(each.cards))
    ]
    if broken:
        cards = max(broken, key=lambda each: each.vp).played
        cost = Sentence(_("That pays from your set of %(cards)s."), cards=cards)
    elif after.count(SANTA) < view.hand.count(SANTA):
        cost = Sentence(_("That pays away a Santa."))
    else:
        return None
    in_return = gain(move, view)
    return joined(cost, in_return) if in_return else cost


def _waiting() -> Sentence:
    return Sentence(_("The coach waits, as the others would each get one more turn to pass you."))


def _hand_after(move: Take, view: View) -> Cards:
    after = Counter(view.hand) - Counter(move.pay) + Counter(view.rows[move.row - 1])
    return tuple(after.elements())
