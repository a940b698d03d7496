"""`pipsmith serve` as processes of its own, and what a test can see of them from outside."""

import os
import re
import subprocess
import sys
import tempfile
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import httpx
import psutil
from prometheus_client.parser import text_string_to_metric_families

from tests.web.served import DIRECT, Client, match_path

SERVE = [sys.executable, "-m", "pipsmith", "serve"]
PATIENCE = 120


class Running:
    def __init__(self, process, log):
        self.process, self._log, self._clients = process, log, []
        self.printed = []
        for line in process.stdout:
            self.printed.append(line)
            if line.startswith("To enter"):
                break
        assert self.printed, self.log
        self.url, *metrics = re.findall(r"http://\S+", "".join(self.printed))
        self.port = int(self.url.rpartition(":")[2])
        self.metrics_url = metrics[0] if metrics else None

    @property
    def log(self):
        return self._log.read_text()

    def workers(self):
        found = set()
        for child in psutil.Process(self.process.pid).children():
            with suppress(psutil.Error):
                if "spawn_main" in " ".join(child.cmdline()):
                    found.add(child)
        return found

    def client(self, token=None):
        token = token or httpx.post(f"{self.url}/api/visitors", **DIRECT).json()["token"]
        self._clients.append(Client(self.url, token))
        return self._clients[-1]

    def metrics(self):
        return httpx.get(self.metrics_url, timeout=PATIENCE, **DIRECT).text

    def figure(self, name, **labels):
        """The sum of the samples that have these labels."""
        families = text_string_to_metric_families(self.metrics())
        return sum(
            sample.value
            for family in families
            for sample in family.samples
            if sample.name == f"pipsmith_{name}" and labels.items() <= sample.labels.items()
        )

    def stop(self):
        """Every process shares its output, which so ends only when they all have."""
        self.process.terminate()
        return self.process.communicate(timeout=PATIENCE)[0]

    def close(self):
        for client in self._clients:
            client.http.close()
        if not self.process.stdout.closed:
            self.stop()


@contextmanager
def running(*arguments, port=0):
    with tempfile.TemporaryDirectory() as folder, (Path(folder) / "log").open("w") as log:
        command = [*SERVE, "--port", str(port), *arguments]
        # A server that is killed leaves its temporary files behind.
        how = {"stdout": subprocess.PIPE, "stderr": log, "env": os.environ | {"TMPDIR": folder}}
        with subprocess.Popen(command, text=True, **how) as process:
            try:
                with closing(Running(process, Path(log.name))) as server:
                    yield server
            finally:
                process.kill()


def play_until(client, enough):
    """Any move that is refused or unanswered is an error. Gives how many were made."""
    made, match = 0, {"status": "over"}
    while not enough.wait(0.05):
        if match["status"] != "live":
            room = client.room("lockin", seats=[{"name": "Ada"}], seed=7)
            match = room["match"]
        moves = match["moves"][-1:]
        match = client.post(f"{match_path(room)}/moves", moves=moves, after=match["number"])
        made += 1
    return made


def refusal(*arguments):
    """What a server says that does not start, which must be one line."""
    done = subprocess.run([*SERVE, *arguments], capture_output=True, text=True, timeout=PATIENCE)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1), done.stderr
    return done.stderr
