"""The board's buttons that post something other than a move."""

from collections.abc import Callable
from typing import NamedTuple

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from games.tables.models import Game, Seat
from games.tree import presence, turns

ACTIONS: dict[str, Callable[[Game, Seat], None]] = {
    "nudge": presence.nudge,
    "call-stand-in": presence.call_stand_in,
    "come-back": presence.come_back,
    "agree-to-end": presence.agree_to_end,
    "play-on": presence.play_on,
    "resign": turns.resign,
}


class Button(NamedTuple):
    step: str
    label: str | Promise
    look: str = ""
    icon: str = ""
    question: str | Promise = ""  # asked before it is sent


BUTTONS = {
    "nudge": Button("nudge", _("Nudge"), icon="icon-bell"),
    "call-stand-in": Button("call-stand-in", _("Call the stand-in"), icon="icon-bot"),
    "resume": Button("come-back", _("Resume the game"), "primary"),
    "come-back": Button("come-back", _("Take my seat back"), "primary"),
    "end": Button(
        "agree-to-end", _("End without a result"), question=_("End this game without a result?")
    ),
    "ask-to-end": Button(
        "agree-to-end",
        _("Ask to end the game"),
        question=_("Ask everyone to end this game without a result?"),
    ),
    "agree-to-end": Button("agree-to-end", _("Agree to end it")),
    "play-on": Button("play-on", _("Play on")),
    "resign": Button(
        "resign",
        _("Resign"),
        "danger",
        question=_("Resign from this game? You will rank below everyone who plays on."),
    ),
}
