"""The contract between a game and the rest of the site, and the registry of games.

Shared code never asks which game it has. It reads what it needs from `KINDS[game.kind]`.
docs/developing/extending.md shows how to add a game.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from typing import Any

from django import forms
from django.core.exceptions import ImproperlyConfigured
from django.http import HttpResponse
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from games.core.http import HtmxHttpRequest
from games.players.models import Player
from games.rules import registry
from games.rules.contract import Rules
from games.rules.fields import Json
from games.tables.characters import CHARACTERS, Character
from games.tables.models import KIND_LABELS, LONGEST_KIND, Game, Seat

Text = str | Promise


class OptionsForm(forms.Form):
    """The host's choices. Every field needs an `initial`, or must not be required.

    Fields named `option` and `rules_version` fill those columns of `Game`. The others go into
    `Game.settings`.
    """

    COLUMNS = ("option", "rules_version")
    IMPLIED: tuple[str, ...] = ()  # settings that have no field, but that a rematch keeps

    def settings(self) -> dict[str, Any]:
        """The valid form's settings, as JSON."""
        chosen = self.cleaned_data.items()
        return {name: value for name, value in chosen if name not in self.COLUMNS}


@dataclass(frozen=True)
class GameKind:
    """Everything that a game supplies. Its app registers one in `AppConfig.ready()`.

    `versions`, `label` and `replay` are required too. They have defaults only because they follow
    optional fields, whose order programs may rely on.
    """

    # The lobby
    options_form: type[OptionsForm]
    describe: Callable[[Game], list[str]]  # the chosen options, as a few short phrases
    bots: Mapping[str, Text]  # each level and what it is called, gentlest first
    solo_bots: tuple[str, ...]  # the levels that "Play now" seats
    solo_settings: Mapping[str, Any]

    # Play. `begin`, `leave` and `close` are called in a transaction that has locked the game.
    page: Callable[[HtmxHttpRequest, Game], HttpResponse]  # the board of a game that has started
    begin: Callable[[Game], None]  # the game has just started, and its seats are drawn
    leave: Callable[[Game, Seat], None]  # this seat's player was deleted or banned
    close: Callable[[Game], None]  # the operator ends the game without a result

    # Optional parts of shared pages. The lobby templates get `game`, `my_seat` and `is_host`.
    lobby_template: str = ""
    lobby_seat_template: str = ""  # shown in each seat, which it gets as `seat`
    screen_route: str = ""  # the URL name of its big screen, which takes the game's slug
    rules_route: str = ""  # the URL name of its rules page
    guided_route: str = ""  # the URL name to post to for a guided first game
    settings_template: str = ""  # its rows on a player's settings page

    versions: Sequence[Rules[Any, Any]] = ()  # of its rules
    # Everyone plays at once. Its lobby then sends no notices and waits only minutes for an absent
    # host, a reload goes straight back to the seat, and latecomers may ask to join a rematch.
    live: bool = False

    # Words and pictures
    label: Text = ""
    blurb: Text = ""  # a sentence or two for the home page and invitations
    who_plays: Text = ""  # such as "2 to 5 players, by turn"
    rules_label: Text = ""  # the text of the link to `rules_route`
    left_label: Text = Seat.Conduct.LEFT.label  # marks a player who left early, in the result
    nothing_to_replay: Text = _("Nobody has moved yet.")  # noqa: RUF009 - it never changes
    icon: str = "star"  # the name of a picture in site/art.svg
    scene: str = ""  # a static file, 480 by 300

    # Figures for results, history and leaderboards
    has_vp: bool = False  # it keeps `Seat.vp` up to date
    has_reactions: bool = False  # it keeps `Seat.reactions_ms` up to date
    # Given a game's moves, the most VP that each seat scored in one turn.
    best_scores: Callable[[Iterable[Json]], Mapping[int | None, int]] | None = None

    # Dotted paths, as in Django's settings, since their types belong to higher layers.
    urlconfs: Sequence[str] = ()
    socket_urlconf: str = ""
    replay: str = ""  # a subclass of `games.replays.frames.Replay`
    player_data: str = ""  # a module with `merge`, `forget` and `export`; see games/people
    demo: str = ""  # a `games.demo.play.Sample`, if `xmas demo` should play this game

    # The settings of a game that several people start on one device, if they can. Its `page` must
    # then ask `games.tables.shared_devices.who_holds_device` whose hand to show.
    together_settings: Mapping[str, Any] | None = None
    # Two people share a device by playing at once from its ends, instead of passing it around. Its
    # `page` then shows the seats of `games.tables.shared_devices.seats_here`.
    plays_in_pairs: bool = False

    tie_rule: Text = ""  # shown in a result where equal VP got different places
    # For the home page: what the players of these seats need to know more than whose turn it is,
    # by seat id. Its number of queries must not grow with the number of seats.
    seat_states: Callable[[Sequence[Seat]], Mapping[int, str]] | None = None

    # Bots with a name and a face of their own, by level. No other game may use these levels' names.
    characters: Mapping[str, Character] = field(default_factory=dict)
    unlisted_bots: tuple[str, ...] = ()  # levels of `bots` that a lobby has no button for
    # Starts "Play now" with opponents who suit this player, in place of `solo_bots`.
    start_solo: Callable[[Player], Game] | None = None
    levels_route: str = ""  # the URL name of a page on which someone alone chooses an opponent
    first_seat_moves_round: bool = False  # a rematch keeps the order, and the second player begins

    @property
    def listed_bots(self) -> list[tuple[str, Text, Character | None]]:
        """What a host chooses from: each level, its label and its character."""
        listed = (level for level in self.bots if level not in self.unlisted_bots)
        return [(level, self.bots[level], self.characters.get(level)) for level in listed]

    @property
    def can_share_a_device(self) -> bool:
        return self.together_settings is not None

    @property
    def passes_the_device(self) -> bool:
        return self.can_share_a_device and not self.plays_in_pairs

    @property
    def default_rules(self) -> Rules[Any, Any]:
        return self.versions[0]

    @property
    def name(self) -> str:
        """The game's identifier in `Game.kind`, records and URLs."""
        return self.default_rules.name

    @property
    def has_best_scores(self) -> bool:
        return self.best_scores is not None

    def socket_patterns(self) -> list[Any]:
        return import_module(self.socket_urlconf).urlpatterns if self.socket_urlconf else []


KINDS: dict[str, GameKind] = {}  # by name, in the order of INSTALLED_APPS


def register(kind: GameKind) -> None:
    for required in ("versions", "label", "replay"):
        if getattr(kind, required) in ("", ()):
            raise ImproperlyConfigured(f"A GameKind needs its `{required}`.")
    if KINDS.get(kind.name, kind) is not kind or len(kind.name) > LONGEST_KIND:
        raise ImproperlyConfigured(f"A game needs its own name, of up to {LONGEST_KIND} letters.")
    registry.add(*kind.versions)
    CHARACTERS.update(kind.characters)
    KINDS[kind.name], KIND_LABELS[kind.name] = kind, kind.label
