"""Queries that are compiled once.

On the busiest pages the ORM takes ten times as long to build a query as the database takes to
answer it. A `@prepared` function builds one with a `Slot` wherever a value varies:

    @prepared
    def wins(kind: str) -> QuerySet[Any]:
        return Standing.objects.filter(kind=kind, player=Slot("who")).values_list("wins")

    wins("tree").rows(who=7)

Only the SQL is kept, never an answer. This is the one place that uses Django's compiler directly.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Expression, Field, Model, QuerySet
from django.db.models.query import get_related_populators  # type: ignore[attr-defined]
from django.db.models.sql import UpdateQuery

M = TypeVar("M", bound=Model)


class Slot(Expression):
    """A value that is given, by this name, when the query runs. A time needs its `field`."""

    def __init__(self, name: str, field: "Field[Any, Any] | None" = None) -> None:
        super().__init__(output_field=field or Field())
        self.name = name

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return "%s", [self]


class Statement:
    def __init__(self, query: Any) -> None:
        self._compiler = query.get_compiler(DEFAULT_DB_ALIAS)
        self.sql, self.parameters = self._compiler.as_sql()

    def run(self, **values: Any) -> list[tuple[Any, ...]]:
        connection = connections[DEFAULT_DB_ALIAS]
        given = [
            each.output_field.get_db_prep_value(values[each.name], connection)
            if isinstance(each, Slot)
            else each
            for each in self.parameters
        ]
        with connection.cursor() as cursor:
            cursor.execute(self.sql, given)
            return list(cursor.fetchall()) if cursor.description else []


class Query(Statement, Generic[M]):
    def __init__(self, queryset: QuerySet[M, Any]) -> None:
        super().__init__(queryset.query)
        self._model = queryset.model
        self._columns = [column for column, _sql, _alias in self._compiler.select]
        self._converters = self._compiler.get_converters(self._columns)

    def rows(self, **values: Any) -> list[tuple[Any, ...]]:
        """For a query that ends in `values_list`."""
        found = self._compiler.apply_converters(self.run(**values), self._converters)
        return [tuple(row) for row in found]

    def all(self, **values: Any) -> list[M]:
        """The objects, with what `select_related` adds to them, and without annotations."""
        plan = self._compiler.klass_info
        places = plan["select_fields"]
        names = [self._columns[place].target.attname for place in places]
        related = get_related_populators(plan, self._compiler.select, DEFAULT_DB_ALIAS)
        found = []
        for row in self.rows(**values):
            found.append(self._model.from_db(DEFAULT_DB_ALIAS, names, [row[at] for at in places]))
            for relation in related:
                relation.populate(row, found[-1])
        return found

    def first(self, **values: Any) -> M | None:
        return next(iter(self.all(**values)), None)


def prepared(build: Callable[..., QuerySet[M, Any]]) -> Callable[..., Query[M]]:
    """The function's arguments choose the query's shape. Each shape is compiled once."""

    @lru_cache(maxsize=256)
    def compiled(*shape: Any) -> Query[M]:
        return Query(build(*shape))

    return compiled


def update(queryset: QuerySet[Any], **changes: Any) -> Statement:
    """`queryset.update(**changes)`, to `run` later. Make it in a function that is cached."""
    query: Any = queryset.query.chain(UpdateQuery)
    query.add_update_values(changes)
    query.clear_select_clause()
    return Statement(query)
