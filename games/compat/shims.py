"""Released names that the site no longer uses, written in terms of what replaced them.

Programs may import these before Django has loaded its apps, so no model is imported here.
"""

from collections.abc import Callable, Iterable, Sequence
from datetime import datetime, timedelta
from random import Random
from typing import Any, NamedTuple

from django.apps import apps
from django.db import models
from django.dispatch import Signal
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.utils.functional import Promise, SimpleLazyObject
from django.utils.html import format_html_join
from django.utils.module_loading import import_string
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _
from django_htmx.middleware import HtmxDetails

from games.core.downloads import with_lists
from games.jobs.signals import job_due, outage_ended
from games.players.signals import player_hours_changed, player_renamed
from games.rush.live.play import PassesAndGrabs
from games.rush.live.stand_ins import BotsAndElves
from games.rush.live.table import Table


class Kind(models.TextChoices):
    TREE = "tree", _("Christmas Tree")
    RUSH = "rush", _("Christmas Rush")


class Measure(NamedTuple):
    label: str | Promise
    kind: str = ""
    then: str = "-wins"


ABOUT_A_LOBBY = ("invited", "joined", "rematch")
BOT_LEVELS = {Kind.TREE: ("elf", 0.0), Kind.RUSH: ("steady", 0.3)}
FEATURES = SimpleLazyObject(lambda: import_string("games.people.features.features")())
HOST_AWAY = {Kind.TREE: timedelta(days=1), Kind.RUSH: timedelta(minutes=3)}
MOST_MOVES = {"tree": 500, "rush": 50_000}
RUSH_EVERY = 4


def _listeners(signal: Signal, *arguments: str) -> list[Callable[..., None]]:
    """A list whose members are called with these arguments of the signal."""
    listeners: list[Callable[..., None]] = []

    def call_each(**sent: Any) -> None:
        for listener in listeners:
            listener(*(sent[name] for name in arguments))

    signal.connect(call_each, weak=False)
    return listeners


after_rename = _listeners(player_renamed, "player")
after_new_hours = _listeners(player_hours_changed, "player")
listeners = _listeners(job_due, "lane")
_after_outage = _listeners(outage_ended, "began", "ended")
OutageHook = Callable[[datetime, datetime], None]


def after_outage(hook: OutageHook) -> OutageHook:
    _after_outage.append(hook)
    return hook


def hours_changed(player: models.Model) -> None:
    player_hours_changed.send(type(player), player=player)


def is_htmx(request: HttpRequest) -> bool:
    return bool(HtmxDetails(request))


def game_or_404(slug: str, with_host: bool = False) -> Any:
    return get_object_or_404(apps.get_model("tables.Game"), slug=slug)


def options(choices: Iterable[tuple[object, object]], chosen: object) -> SafeString:
    rows = ((value, " selected" * (value == chosen), label) for value, label in choices)
    return format_html_join("", '<option value="{}"{}>{}</option>', rows)


def choice_fields(fields: Sequence[tuple[str, object]]) -> SafeString:
    return format_html_join("", '<input type="hidden" form="choice" name="{}" value="{}">', fields)


def _whole_export(module: str) -> Callable[[models.Model], Any]:
    def export(player: models.Model) -> Any:
        return with_lists(import_string(f"{module}.lazy_export")(player))

    return export


export_player = _whole_export("games.people.exporting")
export_notices = _whole_export("games.notices.people")
export_standings = _whole_export("games.standings.people")
export_tables = _whole_export("games.tables.people")


class Play(PassesAndGrabs):
    def __init__(self, table: Table) -> None:
        super().__init__(table, table.audience, table)


class StandIns(BotsAndElves):
    def __init__(self, table: Table, random: Random) -> None:
        super().__init__(table, Play(table), random)
