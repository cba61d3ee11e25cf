"""Players' names in notices, which are tied to their ids so that they follow a rename.

A notice's title and body are finished text. Its `marked` holds both again, with each name between
control characters that nobody can type, and `mentions` holds whose names those are.
"""

import re

from games.core.downloads import ROWS
from games.notices.models import Notice
from games.players.locale import locale_of
from games.players.models import Player

MARK = re.compile("\x02(\\d+):([^\x03]*)\x03")


def mention(player: Player | None, name: str = "") -> str:
    """A player's name for the words of a notice. `name` is theirs at a table, or a bot's.

    The number that tells namesakes apart stays outside the mark, so that a rename keeps it.
    """
    if player is None:
        return name
    numbered = re.fullmatch(rf"({re.escape(str(player))})( \d+)", name)
    name, number = numbered.groups() if numbered else (name or str(player), "")
    return f"\x02{player.pk}:{name}\x03{number}"


def unmarked(text: str) -> str:
    return MARK.sub(r"\2", text)


def mentioned(*texts: str) -> set[int]:
    return {int(pk) for text in texts for pk, _name in MARK.findall(text)}


def follow_name(player: Player, **kwargs: object) -> None:
    replace(player.pk, Player.objects.get(pk=player.pk))


def replace(player_id: int, by: Player) -> None:
    """Name `by` in every notice that mentions this player."""
    ids = list(Notice.objects.filter(mentions=player_id).values_list("pk", flat=True))
    for start in range(0, len(ids), ROWS):
        notices = Notice.objects.filter(pk__in=ids[start : start + ROWS]).select_related("player")
        changed = [_renamed(notice, player_id, by) for notice in notices]
        Notice.objects.bulk_update(changed, ["marked", "title", "body"])


def _renamed(notice: Notice, player_id: int, by: Player) -> Notice:
    with locale_of(notice.player):  # a deleted player's name is translated
        name = mention(by)
    notice.marked = [
        MARK.sub(lambda mark: name if int(mark[1]) == player_id else mark[0], text)
        for text in notice.marked or ()
    ]
    notice.title, notice.body = map(unmarked, notice.marked)
    return notice
