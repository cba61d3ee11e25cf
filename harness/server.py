"""The real `xmas serve`, on loopback, for tests and benchmarks."""

import json
import os
import shutil
import socket
import subprocess
import sys
import textwrap
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
XMAS = (sys.executable, "-m", "xmas")
NOT_INHERITED = ("XMAS_", "DJANGO_", "DATABASE_URL", "REDIS_URL", "PORT")


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_for(condition, what="the condition", seconds=60):
    """Poll another process until `condition()` gives something true, and return that."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.05)
    return result


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def remove_at_once(folder):
    """Renames it first, or a running server could add a file while it is being emptied."""
    shutil.rmtree(folder.rename(folder.with_name("removed")))


class Server:
    def __init__(self, data_dir, *arguments, program=None, **environment):
        self.data_dir = Path(data_dir)
        self.data_dir.mkdir(parents=True, exist_ok=True)
        self.program, self.arguments = program or XMAS, arguments
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.insecure_url = f"http://party.test:{self.port}"
        self.log_path = self.data_dir.parent / f"server-{self.port}.log"
        inherited = {k: v for k, v in os.environ.items() if not k.startswith(NOT_INHERITED)}
        self.environment = {**inherited, "XMAS_DATA_DIR": str(data_dir), **environment}
        self.process = None

    @property
    def log(self):
        return self.log_path.read_text("utf-8") if self.log_path.exists() else ""

    def start(self):
        with self.log_path.open("ab") as log:
            self.process = subprocess.Popen(
                [*self.program, "serve", "--port", str(self.port), *self.arguments],
                env=self.environment,
                cwd=ROOT,
                stdout=log,
                stderr=log,
            )
        wait_for(lambda: is_listening(self.port) or self.process.poll() is not None, "the server")
        assert self.process.poll() is None, self.log
        return self

    def stop(self):
        if self.process:
            self.process.terminate()
            try:
                self.process.wait(30)
            finally:
                self.kill()

    def kill(self):
        self.process.kill()
        self.process.wait()

    def restart(self):
        self.stop()
        self.start()

    def command(self, *arguments):
        """Run `xmas ...` on this server's data, and return what it printed."""
        done = subprocess.run(
            [*XMAS, *map(str, arguments)],
            env=self.environment,
            cwd=ROOT,
            capture_output=True,
            encoding="utf-8",
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def prepare(self):
        """Make the database and its doors before the server starts."""
        self.command("migrate")
        self.run("from harness.doors import make_missing_doors\nmake_missing_doors()")
        return self

    def run(self, code):
        """Run Python on this server's data, with the factories in scope; return its `result`."""
        script = (
            "import json\nfrom harness.factories import *\nresult = None\n"
            f"{textwrap.dedent(code)}\nprint(json.dumps(result))"
        )
        output = self.command("shell", "--no-imports", "-c", f"exec({script!r}, {{}})")
        return json.loads(output.splitlines()[-1])
