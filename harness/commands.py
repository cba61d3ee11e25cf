"""Running `xmas ...` where it is expected to refuse."""

import subprocess

from harness.server import ROOT, XMAS


def refusal(server, *arguments, **environment):
    """The one line with which a command fails, given that server's data and settings."""
    done = subprocess.run(
        [*XMAS, *map(str, arguments)],
        env={**server.environment, **environment},
        cwd=ROOT,
        capture_output=True,
        encoding="utf-8",
        timeout=90,
    )
    lines = (done.stdout + done.stderr).splitlines()
    assert (done.returncode, len(lines)) == (1, 1), lines
    return lines[0]
