import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from websockets.exceptions import ConnectionClosed

from games.rush.live.wire import Close
from harness.remote import new_tables
from harness.server import ROOT, XMAS, Server, is_listening, wait_for
from harness.web import get, open_socket
from tests.hosting.conftest import PROBE

JOB_IS_DONE = """
from games.jobs.models import Job
result = Player.objects.filter(name="Made by the job").count() == 1
result &= not Job.objects.filter(key="probe").exists()
"""


def close_code(phone):
    with suppress(ConnectionClosed):
        while True:
            phone.recv(30)
    return phone.close_code


@pytest.mark.parametrize("kind", ["daphne", "uvicorn"])
def test_sigterm_finishes_the_request_and_the_job_in_hand_and_says_goodbye(probe, kind):
    site = probe("--server", kind)
    folder, (table,) = site.data_dir, new_tables(site, "rush")
    get(f"{site.url}/probe/job/")
    request = ThreadPoolExecutor().submit(get, f"{site.url}/probe/slow/")
    wait_for(lambda: (folder / "job-began").exists() and (folder / "request-began").exists())
    with (
        open_socket(f"{site.url}/probe/socket/phone/") as phone,
        open_socket(f"{site.url}/ws/rush/{table['slug']}/", table["tokens"][0]) as player,
    ):
        player.recv(30)
        site.process.terminate()
        assert close_code(player) == Close.RESTARTING
        wait_for(lambda: not is_listening(site.port))
        (folder / "request-may-end").touch()
        assert request.result().text == "done"
        assert close_code(phone) == 1012
    wait_for((folder / "phone-disconnected").exists)
    assert site.process.poll() is None
    (folder / "job-may-end").touch()
    assert site.process.wait(30) == 0
    assert site.run(JOB_IS_DONE)


def test_a_worker_runs_jobs_with_no_server_and_finishes_the_one_in_hand(idle_site):
    site = Server(idle_site.data_dir, **PROBE)
    site.run("from tests.hosting.probe.urls import slow_job; slow_job.schedule('probe')")
    with subprocess.Popen([*XMAS, "worker"], env=site.environment, cwd=ROOT) as worker:
        try:
            wait_for((site.data_dir / "job-began").exists)
        finally:
            worker.terminate()
            (site.data_dir / "job-may-end").touch()
    assert worker.returncode == 0
    assert site.run(JOB_IS_DONE)


def test_plain_uvicorn_runs_the_loop_too(idle_site):
    command = [XMAS[0], "-m", "uvicorn", "xmas.asgi:application", "--port", str(idle_site.port)]
    with subprocess.Popen(command, env=idle_site.environment, cwd=ROOT) as server:
        try:
            wait_for(lambda: is_listening(idle_site.port) and get(f"{idle_site.url}/healthz").ok)
        finally:
            server.terminate()
