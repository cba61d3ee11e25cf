"""Queries that are compiled once.

On the busiest pages the ORM takes ten times as long to build a query as the database takes to
answer it. A `@prepared` function builds one with a `Slot` wherever a value varies:

    @prepared
    def wins(kind: str) -> QuerySet[Any]:
        return Standing.objects.filter(kind=kind, player=Slot("who")).values_list("wins")

    wins("tree").rows(who=7)
"""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any

from django.db import connection
from django.db.models import Expression, Field, QuerySet


class Slot(Expression):
    """A number or a text that is given, by this name, when the query runs."""

    def __init__(self, name: str) -> None:
        super().__init__(output_field=Field())
        self.name = name

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return "%s", [self]


@dataclass(frozen=True)
class Query:
    sql: str
    parameters: tuple[Any, ...]

    def rows(self, **values: Any) -> list[tuple[Any, ...]]:
        """As the database gives them, so a time must go through `moment`."""
        given = [values[p.name] if isinstance(p, Slot) else p for p in self.parameters]
        with connection.cursor() as cursor:
            cursor.execute(self.sql, given)
            return list(cursor.fetchall())


def prepared(build: Callable[..., QuerySet[Any, Any]]) -> Callable[..., Query]:
    """The function's arguments choose the query's shape. Each shape is compiled once."""

    @lru_cache(maxsize=256)
    def compiled(*shape: Any) -> Query:
        return Query(*build(*shape).query.sql_with_params())

    return compiled


def moment(stored: datetime) -> datetime:
    """SQLite keeps UTC, and does not say so."""
    return stored if stored.tzinfo else stored.replace(tzinfo=UTC)
