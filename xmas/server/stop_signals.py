import asyncio
import os
import signal
import threading


def stop_requested(loop: asyncio.AbstractEventLoop) -> asyncio.Event:
    """An event that SIGTERM or Ctrl-C sets. A second Ctrl-C ends the process at once."""
    stop = asyncio.Event()

    def handle(number: int, frame: object) -> None:
        if stop.is_set() and number == signal.SIGINT:
            os._exit(128 + number)
        loop.call_soon_threadsafe(stop.set)

    if threading.current_thread() is threading.main_thread():  # not so under `runserver`
        signal.signal(signal.SIGINT, handle)
        signal.signal(signal.SIGTERM, handle)
    return stop
