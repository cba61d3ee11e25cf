"""The message that a carrier sends, and the error that it raises if it cannot."""

from dataclasses import dataclass
from datetime import timedelta

from django.urls import reverse
from django.utils.translation import ngettext

from games.core.addresses import site_url
from games.notices.models import Event, Notice, Trouble
from games.players.models import Player

# Notices that ask the player to act come first in a message. The rest follow, newest first.
LEADING = (Event.REMINDER, Event.TURN, Event.INVITED, Event.REMATCH)


class UndeliveredError(Exception):
    def __init__(
        self,
        trouble: Trouble,
        detail: str = "",
        retry_after: timedelta = timedelta(),
        permanent: bool = False,
    ) -> None:
        self.trouble = trouble
        self.detail = " ".join(detail.replace("\0", "").split())[:300]
        self.retry_after = retry_after
        self.permanent = permanent  # sending the same message again cannot help
        super().__init__(f"{trouble.value} {self.detail}".strip())


def _rank(notice: Notice) -> int:
    return LEADING.index(Event(notice.event)) if notice.event in LEADING else len(LEADING)


@dataclass(frozen=True)
class Message:
    """One or more notices, oldest first. Activate the player's language before reading `title`."""

    notices: list[Notice]
    digest: bool = False

    @property
    def ranked(self) -> list[Notice]:
        latest_first = self.notices[::-1]
        return sorted(latest_first, key=_rank)

    @property
    def title(self) -> str:
        title, more = " ".join(self.ranked[0].title.split()), len(self.notices) - 1
        if not more:
            return title
        both = ngettext("%(title)s (and %(count)d more)", "%(title)s (and %(count)d more)", more)
        return both % {"title": title, "count": more}

    @property
    def by_path(self) -> dict[str, list[Notice]]:
        groups: dict[str, list[Notice]] = {}
        for notice in self.ranked:
            groups.setdefault(notice.path, []).append(notice)
        return groups

    @property
    def path(self) -> str:
        return self.notices[0].path if len(self.by_path) == 1 else reverse("notices:inbox")


def link(path: str, player: Player | None = None) -> str:
    return (player.site_url if player else site_url()) + path


def shorten(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"
