import io
import os
import signal
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest
import segno

from harness.commands import refusal
from harness.server import ROOT, XMAS, Server, free_port, is_listening, wait_for
from harness.services import Redis
from harness.web import get, open_socket
from xmas.server import banner


@pytest.fixture
def idle(tmp_path):
    return Server(tmp_path / "data")


def test_a_busy_port_is_refused_before_anything_is_migrated(idle):
    with socket.create_server(("127.0.0.1", idle.port)):
        line = refusal(idle, "serve", "--port", idle.port)
    assert line.startswith(f"Port {idle.port} is in use")
    assert "--port" in line
    assert not (idle.data_dir / "xmas.sqlite3").exists()


def test_a_folder_that_cannot_be_written_is_refused(idle, tmp_path):
    (tmp_path / "file").touch()
    line = refusal(idle, "serve", XMAS_DATA_DIR=str(tmp_path / "file" / "data"))
    assert "Set XMAS_DATA_DIR" in line


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("XMAS_URL", "xmas.example.org"),
        ("XMAS_SMTP_URL", "http://user:hunter2@127.0.0.1"),
        ("REDIS_URL", "redis://:hunter2@127.0.0.1:{port}"),
        ("REDIS_URL", "redis://:hunter2@127.0.0.1:{port}/0?colour=red"),
        ("XMAS_DATA_DIR", "~no-such-user/xmas"),
        ("DATABASE_URL", "postgres://user:hunter2@127.0.0.1:{port}/xmas"),
    ],
)
def test_a_bad_setting_is_named_in_one_line_without_its_password(idle, name, value):
    line = refusal(idle, "serve", "--port", idle.port, **{name: value.format(port=free_port())})
    assert name in line
    assert "hunter2" not in line


def test_a_mistyped_setting_and_unsent_mail_are_pointed_out(serve):
    server = serve(XMAS_INVITE="1", XMAS_DEBUG="0", XMAS_URL="http://party.test")
    wait_for(lambda: "Ctrl-C" in server.log)
    assert "Warning: Xmas has no setting XMAS_INVITE. " in server.log
    assert "To send it, set XMAS_SMTP_URL" in server.log


def test_a_doubtful_mail_server_is_pointed_out(serve):
    assert "Warning: XMAS_SMTP_URL has smtp://" in serve(XMAS_SMTP_URL="smtp://127.0.0.1:465").log


def test_a_database_from_a_newer_version_is_refused(idle_site):
    idle_site.run("""
        from django.db.migrations.recorder import MigrationRecorder
        MigrationRecorder.Migration.objects.create(app="tables", name="9999_next_year")
    """)
    assert "newer Xmas" in refusal(idle_site, "serve", "--port", idle_site.port)


def test_a_damaged_database_is_left_alone(idle):
    (idle.data_dir / "xmas.sqlite3").write_text("not a database " * 100)
    assert "xmas restore" in refusal(idle, "serve", "--port", idle.port)
    assert (idle.data_dir / "xmas.sqlite3").read_text() == "not a database " * 100


def test_servers_that_start_together_on_a_new_folder_both_come_up(tmp_path):
    with Redis() as redis:
        pair = [Server(tmp_path / "data", REDIS_URL=redis.url) for _server in range(2)]
        try:
            list(ThreadPoolExecutor().map(Server.start, pair))
            for server in pair:
                assert get(server.url).status_code == 200
                assert f"Data is in {server.data_dir}\nOpen {server.url}\n" in server.log
            assert "Another" in refusal(pair[0], "serve", "--port", free_port(), REDIS_URL="")
        finally:
            for server in pair:
                server.stop()


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_a_second_server_without_redis_is_refused_while_the_first_lives(serve, request, database):
    url = request.getfixturevalue("postgres_site") if database == "postgresql" else ""
    first = serve(DATABASE_URL=url)
    assert "Another `xmas serve`" in refusal(first, "serve", "--port", free_port())
    first.kill()
    assert get(serve(DATABASE_URL=url).url).ok


def test_the_port_setting_counts_unless_the_flag_is_given(idle_site):
    environment = {**idle_site.environment, "PORT": str(idle_site.port)}
    with subprocess.Popen([*XMAS, "serve"], env=environment, stdout=subprocess.DEVNULL) as server:
        try:
            wait_for(lambda: is_listening(idle_site.port) or server.poll())
            assert get(idle_site.url).ok
        finally:
            server.kill()
    idle_site.environment["PORT"] = "never read"
    idle_site.start().stop()


def test_manage_py_makes_an_admin_and_runs_pages_sockets_and_the_loop(idle):
    manage = [XMAS[0], "manage.py"]
    environment = {**idle.environment, "DJANGO_SUPERUSER_PASSWORD": "mince pies 25"}
    options = {"cwd": ROOT, "env": environment, "stdout": subprocess.DEVNULL}
    with subprocess.Popen(
        [*manage, "runserver", str(idle.port)], process_group=0, **options
    ) as run:
        try:
            wait_for(lambda: is_listening(idle.port) and get(f"{idle.url}/healthz").ok)
            make = ["createsuperuser", "--noinput", "--username", "nan", "--email", "n@example.org"]
            subprocess.run([*manage, *make], check=True, **options)
            slug = idle.run("result = make_lobby().slug")
            with open_socket(f"{idle.url}/ws/table/{slug}/") as phone:
                assert phone.recv(30).isdecimal()
        finally:
            os.killpg(run.pid, signal.SIGKILL)


def test_lan_shows_every_address_and_a_code_for_the_first(settings, monkeypatch):
    monkeypatch.setattr(banner, "lan_addresses", lambda: ["192.168.1.25", "10.0.0.7"])
    settings.SERVED_URLS = banner.served_urls("0.0.0.0", 8000)
    code = io.StringIO()
    segno.make_qr("http://192.168.1.25:8000").terminal(code, border=2, compact=True)
    printed = banner.banner(lan=True)
    assert "Open http://192.168.1.25:8000\n" in printed
    assert code.getvalue() in printed
    assert "try http://10.0.0.7:8000\n" in printed

    monkeypatch.setattr(banner, "lan_addresses", list)
    settings.SERVED_URLS = banner.served_urls("0.0.0.0", 8000)
    assert "on no network" in banner.banner(lan=True)
    assert "Scan" not in banner.banner(lan=True)
