"""A test server in a process of its own, which can be frozen or killed."""

import signal
import subprocess
import sys
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from pipsmith.web import turn_runner
from pipsmith.web.limits import Rate, Rates
from tests.web.served import Visited, serving

UNLIMITED = Rates(**dict.fromkeys(Rates._fields, Rate(1_000_000, 60)))


class ServedApart(Visited):
    """It has the test's database and data folder."""

    def __init__(self):
        super().__init__()
        self.process = subprocess.Popen(
            [sys.executable, "-m", __name__],
            cwd=Path(__file__).parents[2],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )

    def wait_until_ready(self):
        self.url = self.process.stdout.readline().strip()
        assert self.url

    def restart(self):
        """Within the process, as its imports take longer than all the rest."""
        print(file=self.process.stdin, flush=True)
        self.wait_until_ready()

    @contextmanager
    def frozen(self):
        self.process.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self.process.send_signal(signal.SIGCONT)

    def stop(self):
        self.process.communicate()


@contextmanager
def two_processes():
    with ExitStack() as stack:
        both = [stack.enter_context(closing(ServedApart())) for _ in range(2)]
        for each in both:
            each.wait_until_ready()
        yield both


if __name__ == "__main__":
    turn_runner.TAKE_OVER_SECONDS = 0.5
    with serving(UNLIMITED) as served:
        print(served.url, flush=True)
        for _ in sys.stdin:
            served.restart()
            print(served.url, flush=True)
