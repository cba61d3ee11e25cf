"""What the guide says. A sentence about the board is chosen only where the board bears it out."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.rules.tree import Score, Take, View
from games.tree.learning.lessons import Lesson
from games.tree.wording import Sentence


def rule(topic: str, target: int) -> Sentence:
    """The lesson in words that hold over any board."""
    rules = {
        "take": _(
            "Collect matching cards to win stars. On your turn, take a whole row. "
            "The top one is free!"
        ),
        "pay": _("To take a lower row, pay one card from your hand to each row above it."),
        "sets": _(
            "Three of a kind is a set, worth 1 star, or VP. "
            "Five cards score 2 and six score 3, so let your sets grow."
        ),
        "santa": _("Santa can be any card you like. So a pair and a Santa make a set."),
        "discards": _(
            "When you score a set, the others discard half of their matching cards. "
            "You draw that many new ones."
        ),
        "end": _(
            "When someone has %(target)d stars, the others get one last turn. "
            "Then the most stars wins."
        ),
    }
    return Sentence(rules[topic], numbers={"target": target})


def before_move(lesson: Lesson, view: View, teacher: str) -> Sentence:
    """For the learner's turn."""
    topic, move = lesson
    if topic == "last_turn" and isinstance(move, Score):
        words = _("%(name)s has reached the target. You get one last turn, so score all you can!")
        return Sentence(words, teacher)
    if topic == "last_turn":
        words = _("%(name)s has reached the target. You get one last turn, but you have no set.")
        return Sentence(words, teacher)
    if topic != "free_play":
        return rule(topic, view.target)
    needs = view.target - view.vp[move.seat]
    if not isinstance(move, Score):
        words = ngettext(
            "You need %(count)d more star, and your hand is not worth that yet. Keep collecting!",
            "You need %(count)d more stars, and your hand is not worth that yet. Keep collecting!",
            needs,
        )
        return Sentence(words, numbers={"count": needs})
    if move.vp < needs:
        return Sentence(_("The rows have little to offer, so score what you have."))
    if len(move.sets) > 1:
        return Sentence(_("You can score several sets at once, and yours reach the target!"))
    return Sentence(_("Your set is enough to reach the target. Score it!"))


def after_move(view: View, teacher: str) -> Sentence | None:
    """For the teacher's turn, about what the learner has just done."""
    last = view.log[-1]
    if view.owed is not None:
        return Sentence(_("You started the last round! %(name)s gets one more turn."), teacher)
    if isinstance(last.move, Take):
        return Sentence(_("Those cards are in your hand now."))
    if not isinstance(last.move, Score):
        return None
    if last.drew and last.drew == sum(loss.count for loss in last.losses):
        words = ngettext(
            "%(name)s had to discard %(count)d card, so you drew a new one!",
            "%(name)s had to discard %(count)d cards, so you drew as many new ones!",
            last.drew,
        )
        return Sentence(words, teacher, numbers={"count": last.drew})
    words = ngettext(
        "You scored %(count)d star. It is yours to keep.",
        "You scored %(count)d stars. They are yours to keep.",
        last.move.vp,
    )
    return Sentence(words, numbers={"count": last.move.vp})
