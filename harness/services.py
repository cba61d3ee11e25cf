"""Real Redis, PostgreSQL and nginx on free loopback ports, for tests and benchmarks.

Each is a context manager with a `url`, and can `stop()` and `start()` again on the same port.
`python -m harness.services COMMAND...` runs a command with XMAS_TEST_DATABASE_URL set.
"""

import glob
import os
import re
import secrets
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

from harness.programs import missing
from harness.server import ROOT, free_port, is_listening, wait_for


def find_program(name, *folders):
    path = os.pathsep.join([*folders, os.environ.get("PATH", ""), "/usr/sbin"])
    return shutil.which(name, path=path) or missing(name)


class Service:
    user = None
    stop_signal = signal.SIGTERM

    def __init__(self):
        self.port = free_port()
        self.folder = Path(tempfile.mkdtemp(prefix="xmas-service-"))
        self.process = None

    def __enter__(self):
        try:
            return self.start()
        except BaseException:
            self.__exit__()
            raise

    def __exit__(self, *error):
        self.stop()
        shutil.rmtree(self.folder, ignore_errors=True)

    @property
    def log(self):
        return (self.folder / "log").read_text()

    def is_ready(self):
        return is_listening(self.port)

    def start(self):
        with (self.folder / "log").open("ab") as log:
            self.process = subprocess.Popen(
                self.command(), cwd=self.folder, stdout=log, stderr=log, user=self.user
            )
        wait_for(lambda: self.process.poll() is not None or self.is_ready(), type(self).__name__)
        assert self.process.poll() is None, self.log
        return self

    def stop(self):
        if self.process:
            self.process.send_signal(self.stop_signal)
            self.process.wait(30)

    def restart(self):
        self.stop()
        self.start()


class Redis(Service):
    @property
    def url(self):
        return f"redis://127.0.0.1:{self.port}/0"

    def command(self):
        program = find_program("redis-server")
        return [program, "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]


class Postgres(Service):
    stop_signal = signal.SIGINT  # SIGTERM would wait for every client to leave

    @property
    def url(self):
        return f"postgres://xmas@127.0.0.1:{self.port}/postgres"

    def new_database(self, like="template1"):
        """The address of an empty database, or of a copy of the one at the address `like`."""
        import psycopg

        name = f"xmas_{secrets.token_hex(4)}"
        with psycopg.connect(self.url, autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {like.split('/')[-1]}")
        return f"{self.url.rpartition('/')[0]}/{name}"

    def _program(self, name):
        return find_program(name, *sorted(glob.glob("/usr/lib/postgresql/*/bin"), reverse=True))

    def command(self):
        if not (self.folder / "data").exists():
            if os.geteuid() == 0:  # PostgreSQL refuses to run as root
                self.user = "nobody"
                shutil.chown(self.folder, self.user)
            options = "-D data -U xmas --auth trust -E UTF8 --locale C.UTF-8 --no-sync"
            initdb = [self._program("initdb"), *options.split()]
            subprocess.run(
                initdb, cwd=self.folder, user=self.user, check=True, stdout=subprocess.DEVNULL
            )
        options = f"-D data -h 127.0.0.1 -p {self.port} -k {self.folder} -N 200 -c fsync=off"
        return [self._program("postgres"), *options.split()]

    def is_ready(self):
        ask = [self._program("pg_isready"), "-q", "-d", self.url]
        return subprocess.run(ask).returncode == 0


class Nginx(Service):
    """deploy/nginx.conf in front of the servers on `ports`. Only its addresses, its certificate
    and its folders are changed. With `tls`, it serves https with a certificate of its own."""

    def __init__(self, *ports, tls=False):
        super().__init__()
        self.ports, self.tls = list(ports), tls
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self.port}"
        self.certificate = self.folder / "fullchain.pem"

    def _site(self):
        site = (ROOT / "deploy" / "nginx.conf").read_text()
        site = site[: site.index("# Plain HTTP")]
        server = re.search(r" *server 127\.0\.0\.1:8000.*\n", site)[0]
        site = site.replace(server, "".join(server.replace("8000", str(p)) for p in self.ports))
        site = re.sub(r" *listen \[::\].*\n", "", site)
        listen = f"listen 127.0.0.1:{self.port}{' ssl' if self.tls else ''};"
        site = re.sub(r"listen 443.*;", listen, site)
        site = site.replace("/var/log/nginx", str(self.folder))
        if not self.tls:
            return re.sub(r" *ssl_.*\n", "", site)
        options = (
            "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 1 -subj /CN=x "
            "-addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem"
        )
        openssl = [find_program("openssl"), *options.split()]
        subprocess.run(openssl, cwd=self.folder, check=True, capture_output=True)
        return site.replace("/etc/letsencrypt/live/xmas.example.org", str(self.folder))

    def command(self):
        program = find_program("nginx")
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        folders = "".join(f"{kind}_temp_path {self.folder / kind};" for kind in kinds)
        (self.folder / "nginx.conf").write_text(
            "daemon off; master_process off; pid pid; events { worker_connections 4096; }\n"
            f"http {{ access_log off; {folders}\n{self._site()} }}"
        )
        return [program, "-p", str(self.folder), "-c", "nginx.conf", "-e", "stderr"]


class Tunnel(Nginx):
    """What cloudflared, ngrok and Tailscale Funnel are to the site: an https proxy on the same
    machine, under a name that the site was never told. Some tunnels are set to `rewrite_host`."""

    def __init__(self, port, rewrite_host=False):
        super().__init__(port, tls=True)
        self.rewrite_host = rewrite_host
        self.url = f"https://party.test:{self.port}"

    def _site(self):
        host = "proxy_set_header Host $http_host;"
        rewritten = f"proxy_set_header Host localhost:{self.ports[0]};"
        forwarded = host.replace("Host", "X-Forwarded-Host")
        return super()._site().replace(host, rewritten + forwarded if self.rewrite_host else host)


if __name__ == "__main__":
    with Postgres() as postgres:
        environment = {**os.environ, "XMAS_TEST_DATABASE_URL": postgres.url}
        sys.exit(subprocess.run(sys.argv[1:], env=environment).returncode)
