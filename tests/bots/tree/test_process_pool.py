"""Thinking in another process, with real processes."""

import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from games.bots.tree import choose, process_pool
from games.bots.tree.process_pool import choose_in_pool, run_in_pool
from games.processes import NICENESS, Pool, PoolError
from tests.bots.tree.playing import laid_out, own_view, random_game

PATIENT = 300


@pytest.fixture(autouse=True)
def pool(monkeypatch):
    pool = Pool(2)
    monkeypatch.setattr(process_pool, "_pool", pool)
    yield pool
    pool.close()


def worker_id():
    return run_in_pool(os.getpid, timeout=PATIENT)


def test_santa_makes_the_same_move_in_another_process():
    seen = own_view(random_game(0)[8])
    assert choose_in_pool("santa", seen, 3, timeout=PATIENT) == choose("santa", seen, 3)


def test_threads_share_a_few_workers_of_low_priority():
    with ThreadPoolExecutor(6) as threads:
        squares = threads.map(lambda n: run_in_pool(pow, n, 2, timeout=PATIENT), range(30))
        assert list(squares) == [n * n for n in range(30)]
        workers = set(threads.map(lambda _: worker_id(), range(30)))
    assert len(workers) <= 2
    assert os.getpid() not in workers
    assert psutil.Process(workers.pop()).nice() == min(19, os.nice(0) + NICENESS)


def test_an_error_is_reported_and_costs_no_worker():
    before = worker_id()
    with pytest.raises(PoolError, match=r"(?s)Traceback.*ZeroDivisionError"):
        run_in_pool(divmod, 1, 0, timeout=PATIENT)
    assert worker_id() == before


@pytest.mark.parametrize(("work", "timeout"), [((os._exit, 1), PATIENT), ((time.sleep, 900), 0.05)])
def test_a_worker_that_crashes_or_overruns_is_replaced(work, timeout):
    before = worker_id()
    with pytest.raises(PoolError):
        run_in_pool(*work, timeout=timeout)
    assert not psutil.pid_exists(before)
    assert worker_id() != before


def test_a_worker_killed_while_idle_costs_no_move(pool):
    before = worker_id()
    [worker] = pool._idle
    worker.process.kill()
    worker.process.join()
    assert worker_id() != before


@pytest.mark.parametrize("name", ["santa", "a bot that is gone"])
def test_reindeer_moves_for_a_bot_that_overruns_or_fails(name, caplog):
    seen = own_view(laid_out("4 bell, gift", "3 tree"))
    assert choose_in_pool(name, seen, 0, timeout=0) == choose("reindeer", seen)
    assert f"Reindeer moves for {name}" in caplog.text


SERVER = """
from games.bots.tree.process_pool import run_in_pool
run_in_pool(exec, "import os; print(os.getpid(), flush=True)\\nwhile True: pass", timeout=900)
"""


def test_a_thinking_worker_dies_with_a_killed_server():
    with subprocess.Popen([sys.executable, "-c", SERVER], stdout=subprocess.PIPE) as server:
        worker = psutil.Process(int(server.stdout.readline()))
        server.kill()
        try:
            # The output ends only once every process that shares it has gone.
            assert server.communicate(timeout=PATIENT)[0] == b""
        except subprocess.TimeoutExpired:
            worker.kill()
            raise
