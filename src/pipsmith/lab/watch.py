"""A limit on the time that a user's bot takes over one move.

Signals reach only a main thread, which Dask's tasks are not on, and nothing else wakes a sleep. So
the games are played on a thread of their own, and the caller watches it and can walk away.
"""

import ctypes
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextvars import copy_context
from traceback import walk_stack
from typing import TypeVar

from pipsmith.core.errors import BadOption
from pipsmith.core.text import quoted

LONGEST_LIMIT = 86_400
_LOOKS, _LONGEST_GAP = 5, 0.2
_LOADING = {"_find_and_load", "_compile_for_args"}
"""The functions in which Python imports a module, and Numba compiles a kernel."""

_T = TypeVar("_T")

Blame = Callable[[str], Exception]
"""Makes the error that names a bot and its game, from what it did."""


def read_limit(seconds: object) -> float | None:
    if seconds is None:
        return None
    if not isinstance(seconds, int | float) or not 0 < seconds <= LONGEST_LIMIT:
        raise BadOption(
            f"The limit for a move must be seconds, above 0 and up to {LONGEST_LIMIT:,}, "
            f"not {quoted(seconds)}."
        )
    return float(seconds)


class Watch:
    """For one `run`. A timed bot's every move lies between `begin` and `end`."""

    def __init__(self, seconds: float | None = None) -> None:
        self._seconds = seconds
        self._move: list[Blame] | None = None
        self._given_up = False

    def begin(self, blame: Blame) -> None:
        # A new list each time, by which the watcher tells one move from the next.
        self._move = [blame]

    def end(self) -> None:
        self._move = None
        if self._given_up:
            raise SystemExit

    def run(self, play: Callable[[], _T]) -> _T:
        if self._seconds is None:
            return play()
        played: Future[_T] = Future()
        thread = threading.Thread(target=copy_context().run, args=(_fill, played, play))
        thread.daemon = True
        try:
            thread.start()
            self._wait(played, thread, self._seconds)
        finally:
            if not played.done():
                self._give_up(thread)
        return played.result()

    def _wait(self, played: Future[_T], thread: threading.Thread, seconds: float) -> None:
        """It counts its own looks, so that a machine that was suspended blames nobody."""
        gap, last, waited = min(seconds / _LOOKS, _LONGEST_GAP), None, 0.0
        while not self._is_done(played, gap):
            move = self._move
            if move is None or move is not last:
                last, waited = move, 0.0
            elif not _is_loading(thread) and (waited := waited + gap) >= seconds:
                unit = "second" if seconds == 1 else "seconds"
                raise move[0](f"took more than {seconds:g} {unit} over a move.")

    def _is_done(self, played: Future[_T], gap: float) -> bool:
        return bool(wait([played], gap).done)

    def _give_up(self, thread: threading.Thread) -> None:
        """This ends a busy loop at once, and a sleep when it wakes."""
        self._given_up = True
        if thread.ident is not None and thread.is_alive():
            ctypes.pythonapi.PyThreadState_SetAsyncExc(
                ctypes.c_ulong(thread.ident), ctypes.py_object(SystemExit)
            )


def _fill(future: Future[_T], play: Callable[[], _T]) -> None:
    try:
        future.set_result(play())
    except BaseException as error:
        if not future.done():
            future.set_exception(error)


def _is_loading(thread: threading.Thread) -> bool:
    top = sys._current_frames().get(thread.ident or 0)
    return top is not None and any(frame.f_code.co_name in _LOADING for frame, _ in walk_stack(top))
