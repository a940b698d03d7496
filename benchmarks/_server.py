"""A real `pipsmith serve` on loopback, and a plain client for it."""

import json
import os
import secrets
import subprocess
import sys
from http.client import HTTPConnection
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1]))

from scripts.with_postgresql import NOT_INSTALLED, cluster, programs

__all__ = ["NOT_INSTALLED", "SECRET", "Client", "Server", "cluster", "programs"]

SECRET = secrets.token_hex(32)
"""The owner's token, on every server that has a PostgreSQL."""


class Server:
    """Those with one PostgreSQL `url` are processes of one server. Give each its own `home`."""

    def __init__(self, home, url=None):
        self.home, self.port = home, 0
        self._settings = {
            "PIPSMITH_HOME": str(home),
            # Never the database that the shell names, which may be in real use.
            "PIPSMITH_DATABASE_URL": url or "",
            "PIPSMITH_SECRET": SECRET if url else "",
        }
        self.start()

    def start(self):
        """Again after `close`, on the same port."""
        self.process = subprocess.Popen(
            [sys.executable, "-m", "pipsmith", "serve", "--port", str(self.port)],
            env=os.environ | self._settings,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        )
        if not (ready := self.process.stdout.readline()):
            self.close()
            raise RuntimeError(f"The server did not start. Its status: {self.process.returncode}")
        self.url = ready.split()[-1]
        self.port = int(self.url.rpartition(":")[2])

    def close(self):
        """With SIGKILL, where there is one."""
        self.process.kill()
        self.process.communicate()


class Client:
    def __init__(self, port, same_as=None):
        """A new visitor, or one more connection for another client's."""
        self._connection = HTTPConnection("127.0.0.1", port, timeout=600)
        self.headers = same_as.headers if same_as else {"Content-Type": "application/json"}
        if not same_as:
            self.headers["Authorization"] = "Bearer " + self.ask("/api/visitors", {})[1]["token"]

    def ask(self, path, body=None):
        """The status and the answer of a GET or, with a body, a POST."""
        method, data = ("GET", None) if body is None else ("POST", json.dumps(body).encode())
        try:
            self._connection.request(method, path, data, self.headers)
            answer = self._connection.getresponse()
            is_json = answer.headers.get_content_type() == "application/json"
            return answer.status, json.load(answer) if is_json else answer.read()
        except Exception:
            self.close()
            raise

    def close(self):
        self._connection.close()
