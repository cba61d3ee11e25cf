"""One table as lines of JSON: a line that describes it, then a line for each row."""

import json
from base64 import b64encode
from collections.abc import Iterable, Iterator
from datetime import date, time
from itertools import islice
from typing import Any

from django.db import connection, models
from django.db.migrations.loader import MigrationLoader

Model = type[models.Model]
Migration = tuple[str, str]
BATCH = 2000


def models_at(loader: MigrationLoader, migrations: list[Migration]) -> list[Model]:
    """The models as they were after those migrations, which may be behind the code."""
    every = loader.project_state(migrations).apps.get_models(include_auto_created=True)
    return [model for model in every if model._meta.managed and not model._meta.proxy]


def dump(model: Model) -> Iterator[bytes]:
    columns = [field.attname for field in model._meta.fields]
    yield _line({"columns": columns, "last_id": _last_id(model)})
    for row in model._base_manager.order_by("pk").values_list(*columns).iterator(BATCH):
        yield _line(row)


def _line(value: object) -> bytes:
    return json.dumps(value, separators=(",", ":"), default=_as_text).encode() + b"\n"


def _as_text(value: object) -> str:
    if isinstance(value, bytes | memoryview):
        return b64encode(value).decode()
    return value.isoformat() if isinstance(value, date | time) else str(value)


def load(model: Model, lines: Iterable[bytes]) -> None:
    """Plain inserts, so that no default, signal or `save` changes a row on its way in."""
    rows = map(json.loads, lines)
    head = next(rows)
    by_name = {field.attname: field for field in model._meta.fields}
    fields = [by_name[name] for name in head["columns"]]
    quote = connection.ops.quote_name
    table, columns = quote(model._meta.db_table), ", ".join(quote(str(f.column)) for f in fields)
    insert = f"INSERT INTO {table} ({columns}) VALUES ({', '.join(['%s'] * len(fields))})"
    with connection.cursor() as cursor:
        cursor.execute(f"DELETE FROM {table}")  # a migration may have made a row
        while batch := list(islice(rows, BATCH)):
            cursor.executemany(insert, [list(map(_stored, fields, row)) for row in batch])
    if head["last_id"]:
        _set_last_id(model, head["last_id"])


def _stored(field: "models.Field[Any, Any]", value: Any) -> Any:
    if value is None and field.null:
        return None
    return field.get_db_prep_value(field.to_python(value), connection)


# A backup keeps each table's id counter. Results refer to merged guests by id, so the id of a
# deleted row must never be reused.
def _last_id(model: Model) -> int | None:
    if not model._meta.auto_field:
        return None
    table, column = model._meta.db_table, model._meta.auto_field.column
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", [table])
        else:
            query = "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s))"
            cursor.execute(query, [table, column])
        last: int | None = cursor.fetchone()[0]
    return last or None


def _set_last_id(model: Model, last: int) -> None:
    table, column = model._meta.db_table, model._meta.pk.column
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, last])
        else:
            query = "SELECT setval(pg_get_serial_sequence(%s, %s), %s)"
            cursor.execute(query, [table, column, last])
