"""Worker processes of low priority, for work that a live table must never wait for.

Each worker has a pipe of its own, so one that crashes or overruns is replaced without
disturbing the others. Workers start when they are first needed.
"""

import multiprocessing
import os
import signal
import threading
import traceback
from collections.abc import Callable
from multiprocessing.connection import Connection
from typing import Any, TypeVar

T = TypeVar("T")

NICENESS = 10


class PoolError(Exception):
    """The work raised an error, crashed its process, or ran out of time."""


class Pool:
    def __init__(self, workers: int) -> None:
        self._free = threading.Semaphore(workers)
        self._lock = threading.Lock()
        self._idle: list[_Worker] = []

    def run(self, function: Callable[..., T], args: tuple[object, ...], timeout: float) -> T:
        if not self._free.acquire(timeout=timeout):
            raise PoolError(f"no worker was free within {timeout:g} seconds")
        try:
            worker = self._worker()
            try:
                failure, result = worker.ask(function, args, timeout)
            except BaseException:
                worker.stop()
                raise
            with self._lock:
                self._idle.append(worker)
        except (OSError, EOFError) as error:
            raise PoolError(f"the worker died or could not start: {error!r}") from error
        finally:
            self._free.release()
        if failure:
            raise PoolError(failure)
        answer: T = result
        return answer

    def close(self) -> None:
        """Stop the idle workers. Later work starts new ones."""
        with self._lock:
            while self._idle:
                self._idle.pop().stop()

    def _worker(self) -> "_Worker":
        with self._lock:
            while self._idle:
                worker = self._idle.pop()  # the latest used has the warmest caches
                if worker.process.is_alive():
                    return worker
                worker.stop()
            return _Worker()


class _Worker:
    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")  # forking a threaded server is unsafe
        self.pipe, theirs = context.Pipe()
        self.process = context.Process(
            target=_serve, args=(theirs,), name="xmas-worker", daemon=True
        )
        with theirs:
            self.process.start()

    def ask(self, function: object, args: object, timeout: float) -> tuple[str, Any]:
        self.pipe.send((function, args))
        if not self.pipe.poll(timeout):
            raise PoolError(f"no answer within {timeout:g} seconds")
        answer: tuple[str, Any] = self.pipe.recv()
        return answer

    def stop(self) -> None:
        self.process.kill()
        self.process.join()
        self.pipe.close()


def _serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which then stops us
    if hasattr(os, "nice"):
        os.nice(NICENESS)
    threading.Thread(target=_die_with_parent, daemon=True).start()
    try:
        while True:
            function, args = pipe.recv()
            try:
                answer = "", function(*args)
            except Exception:
                answer = traceback.format_exc(), None
            pipe.send(answer)
    except (EOFError, OSError):
        return  # the server has gone


def _die_with_parent() -> None:
    """Exit when the server does. If it is killed, it cannot stop a worker that is still busy."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
