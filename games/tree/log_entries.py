"""What happened, in words and cards. `tree/_log.html` draws an entry."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace

from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.rules.tree import Cards, Event, Resign, Score, Take, View
from games.tables.models import Game
from games.tree.wording import Sentence


@dataclass(frozen=True)
class LogEntry:
    seat: int
    lines: tuple[Sentence, ...]
    stand_in: bool = False

    @property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)

    @property
    def html(self) -> SafeString:
        return mark_safe("".join([f"{line.in_span} " for line in self.lines]))


def describe(
    event: Event,
    names: Sequence[str],
    viewer: int | None = None,
    stand_in: bool = False,
    reward: Cards = (),
) -> LogEntry:
    """The log entry for an event, which calls the seat `viewer` "you".

    It holds only public information, unless `reward` gives the cards that were drawn.
    """
    seat = event.move.seat
    you, name = seat == viewer, names[seat]
    lines = []
    if stand_in:
        words = _("A stand-in played for you.") if you else _("A stand-in played for %(name)s.")
        lines.append(Sentence(words, name))
    if isinstance(event.move, Take):
        lines += _take(event, event.move, name, you)
    elif isinstance(event.move, Score):
        lines += _score(event, event.move, names, viewer, reward)
    elif isinstance(event.move, Resign):
        lines.append(Sentence(_("You resigned.") if you else _("%(name)s resigned."), name))
        if hand := _lost(event, seat):
            lines.append(Sentence(_("To the discard pile: %(cards)s."), cards=hand))
    elif you:
        lines.append(Sentence(_("You could neither take nor score, so your turn was skipped.")))
    else:
        lines.append(Sentence(_("%(name)s could neither take nor score, and skipped."), name))
    if event.reshuffled:
        lines.append(Sentence(_("The discards were shuffled into a new draw pile.")))
    if event.began_last_round:
        lines.append(Sentence(_("That reached the target: the last round began.")))
    return LogEntry(seat, tuple(lines), stand_in)


def _take(event: Event, move: Take, name: str, you: bool) -> Iterator[Sentence]:
    if you:
        words = _("You took row %(row)d: %(cards)s.")
    else:
        words = _("%(name)s took row %(row)d: %(cards)s.")
    yield Sentence(words, name, event.taken, {"row": move.row})
    if move.pay:
        yield Sentence(_("Paid: %(cards)s."), cards=move.pay)


def _score(
    event: Event, move: Score, names: Sequence[str], viewer: int | None, reward: Cards
) -> Iterator[Sentence]:
    you, name = move.seat == viewer, names[move.seat]
    if you:
        words = _("You scored %(vp)d VP with %(cards)s.")
    else:
        words = _("%(name)s scored %(vp)d VP with %(cards)s.")
    played = tuple(card for each in move.sets for card in each.played)
    yield Sentence(words, name, played, {"vp": move.vp}, spelled_out=True)
    for loser in sorted({loss.seat for loss in event.losses}, key=lambda s: (s != viewer, s)):
        words = _("You lost %(cards)s.") if loser == viewer else _("%(name)s lost %(cards)s.")
        yield Sentence(words, names[loser], _lost(event, loser), spelled_out=True)
    if reward:
        yield Sentence(
            _("You drew %(cards)s.") if you else _("%(name)s drew %(cards)s."), name, reward
        )
    elif count := event.drew:
        if you:
            words = ngettext("You drew %(count)d card.", "You drew %(count)d cards.", count)
        else:
            words = ngettext(
                "%(name)s drew %(count)d card.", "%(name)s drew %(count)d cards.", count
            )
        yield Sentence(words, name, numbers={"count": count})


def scored(move: Score, names: Sequence[str], viewer: int | None) -> Sentence:
    you = move.seat == viewer
    words = _("You scored %(vp)d VP.") if you else _("%(name)s scored %(vp)d VP.")
    return Sentence(words, names[move.seat], numbers={"vp": move.vp})


def latest_in_short(view: View, names: Sequence[str], since: int) -> list[Sentence]:
    """The last move in a line or two, and what the viewer has lost from place `since` onwards."""
    if not view.log:
        return []
    event, reward = view.log[-1], view.rewards[-1]
    if isinstance(event.move, Score):
        lines = [scored(event.move, names, view.seat)]
    else:
        lines = [describe(event, names, view.seat).lines[0]]
    if reward:
        lines.append(Sentence(_("You drew %(cards)s."), cards=reward))
    if view.seat is not None and (lost := losses(view.log[since:], view.seat)):
        lines.append(replace(lost, spelled_out=False))
    return lines


def _lost(event: Event, seat: int | None) -> Cards:
    return tuple(loss.card for loss in event.losses if loss.seat == seat for _ in range(loss.count))


def stand_in_moves(game: Game) -> set[int]:
    """The places in the log, from 0, of the moves that a stand-in played."""
    numbers = game.moves.filter(data__has_key="stand_in").values_list("number", flat=True)
    return {number - 1 for number in numbers}


def since_last_turn(view: View, seat: int, stand_ins: Collection[int]) -> int:
    """The place in the log after the last move that this seat's player chose themselves."""
    for place in reversed(range(len(view.log))):
        move = view.log[place].move
        if move.seat == seat and isinstance(move, Take | Score) and place not in stand_ins:
            return place + 1
    return 0


def losses(events: Sequence[Event], seat: int) -> Sentence | None:
    """A sentence listing the cards that this seat had to discard when others scored, if any."""
    scores = [event for event in events if isinstance(event.move, Score)]
    lost = tuple(card for event in scores for card in _lost(event, seat))
    return Sentence(_("You lost %(cards)s."), cards=lost, spelled_out=True) if lost else None
