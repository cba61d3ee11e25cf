"""Who should have the host's controls at a live table.

The answer is stored as the game's host, which pages read through `games.tables.seats.is_host`.
"""

from collections.abc import Collection

from games.rush.live.state import TableState


def rightful_host(table: TableState, present: Collection[int], host_is_overdue: bool) -> int:
    """The player who should be the host. `present` are the ids of those connected, earliest first.

    If any player of the table is connected, then so is the host, or they have only just gone.
    """
    if table.screen_host_id is not None and table.screen_host_id in present:
        return table.screen_host_id
    seats = {sitter.player_id: sitter.number for sitter in table.sitters}
    has_left = table.host_id in seats and table.why_out(seats[table.host_id]) == "left"
    if not host_is_overdue and not has_left:
        return table.host_id

    def unfitness(player_id: int) -> tuple[bool, ...]:
        seat = seats[player_id]
        why = table.why_out(seat)
        is_naughty = why in ("cheat", "scrooge")
        return why == "left", is_naughty, player_id != table.host_id, seat in table.elves

    return min((each for each in present if each in seats), key=unfitness, default=table.host_id)
