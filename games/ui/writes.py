"""Writes that are compiled once, as `prepared` queries are. None of them sends a signal."""

from functools import cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model, QuerySet
from django.db.models.constants import OnConflict
from django.db.models.sql import DeleteQuery, InsertQuery, UpdateQuery

from games.ui.prepared import M, Slot, Statement


def update(queryset: QuerySet[Any], **changes: Any) -> Statement:
    """`queryset.update(**changes)`, to `run` later. Make it in a function that is cached."""
    query: Any = queryset.query.chain(UpdateQuery)
    query.add_update_values(changes)
    query.clear_select_clause()
    return Statement(*query.get_compiler(DEFAULT_DB_ALIAS).as_sql())


def delete(queryset: QuerySet[Any]) -> Statement:
    """The same for `queryset.delete()`, of rows that nothing refers to."""
    assert not queryset.model._meta.related_objects, "this would not cascade"
    return Statement(*queryset.query.chain(DeleteQuery).get_compiler(DEFAULT_DB_ALIAS).as_sql())


def save(row: Model, *fields: str) -> None:
    """`row.save(update_fields=fields)`."""
    _saving(type(row), fields).run(**vars(row))


def create(row: M) -> M:
    """Store a new row, and give it its id."""
    ((row.pk,),) = _inserting(type(row), None).run(**vars(row))
    row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS
    return row


def put(row: Model, unique: str) -> None:
    """Store `row`, in place of any with the same value of the field `unique`. It gets no id."""
    _inserting(type(row), unique).run(**vars(row))


def _slot(field: Any) -> Slot:
    return Slot(field.attname, field)


@cache
def _saving(model: type[Model], names: tuple[str, ...]) -> Statement:
    changes = {name: _slot(model._meta.get_field(name)) for name in names}
    return update(model._base_manager.filter(pk=_slot(model._meta.pk)), **changes)


class _Insert(Statement):
    def _answer(self, cursor: Any) -> list[tuple[Any, ...]]:
        # SQLite has RETURNING only from version 3.35.
        return list(cursor.fetchall()) if cursor.description else [(cursor.lastrowid,)]


@cache
def _inserting(model: type[Model], unique: str | None) -> Statement:
    fields = [field for field in model._meta.concrete_fields if not field.primary_key]
    query: Any = InsertQuery(model)
    if unique:
        query.on_conflict = OnConflict.UPDATE
        query.unique_fields = [model._meta.get_field(unique)]
        query.update_fields = [field for field in fields if field.name != unique]
    query.insert_values(fields, [model(**{field.attname: _slot(field) for field in fields})])
    compiler = query.get_compiler(DEFAULT_DB_ALIAS)
    if connections[DEFAULT_DB_ALIAS].features.can_return_columns_from_insert:
        compiler.returning_fields = [model._meta.pk]
    return _Insert(*compiler.as_sql()[0])
