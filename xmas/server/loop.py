"""The background loop: it runs inside the server, or alone as `xmas worker`."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import TypeVar

from asgiref.sync import sync_to_async
from django.db import InterfaceError, OperationalError, close_old_connections, connection
from django.utils import timezone

from games.jobs import pulse, queue, worker
from games.jobs.signals import job_due

logger = logging.getLogger(__name__)

POLL_SECONDS = queue.POLL.total_seconds()
TROUBLE_SECONDS = 5.0

T = TypeVar("T")


async def run(stop: asyncio.Event) -> None:
    """Run until `stop` is set and the running jobs have finished."""
    loop = asyncio.get_running_loop()
    wakes = {lane: asyncio.Event() for lane in queue.LANES}

    def wake(lane: queue.Lane, **kwargs: object) -> None:
        loop.call_soon_threadsafe(wakes[lane].set)

    job_due.connect(wake)
    try:
        async with asyncio.TaskGroup() as group:
            group.create_task(_keep_pulse(stop))
            for lane, event in wakes.items():
                group.create_task(_work(lane, event, stop))
            await stop.wait()
            for event in wakes.values():
                event.set()
    finally:
        job_due.disconnect(wake)


async def _keep_pulse(stop: asyncio.Event) -> None:
    thread = ThreadPoolExecutor(1, "pulse")

    def first_beat() -> bool:
        pulse.beat()
        worker.schedule_repeating()
        return True

    while not stop.is_set() and not await _step(thread, first_beat):
        await _wait_for(stop, POLL_SECONDS)
    while not await _wait_for(stop, pulse.INTERVAL.total_seconds()):
        await _step(thread, pulse.beat)


async def _work(lane: queue.Lane, wake: asyncio.Event, stop: asyncio.Event) -> None:
    thread = ThreadPoolExecutor(1, lane)

    def next_job() -> float:
        # After a restart or a laptop's sleep, deadlines must be moved before any of them runs.
        if not pulse.is_beating():
            pulse.beat()
        again = worker.run_next(lane)
        wait = POLL_SECONDS if again is None else (again - timezone.now()).total_seconds()
        return min(wait, POLL_SECONDS)

    while not stop.is_set():
        wake.clear()
        wait = await _step(thread, next_job)
        if wait is None or wait > 0:
            await _wait_for(wake, wait or TROUBLE_SECONDS)


async def _wait_for(until: asyncio.Event, seconds: float) -> bool:
    with suppress(TimeoutError):
        await asyncio.wait_for(until.wait(), seconds)
    return until.is_set()


async def _step(thread: ThreadPoolExecutor, step: Callable[[], T]) -> T | None:
    def guarded() -> T | None:
        try:
            return step()
        except (InterfaceError, OperationalError) as error:  # a full disk or an outage, not a bug
            logger.error("The background loop is waiting for the database: %s", error)
        except Exception:
            logger.exception("The background loop could not do a step, and will try again")
        finally:
            close_old_connections()
        connection.close()
        return None

    # Through asgiref, so that a task's messages to the channel layer come back to this loop.
    return await sync_to_async(guarded, thread_sensitive=False, executor=thread)()
