"""The replay of Christmas Tree: a frame for the deal, and one for each move."""

from functools import cached_property
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from games.replays.frames import Frame, Replay, Source, piece
from games.rules.tree import Cards, Position, view
from games.standings.charts import Chart, Series, line_chart
from games.tree import log_entries
from games.tree.flights import flights_since

MOVE_MS = 2200  # time for the cards to fly, and for a line to be read


class Layout(NamedTuple):
    rows: tuple[Cards, ...]
    draw: int
    discard: Cards


class TreeReplay(Replay):
    template = "tree/replay/page.html"

    def __init__(self, source: Source) -> None:
        super().__init__(source)
        record = source.record
        self.positions: list[Position] = list(record.rules.positions(record.start(), record.moves))

    def frames(self, first: int, count: int) -> list[Frame]:
        return [self._frame(number) for number in range(first, min(first + count, self.last + 1))]

    def context(self, move: int) -> dict[str, Any]:
        sitters = self.source.sitters
        log = [(sitters[entry.seat], entry) for entry in self._entries]
        return {"chart": self._chart(move), "log": log}

    @cached_property
    def _entries(self) -> list[log_entries.LogEntry]:
        source, end = self.source, self.positions[-1]
        names = [sitter.name for sitter in source.sitters]
        return [
            log_entries.describe(
                event,
                names,
                stand_in=move.get("stand_in") is True,
                reward=reward if source.shows(event.move.seat) else (),
            )
            for move, event, reward in zip(source.record.moves, end.log, end.rewards, strict=True)
        ]

    def _frame(self, number: int) -> Frame:
        source, position = self.source, self.positions[number]
        public, places = view(position, None), position.places
        entry = self._entries[number - 1] if number else None
        pieces = {
            "rows": piece(
                "tree/replay/rows.html", table=Layout(public.rows, public.draw, public.discard)
            ),
            "caption": piece(
                "tree/replay/caption.html",
                mover=entry and source.sitters[entry.seat],
                lines=entry and tuple(line.in_span for line in entry.lines),
                winner=places and source.sitters[places.index(1)],
                target=public.target,
            ),
            "flights": piece(
                "tree/replay/flights.html", flights=tuple(flights_since(public, number - 1))
            ),
        }
        for seat, sitter in enumerate(source.sitters):
            pieces[f"seat{seat}"] = piece(
                "tree/replay/seat.html",
                sitter=sitter,
                hand=position.hands[seat] if source.shows(seat) else None,
                size=public.hand_sizes[seat],
                vp=public.vp[seat],
                to_play=public.turn == seat,
                resigned=seat in public.resigned,
                place=places and places[seat],
            )
        return Frame(number * MOVE_MS, pieces)

    def _chart(self, move: int) -> Chart:
        series = [
            Series(each.name, [at.vp[each.number] for at in self.positions], each.avatar, each.face)
            for each in self.source.sitters
        ]
        labels = [str(number) for number in range(self.last + 1)]
        title = _("Victory points, move by move")
        return line_chart(title, _("Move"), labels, series, stepped=True, cursor=move)
