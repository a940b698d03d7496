"""Lets whoever is waiting for a kernel to compile hear of it, without loading the compiler."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

_watchers: list[Callable[[], object]] = []


@contextmanager
def watching(watcher: Callable[[], object]) -> Iterator[None]:
    """Call this again and again while a kernel compiles, in place of any earlier watcher.

    It may raise KeyboardInterrupt to stop the compiler.
    """
    _watchers.append(watcher)
    try:
        yield
    finally:
        _watchers.remove(watcher)


def tell_watcher() -> None:
    for watcher in _watchers[-1:]:
        watcher()
