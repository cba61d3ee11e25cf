"""Reading the fields of a move as a record writes it."""

from collections.abc import Collection
from typing import Any, TypeGuard

from games.rules.errors import IllegalMoveError
from games.rules.errors import gettext_noop as _

Json = dict[str, Any]


def is_whole(value: object) -> TypeGuard[int]:
    return type(value) is int  # not isinstance: JSON's true would pass as 1


def as_object(value: object) -> Json:
    if not isinstance(value, dict):
        raise IllegalMoveError(_("a move or a set must be a JSON object"))
    return value


def whole(data: Json, key: str) -> int:
    value = data.get(key)
    if not is_whole(value) or value < 0:
        raise IllegalMoveError(_('"%(key)s" must be a whole number, 0 or more'), key=key)
    return value


def one_of(value: object, key: str, allowed: Collection[str]) -> str:
    if not isinstance(value, str) or value not in allowed:
        raise IllegalMoveError(
            _('"%(key)s" must be one of: %(allowed)s'), key=key, allowed=", ".join(allowed)
        )
    return value


def listed(data: Json, key: str) -> list[object]:
    value = data.get(key)
    if not isinstance(value, list):
        raise IllegalMoveError(_('"%(key)s" must be a list'), key=key)
    return value
