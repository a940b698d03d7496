"""Long loops that leave the interpreter free for other tables.

Threads share one interpreter, and a move needs it back after each of its many waits. So all long
loops take turns with it, a moment each, and together leave it free half of the time.
"""

import threading
import time
from collections.abc import Callable, Iterable
from typing import TypeVar

_SHORT_SECONDS = 0.005
"""A loop that ends within this never waits."""
_TURN_SECONDS = 0.0005

_turn, _next_in_line = threading.Lock(), threading.Lock()

_A = TypeVar("_A")
_B = TypeVar("_B")


def paced_map(act: Callable[[_A], _B], items: Iterable[_A]) -> list[_B]:
    results = map(act, items)
    # The terminal and the workers use their main thread, and have nobody to give way to.
    if threading.current_thread() is threading.main_thread():
        return list(results)
    done: list[_B] = []

    def finished_within(seconds: float) -> bool:
        deadline = time.perf_counter() + seconds
        for result in results:
            done.append(result)
            if time.perf_counter() > deadline:
                return False
        return True

    finished = finished_within(_SHORT_SECONDS)
    while not finished:
        # With one lock, the thread that has just had a turn would take the next as well.
        with _next_in_line:
            _turn.acquire()
        try:
            finished = finished_within(_TURN_SECONDS)
            time.sleep(_TURN_SECONDS)
        finally:
            _turn.release()
    return done
