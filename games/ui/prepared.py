"""Queries that are compiled once.

On the busiest pages the ORM takes ten times as long to build a query as the database takes to
answer it. A `@prepared` function builds one with a `Slot` wherever a value varies:

    @prepared
    def wins(kind: str) -> QuerySet[Any]:
        return Standing.objects.filter(kind=kind, player=Slot("who")).values_list("wins")

    wins("tree").rows(who=7)

Only the SQL is kept, never an answer. Nothing but this and `writes` uses Django's compiler.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Expression, Field, Model, QuerySet
from django.db.models.base import ModelState

M = TypeVar("M", bound=Model)


class Slot(Expression):
    """A value that is given, by this name, when the query runs. A time needs its `field`."""

    def __init__(self, name: str, field: "Field[Any, Any] | None" = None) -> None:
        super().__init__(output_field=field or Field())
        self.name = name

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return "%s", [self]


class Statement:
    def __init__(self, sql: str, parameters: Sequence[Any]) -> None:
        self.sql, self.parameters = sql, parameters

    def run(self, **values: Any) -> list[tuple[Any, ...]]:
        connection = connections[DEFAULT_DB_ALIAS]
        given = [
            each.output_field.get_db_prep_save(values[each.name], connection)
            if type(each) is Slot
            else each
            for each in self.parameters
        ]
        with connection.cursor() as cursor:
            cursor.execute(self.sql, given)
            return self._answer(cursor)

    def _answer(self, cursor: Any) -> list[tuple[Any, ...]]:
        return []


class Query(Statement, Generic[M]):
    def __init__(self, queryset: QuerySet[M, Any]) -> None:
        compiler: Any = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        super().__init__(*compiler.as_sql())
        columns = [column for column, _sql, _alias in compiler.select]
        self._compiler, self._converters = compiler, compiler.get_converters(columns)
        self._maker = _Maker(compiler.klass_info, columns) if queryset.query.default_cols else None

    def _answer(self, cursor: Any) -> list[tuple[Any, ...]]:
        return list(cursor.fetchall())

    def rows(self, **values: Any) -> list[tuple[Any, ...]]:
        """For a query that ends in `values_list`."""
        found = self.run(**values)
        if not self._converters:
            return found
        return [tuple(row) for row in self._compiler.apply_converters(found, self._converters)]

    def all(self, **values: Any) -> list[M]:
        """The objects, with what `select_related` adds to them, and without annotations."""
        assert self._maker, "a query of values has only `rows`"
        return [self._maker.make(row) for row in self.rows(**values)]

    def first(self, **values: Any) -> M | None:
        found = self.all(**values)
        return found[0] if found else None


class _Maker:
    """Makes one model's objects from rows as unpickling would: without `__init__` or signals."""

    def __init__(self, plan: dict[str, Any], columns: Sequence[Any]) -> None:
        self.model = plan["model"]
        self.places = {columns[at].target.attname: at for at in plan["select_fields"]}
        self.key_at = self.places[self.model._meta.pk.attname]
        self.related = [
            (_Maker(each, columns), each["local_setter"], each["remote_setter"])
            for each in plan.get("related_klass_infos", ())
        ]

    def make(self, row: Sequence[Any]) -> Any:
        if row[self.key_at] is None:  # an outer join that found nothing
            return None
        made = self.model.__new__(self.model)
        made.__dict__ = {name: row[at] for name, at in self.places.items()}
        made._state = state = ModelState()
        state.adding, state.db = False, DEFAULT_DB_ALIAS
        for maker, link, link_back in self.related:
            link(made, other := maker.make(row))
            if other is not None:
                link_back(other, made)
        return made


def prepared(build: Callable[..., QuerySet[M, Any]]) -> Callable[..., Query[M]]:
    """The function's arguments choose the query's shape. Each shape is compiled once."""

    @lru_cache(maxsize=256)
    def compiled(*shape: Any) -> Query[M]:
        return Query(build(*shape))

    return compiled
