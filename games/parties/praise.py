"""One true thing that a guest did well."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.parties.models import PRACTICE_ROUND, Guest
from games.parties.scoring import MOST
from games.parties.standings import PhotoFinish
from games.rush.templatetags.rush import seconds


def praise(guest: Guest, closest: PhotoFinish | None) -> str:
    """The rarest of the guest's feats. It is empty only if they never played a card."""
    scores = list(guest.scores.exclude(table__round=PRACTICE_ROUND).select_related("table", "seat"))
    won = sum(score.points == MOST for score in scores)
    fours, tokens = sum(s.fours for s in scores), sum(s.tokens for s in scores)
    reactions = [ms for score in scores for ms in score.seat.reactions_ms]
    passes = sum(score.seat.turns - score.seat.stand_in_turns for score in scores)
    if closest and closest.faster.pk == guest.pk:
        words = _("You won the closest photo finish of the party, by %(time)s.")
        return words % {"time": seconds(closest.ms)}
    if guest.place != 1 and any(score.table.is_final for score in scores):
        return _("You reached the final.")
    if won:
        return ngettext(
            "You beat your whole table in %(count)s round.",
            "You beat your whole table in %(count)s rounds.",
            won,
        ) % {"count": won}
    if fours:
        return ngettext(
            "You were first to four of a kind in %(count)s hand.",
            "You were first to four of a kind in %(count)s hands.",
            fours,
        ) % {"count": fours}
    if tokens > 1:
        return _("You grabbed %(count)s tokens.") % {"count": tokens}
    if reactions:
        return _("Your quickest grab took just %(time)s.") % {"time": seconds(min(reactions))}
    if passes:
        return ngettext(
            "You kept the table moving, with %(count)s card passed.",
            "You kept the table moving, with %(count)s cards passed.",
            passes,
        ) % {"count": passes}
    return ""
