"""The worker process's side of `xmas.server.heavy_pages`. It is imported before Django is ready."""

import json
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import django
from django.conf import settings

from xmas.server.asgi import Scope

if TYPE_CHECKING:
    from xmas.server.page_handler import PageHandler

REQUEST = "request"  # a file with its body
RESPONSE = "response"  # a file with the status and headers as a line of JSON, and then the body


def answer(scope: Scope, folder: Path, served_urls: list[str]) -> None:
    """Answer the request in `folder`. The server deletes that folder if the client leaves."""
    handler = _handler()
    settings.SERVED_URLS = served_urls
    with (
        (folder / REQUEST).open("rb") as body,
        (folder / RESPONSE).open("ab") as file,
        handler.response_to(scope, body) as (head, chunks),
    ):
        file.write(json.dumps(head).encode() + b"\n")
        for chunk in chunks:
            if not folder.exists():
                return
            file.write(chunk)
            file.flush()


@cache
def _handler() -> "PageHandler":
    django.setup()
    from xmas.server.page_handler import PageHandler

    return PageHandler()
