"""Django's own, except that it rewrites a statement's placeholders once and not on every run."""

from functools import lru_cache
from typing import Any

from django.db.backends.sqlite3 import base

_stock: Any = base.SQLiteCursorWrapper


@lru_cache(maxsize=512)
def _converted(query: str) -> str:
    return str(_stock.convert_query(None, query))


class Cursor(base.SQLiteCursorWrapper):
    def convert_query(self, query: str, *, param_names: Any = None) -> str:
        if param_names is None and len(query) < 8000:  # a bulk insert is long, and rarely repeated
            return _converted(query)
        return str(_stock.convert_query(self, query, param_names=param_names))


class DatabaseWrapper(base.DatabaseWrapper):
    def create_cursor(self, name: str | None = None) -> Any:
        return self.connection.cursor(factory=Cursor)
