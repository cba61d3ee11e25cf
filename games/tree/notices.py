"""What players are told of a game, and when. A notice holds only what the whole table saw."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from django.utils import timezone
from django.utils.translation import gettext as _

from games.notices import outbox
from games.notices.models import Event
from games.notices.outbox import Words
from games.players.models import Player
from games.rules.tree import Event as Happening
from games.rules.tree import Position, view
from games.tables.models import Game, Seat
from games.tree import log_entries
from games.tree.models import Clock
from games.tree.paces import must_finish
from games.tree.seats import is_solo, number_of, people_in
from games.tree.wording import day_and_time, listed

TOPICS = ("started", "turn", "reminder", "stand-in", "aside", "last-round", "asking", "over")
MOVES_TOLD = 6  # a round of five, and one to spare; the board has the rest


def _key(game: Game, topic: str) -> str:
    return f"tree:{game.pk}:{topic}"


def _tell(game: Game, seat: Seat, event: Event, topic: str, words: Callable[[], Words]) -> None:
    if seat.player:
        named = partial(_naming_league, game, words)
        outbox.notify(seat.player, event, _key(game, topic), game.get_absolute_url(), named)


def _naming_league(game: Game, words: Callable[[], Words]) -> Words:
    """The league comes first in the title, because phones cut a long one short."""
    title, body = words()
    if must_finish(game) and game.circle:  # only a league sets a game's end
        title = _("%(circle)s league: %(news)s") % {"circle": game.circle.name, "news": title}
    return Words(title, body)


def mark_seen(game: Game, player: Player | None) -> None:
    if player:
        outbox.mark_seen(player, *(_key(game, topic) for topic in TOPICS))


def has_unread(game: Game, seat: Seat) -> bool:
    keys = [_key(game, topic) for topic in TOPICS]
    return seat.player_id is not None and bool(outbox.unread(keys, seat.player_id))


def withdraw_turn(game: Game) -> None:
    outbox.withdraw(_key(game, "turn"), _key(game, "reminder"))


def withdraw_set_aside(game: Game) -> None:
    outbox.withdraw(_key(game, "aside"))


def withdraw_asking(game: Game) -> None:
    outbox.withdraw(_key(game, "asking"))


def _others(seats: Iterable[Seat], me: Seat) -> dict[str, str]:
    return {"names": listed(seat.mention for seat in seats if seat != me)}


def _when(clock: Clock) -> str:
    lines = []
    if clock.runs_from > timezone.now():
        lines.append(_("You are on holiday, so your clock is stopped."))
    if clock.due_at:
        lines.append(_("Your move is due by %(when)s.") % {"when": day_and_time(clock.due_at)})
    return " ".join(lines) or _("There is no time limit.")


def started(game: Game, seats: Sequence[Seat]) -> None:
    """Announce the start to all but the first player, whose turn notice already says so."""

    def words(seat: Seat) -> Words:
        title = _("Christmas Tree with %(names)s has started") % _others(seats, seat)
        return Words(title, _("%(name)s goes first.") % {"name": seats[0].mention})

    for seat in () if is_solo(seats) else seats[1:]:
        _tell(game, seat, Event.STARTED, "started", partial(words, seat))


def your_turn(game: Game, position: Position, seats: Sequence[Seat], clock: Clock) -> None:
    if is_solo(seats):  # nobody is kept waiting
        return
    me, names = number_of(clock.seat), [seat.mention for seat in seats]
    public, stand_ins = view(position, None), log_entries.stand_in_moves(game)
    since = log_entries.since_last_turn(public, me, stand_ins)

    def words() -> Words:
        if public.owed is None:
            title = _("Your turn in Christmas Tree with %(names)s")
        else:
            title = _("Your last turn in Christmas Tree with %(names)s")
        lines = [] if public.log else [_("The game has started, and you go first.")]
        if lost := log_entries.losses(public.log[since:], me):
            lines.append(lost.text)
        for place in range(since, len(public.log))[-MOVES_TOLD:]:
            lines.append(
                log_entries.describe(public.log[place], names, me, place in stand_ins).text
            )
        return Words(title % _others(seats, clock.seat), "\n".join([*lines, _when(clock)]))

    _tell(game, clock.seat, Event.TURN, "turn", words)


def reminder(game: Game, clock: Clock) -> None:
    def words() -> Words:
        title = _("Time is running out in Christmas Tree with %(names)s")
        after = _("After that, a stand-in plays this turn for you.")
        return Words(title % _others(game.seats.all(), clock.seat), f"{_when(clock)}\n{after}")

    _tell(game, clock.seat, Event.REMINDER, "reminder", words)


def nudge(game: Game, clock: Clock, by: Seat) -> None:
    def words() -> Words:
        title = _("%(name)s is waiting for your move in Christmas Tree") % {"name": by.mention}
        return Words(title, _when(clock))

    _tell(game, clock.seat, Event.REMINDER, "reminder", words)


def stood_in(game: Game, event: Happening, seats: Sequence[Seat]) -> None:
    seat = seats[event.move.seat]

    def words() -> Words:
        title = _("A stand-in moved for you in Christmas Tree with %(names)s")
        lines = [log_entries.describe(event, [each.mention for each in seats], seat.number).text]
        if seat.presence.away:
            lines.append(_("That is three in a row, so it keeps your seat until you take it back."))
        return Words(title % _others(seats, seat), "\n".join(lines))

    _tell(game, seat, Event.STAND_IN, "stand-in", words)


def set_aside(game: Game, seats: Sequence[Seat]) -> None:
    def words(seat: Seat) -> Words:
        title = _("Christmas Tree with %(names)s is set aside") % _others(seats, seat)
        return Words(title, _("Everyone is away. Nothing is lost, and any of you can resume it."))

    for seat in people_in(seats):
        _tell(game, seat, Event.STAND_IN, "aside", partial(words, seat))


def last_round(game: Game, position: Position, seats: Sequence[Seat], leader: Seat) -> None:
    """Announce the last round to all but the next player, whose turn notice already says so."""

    def words(seat: Seat) -> Words:
        title = _("Last round in Christmas Tree with %(names)s") % _others(seats, seat)
        body = _("%(name)s has reached %(vp)d VP. You have one more turn.")
        return Words(title, body % {"name": leader.mention, "vp": leader.vp})

    for seat in () if is_solo(seats) else people_in(seats):
        gets_turn_notice = seat.number == position.turn and not seat.presence.away
        if seat.number in (position.owed or ()) and not gets_turn_notice:
            _tell(game, seat, Event.LAST_ROUND, "last-round", partial(words, seat))


def asked_to_end(game: Game, seats: Sequence[Seat], by: Seat) -> None:
    def words() -> Words:
        title = _("%(name)s asks to end your game of Christmas Tree") % {"name": by.mention}
        return Words(title, _("If everyone agrees, it ends without a result."))

    for seat in people_in(seats):
        if seat != by:
            _tell(game, seat, Event.REMINDER, "asking", words)


def over(game: Game, position: Position, seats: Sequence[Seat], by: Seat | None) -> None:
    places = position.places or ()
    ranked = sorted(seats, key=lambda seat: places[number_of(seat)])

    def words(seat: Seat) -> Words:
        if seat == ranked[0]:
            title = _("You won Christmas Tree with %(names)s!") % _others(seats, seat)
        else:
            title = _("%(name)s won your game of Christmas Tree") % {"name": ranked[0].mention}
        line = _("%(place)d. %(name)s: %(vp)d VP")
        table = (
            line % {"place": place, "name": each.mention, "vp": each.vp}
            for place, each in enumerate(ranked, 1)
        )
        return Words(title, "\n".join(table))

    _ended(game, seats, by, words)


def closed(game: Game, seats: Sequence[Seat], by: Seat | None) -> None:
    def words(seat: Seat) -> Words:
        title = _("Christmas Tree with %(names)s has ended") % _others(seats, seat)
        return Words(title, _("It was closed without a result."))

    _ended(game, seats, by, words)


def _ended(
    game: Game, seats: Sequence[Seat], by: Seat | None, words: Callable[[Seat], Words]
) -> None:
    """Notify everyone of the end except `by`, who ended the game and is looking at the result."""
    outbox.withdraw(*(_key(game, topic) for topic in TOPICS if topic not in ("stand-in", "over")))
    for seat in () if is_solo(seats) else seats:
        if seat != by:
            _tell(game, seat, Event.OVER, "over", partial(words, seat))
