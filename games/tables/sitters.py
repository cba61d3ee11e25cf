from dataclasses import dataclass

from games.tables.characters import face_of


@dataclass(frozen=True, slots=True)
class Sitter:
    """Who sits in a seat, as plain values, for code that runs without the database."""

    number: int
    name: str
    avatar: str
    bot: str = ""
    player_id: int | None = None
    head_start_ms: int = 0
    left: bool = False  # also when they were banned, or deleted their account

    @property
    def face(self) -> str:
        return face_of(self.bot)
