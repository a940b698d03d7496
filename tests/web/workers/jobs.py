"""Jobs for real workers, which a test holds and lets go by way of files."""

import os
import time
from functools import partial

_KEPT = []


def held_until(gate):
    gate.with_suffix(".begun").touch()
    while not gate.exists():
        time.sleep(0.01)
    return os.getpid()


def hold(gate):
    return partial(held_until, gate)


def begun(gate):
    return gate.with_suffix(".begun").exists()


def count_call(tally):
    with tally.open("a") as file:
        file.write("x")
    return len(tally.read_text())


def fail(error):
    raise error


def keep(megabytes):
    """As a game's cache does."""
    _KEPT.append(b"x" * (megabytes * 10**6))
    time.sleep(0.5)
    return len(_KEPT)
