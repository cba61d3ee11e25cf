"""The background loop: it runs inside the server, or alone as `xmas worker`."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import TypeVar

from asgiref.sync import sync_to_async
from django.db import connection
from django.utils import timezone

from games.jobs import pulse, queue, worker

logger = logging.getLogger(__name__)

POLL_SECONDS = 1.0  # how soon a job from another process is noticed

T = TypeVar("T")


async def run() -> None:
    """Run until cancelled."""
    loop = asyncio.get_running_loop()
    wakes = {lane: asyncio.Event() for lane in queue.LANES}

    def wake(lane: queue.Lane) -> None:
        loop.call_soon_threadsafe(wakes[lane].set)

    queue.listeners.append(wake)
    try:
        async with asyncio.TaskGroup() as group:
            group.create_task(_keep_pulse())
            for lane, event in wakes.items():
                group.create_task(_work(lane, event))
    finally:
        queue.listeners.remove(wake)


async def _keep_pulse() -> None:
    thread = ThreadPoolExecutor(1, "pulse")
    await _step(thread, worker.schedule_repeating)
    while True:
        await _step(thread, pulse.beat)
        await asyncio.sleep(pulse.INTERVAL.total_seconds())


async def _work(lane: queue.Lane, wake: asyncio.Event) -> None:
    thread = ThreadPoolExecutor(1, lane)

    def next_job() -> float | None:
        # After a restart or a laptop's sleep, deadlines must be moved before any of them runs.
        if not pulse.is_beating():
            pulse.beat()
        again = worker.run_next(lane)
        return None if again is None else (again - timezone.now()).total_seconds()

    while True:
        wake.clear()
        wait = await _step(thread, next_job)
        if wait is None or wait > 0:
            with suppress(TimeoutError):
                await asyncio.wait_for(wake.wait(), min(wait or POLL_SECONDS, POLL_SECONDS))


async def _step(thread: ThreadPoolExecutor, step: Callable[[], T]) -> T | None:
    def guarded() -> T | None:
        try:
            return step()
        except Exception:
            logger.exception("The background loop could not do a step, and will try again")
            connection.close()
            return None

    # Through asgiref, so that a task's messages to the channel layer come back to this loop.
    return await sync_to_async(guarded, thread_sensitive=False, executor=thread)()
