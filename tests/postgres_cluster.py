"""A PostgreSQL server for tests and benchmarks: one of their own on loopback, or the one that a variable names."""

import os
import secrets
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

VARIABLE = "ONRECORD_TEST_POSTGRES"
MISSING = f"PostgreSQL is not installed (apt-get install postgresql), and {VARIABLE} names no server"


def programs():
    """The folder with initdb and pg_ctl. Debian keeps it off the PATH."""
    on_path = shutil.which("initdb")
    installed = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), key=lambda path: float(path.parts[-3]))
    return Path(on_path).parent if on_path else installed[-1].parent if installed else None


def execute(url, statement, parameters=None):
    import psycopg

    with psycopg.connect(url, autocommit=True) as connection:
        cursor = connection.execute(statement, parameters)
        return cursor.fetchall() if cursor.description else []


class Server:
    def __init__(self, url):
        self.url = url

    @contextmanager
    def database(self):
        """The URL of an empty database."""
        name = f"onrecord_test_{secrets.token_hex(6)}"
        execute(self.url, f"CREATE DATABASE {name}")
        parts = urlsplit(self.url)
        try:
            yield f"{parts.scheme}://{parts.netloc}/{name}{'?' if parts.query else ''}{parts.query}"
        finally:
            execute(self.url, f"DROP DATABASE {name} WITH (FORCE)")


class Cluster(Server):
    """A server in a temporary folder, which its user may stop and start."""

    def __init__(self, *, fsync=False):
        self.folder = Path(tempfile.mkdtemp(prefix="onrecord-postgres-"))
        self.password = f"secret-{secrets.token_hex(6)}"
        # PostgreSQL refuses to run as root.
        self._user = "nobody" if os.geteuid() == 0 else None
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            port = probe.getsockname()[1]
        super().__init__(f"postgresql://tester:{self.password}@127.0.0.1:{port}/postgres")
        (self.folder / "password").write_text(self.password)
        if self._user:
            shutil.chown(self.folder, self._user)
            shutil.chown(self.folder / "password", self._user)
        self._run("initdb", "-U", "tester", "--pwfile=password", "-A", "md5", "-E", "UTF8", "--no-locale", "--no-sync")
        with (self.folder / "data/postgresql.conf").open("a") as settings:
            settings.write(f"port = {port}\nlisten_addresses = '127.0.0.1'\nunix_socket_directories = ''\n")
            settings.write(f"fsync = {'on' if fsync else 'off'}\n")

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.stop()
        shutil.rmtree(self.folder)

    def start(self):
        self._run("pg_ctl", "start", "--wait", "--log=log")

    def stop(self):
        """As in a crash: no checkpoint, and no word to clients."""
        self._run("pg_ctl", "stop", "--wait", "--mode=immediate")

    def restart(self):
        self.stop()
        self.start()

    def _run(self, program, *arguments):
        command = [programs() / program, *arguments, "-D", self.folder / "data"]
        done = subprocess.run(command, cwd=self.folder, user=self._user, capture_output=True, text=True, timeout=120)
        if done.returncode:
            raise RuntimeError(f"{program} failed: {done.stdout}{done.stderr}")
