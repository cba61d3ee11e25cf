"""Checks the Xmas in FOLDER/venv, away from the source. `scripts/check-wheel` runs this."""

import re
import subprocess
import sys
from pathlib import Path

from harness import server as servers
from harness.server import ROOT, Server, wait_for
from harness.web import get, open_socket, session


def check_files(packages):
    listed = ["git", "ls-tree", "-r", "--name-only", "HEAD", "xmas", "games", "templates"]
    for name in subprocess.check_output(listed, cwd=ROOT, text=True).splitlines():
        installed = re.sub(r"\.po$", ".mo", re.sub("^templates", "xmas/templates", name))
        assert name.endswith(".pot") or (packages / installed).is_file(), f"{name} is missing"


def check_pages(site):
    wait_for(lambda: get(f"{site.url}/healthz").ok, "health")
    for path in ("/", "/rules/tree/", "/rules/rush/", "/admin/login/"):
        page = get(site.url + path)
        files = set(re.findall(r'"(/static/[^"#]+)', page.text))
        assert page.status_code == 200, path
        assert files, path
        for file in files:
            assert get(site.url + file).status_code == 200, file
    for catalog in ROOT.glob("xmas/locale/*/LC_MESSAGES/django.po"):
        language = catalog.parts[-3].replace("_", "-")
        home = get(site.url, headers={"Accept-Language": language})
        assert home.headers["Content-Language"] == language.lower()
        assert "Skip to content" not in home.text, language


def check_play(site):
    for kind, route in (("tree", "table"), ("rush", "rush")):
        visitor = session()
        path = site.command(
            "shell", "--no-imports", "-c",
            f"from django.urls import reverse; print(reverse('flows:play_now', args=['{kind}']))",
        ).strip()  # fmt: skip
        made = visitor.post(site.url + path, allow_redirects=False)
        token, table = made.cookies["xmas_device"], made.headers["Location"]
        assert session(token).get(site.url + table).status_code == 200
        with open_socket(f"{site.url}/ws/{route}/{table.split('/')[2]}/", token) as phone:
            assert phone.recv(30)


def main(folder):
    check_files(next(folder.glob("venv/lib/*/site-packages")))
    servers.XMAS, servers.ROOT = (str(folder / "venv" / "bin" / "xmas"),), folder
    site = Server(folder / "data", PYTHONPATH="").start()
    try:
        check_pages(site)
        check_play(site)
        site.command("backup", "site.zip")
    finally:
        site.stop()
        print(site.log)
    assert site.process.returncode == 0
    assert "Traceback" not in site.log
    print("The wheel runs the whole site.")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
