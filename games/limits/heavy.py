"""Marking the views whose work grows with a game or a history.

`xmas.server.heavy_pages` runs these in other processes, where they cannot slow a live table.
"""

from collections.abc import Callable, Collection
from functools import wraps
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import render
from django_htmx.http import reswap

View = Callable[..., HttpResponseBase]

QUEUE_FULL = "xmas.queue_full"  # a key of the request's ASGI scope
RETRY_SECONDS = 30


class Queue(NamedTuple):
    name: str
    places: int  # for requests that are running or waiting
    seconds: float  # how long one may run
    per_address: int  # the most places for one IP address, which a whole party may share
    per_device: int


# There are two, so that no replay waits behind a download that takes minutes.
PAGES = Queue("pages", places=60, seconds=120, per_address=40, per_device=8)
DOWNLOADS = Queue("downloads", places=9, seconds=1800, per_address=6, per_device=2)


def heavy(queue: Queue, methods: Collection[str] = ("GET", "HEAD")) -> Callable[[View], View]:
    """Decorate a view. It must not announce a change, since its process has no open sockets."""

    def mark(view: View) -> View:
        @wraps(view)
        def unless_full(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
            if QUEUE_FULL not in getattr(request, "scope", ()):
                return view(request, *args, **kwargs)
            response = render(request, "busy.html", status=503)
            response["Retry-After"] = str(RETRY_SECONDS)
            return reswap(response, "none")

        vars(unless_full)["queues"] = dict.fromkeys(methods, queue)
        return unless_full

    return mark


def queue_of(view: View, method: str) -> Queue | None:
    queues: dict[str, Queue] = getattr(view, "queues", {})
    return queues.get(method)
