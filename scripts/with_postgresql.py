"""Runs a command beside a PostgreSQL of its own, which is on loopback and is deleted afterwards.

    python scripts/with_postgresql.py make test

The command finds it by PIPSMITH_TEST_POSTGRESQL. Benchmarks use `Cluster`, which they can restart.
"""

import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

VARIABLE = "PIPSMITH_TEST_POSTGRESQL"
NOT_INSTALLED = "PostgreSQL is not installed. On Debian, run: apt-get install postgresql"


def programs() -> Path | None:
    """Debian keeps the server's programs off the PATH."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    found = shutil.which("initdb") or (debian[-1] if debian else None)
    return Path(found).resolve().parent if found else None


class Cluster:
    def __init__(self, folder: Path, *, durable: bool) -> None:
        self._programs = programs() or sys.exit(NOT_INSTALLED)
        self._folder, self._data = folder, folder / "data"
        # PostgreSQL refuses to run as root.
        self._user = "postgres" if os.geteuid() == 0 else None
        password = secrets.token_hex(16)
        (folder / "password").write_text(password)
        if self._user:
            shutil.chown(folder, self._user)
        options = ["--auth=scram-sha-256", "--pwfile=password", "--encoding=UTF8", "--no-locale"]
        self._run("initdb", "--username=pipsmith", "--no-sync", *options)
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        with (self._data / "postgresql.conf").open("a") as settings:
            settings.write(f"listen_addresses = '127.0.0.1'\nport = {port}\n")
            settings.write(f"unix_socket_directories = ''\nfsync = {durable}\n")
        self.url = f"postgresql://pipsmith:{password}@127.0.0.1:{port}/postgres"

    @property
    def process_id(self) -> int:
        return int((self._data / "postmaster.pid").read_text().split()[0])

    def start(self) -> None:
        self._run("pg_ctl", "start", "--log=log")

    def stop(self, mode: str = "fast") -> None:
        """`immediate` is as a crash."""
        self._run("pg_ctl", "stop", f"--mode={mode}")

    def _run(self, program: str, *arguments: str) -> None:
        command = [self._programs / program, f"--pgdata={self._data}", *arguments]
        subprocess.run(
            command, check=True, cwd=self._folder, user=self._user, stdout=subprocess.DEVNULL
        )


@contextmanager
def cluster(*, durable: bool = True) -> Iterator[Cluster]:
    """One that is not `durable` never waits for the disk."""
    with tempfile.TemporaryDirectory(prefix="postgresql-") as folder:
        made = Cluster(Path(folder), durable=durable)
        made.start()
        try:
            yield made
        finally:
            made.stop("immediate")


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    with cluster(durable=False) as running:
        sys.exit(subprocess.call(sys.argv[1:], env=os.environ | {VARIABLE: running.url}))
