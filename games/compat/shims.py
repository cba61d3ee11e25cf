"""Released names that the site no longer uses, written in terms of what replaced them."""

from collections.abc import Callable, Iterable, Sequence
from datetime import datetime
from random import Random
from typing import Any, NamedTuple

from django.db import models
from django.dispatch import Signal
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.utils.html import format_html_join
from django.utils.safestring import SafeString
from django_htmx.middleware import HtmxDetails

from games.demo.finished_games import samples
from games.jobs.signals import job_due, outage_ended
from games.lobby.seating import HOST_AWAY_BY_TURN, HOST_AWAY_LIVE
from games.people.features import features
from games.players.models import Player
from games.players.signals import player_hours_changed, player_renamed
from games.replays.frames import replay_class
from games.rush.live.play import PassesAndGrabs
from games.rush.live.stand_ins import BotsAndElves
from games.rush.live.table import Table
from games.tables.kinds import KINDS, Text
from games.tables.models import Game


class Kind(models.TextChoices):
    TREE = "tree", KINDS["tree"].label
    RUSH = "rush", KINDS["rush"].label


class Measure(NamedTuple):
    label: Text
    kind: str = ""
    then: str = "-wins"


BOT_LEVELS = {kind: (sample.bot, sample.bot_skill) for kind, sample in samples().items()}
FEATURES = features()
HOST_AWAY = {Kind.TREE: HOST_AWAY_BY_TURN, Kind.RUSH: HOST_AWAY_LIVE}
MOST_MOVES = {kind: replay_class(kind).most_moves for kind in KINDS}
RUSH_EVERY = sum(sample.share for sample in samples().values())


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


def hours_changed(player: Player) -> None:
    player_hours_changed.send(Player, player=player)


def is_htmx(request: HttpRequest) -> bool:
    return bool(HtmxDetails(request))


def game_or_404(slug: str, with_host: bool = False) -> Game:
    return get_object_or_404(Game, slug=slug)


def options(choices: Iterable[tuple[object, object]], chosen: object) -> SafeString:
    rows = ((value, " selected" * (value == chosen), label) for value, label in choices)
    return format_html_join("", '<option value="{}"{}>{}</option>', rows)


def choice_fields(fields: Sequence[tuple[str, object]]) -> SafeString:
    return format_html_join("", '<input type="hidden" form="choice" name="{}" value="{}">', fields)


class Play(PassesAndGrabs):
    def __init__(self, table: Table) -> None:
        super().__init__(table, table.audience, table)


class StandIns(BotsAndElves):
    def __init__(self, table: Table, random: Random) -> None:
        super().__init__(table, Play(table), random)
