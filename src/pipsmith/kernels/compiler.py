"""The decorator of every kernel: cached on disk, and safe to interrupt while it compiles."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, TypeVar, cast

from numba import njit
from numba.core import event
from numba.core.compiler_lock import global_compiler_lock

from pipsmith.core.compiling import tell_watcher
from pipsmith.kernels.cache import KernelCache

_Function = TypeVar("_Function", bound=Callable[..., object])


def compiled(function: _Function, **options: Any) -> _Function:
    """Compile at the first call, with any of Numba's options, and run without the GIL."""
    kernel: Any = njit(nogil=True, **options)(function)
    # NUMBA_DISABLE_JIT leaves it a plain function.
    if kernel is not function:
        kernel._cache = KernelCache(function)
        kernel.compile = partial(_compile, kernel.compile)
    return cast(_Function, kernel)


def _compile(numba_compile: Callable[[Any], Any], signature: Any) -> Any:
    # With the lock held, the only passes reported are this thread's.
    with (
        global_compiler_lock,
        _interrupts_held() as raise_if_interrupted,
        event.install_listener("numba:run_pass", _BeforeEachPass(raise_if_interrupted)),
    ):
        return numba_compile(signature)


class _BeforeEachPass(event.Listener):
    def __init__(self, raise_if_interrupted: Callable[[], None]) -> None:
        self._raise_if_interrupted = raise_if_interrupted

    def on_start(self, event: object) -> None:
        self._raise_if_interrupted()
        tell_watcher()

    def on_end(self, event: object) -> None:
        pass


@contextmanager
def _interrupts_held() -> Iterator[Callable[[], None]]:
    """Put off a KeyboardInterrupt until it is asked for, or the end.

    One raised in LLVM's callbacks into Python is lost, and leaves the compiler broken.
    """
    received: list[int] = []

    def raise_if_interrupted() -> None:
        if received:
            raise KeyboardInterrupt

    held = [
        number
        for number in (signal.SIGINT, signal.SIGTERM)
        if threading.current_thread() is threading.main_thread()
        and signal.getsignal(number) is signal.default_int_handler
    ]
    try:
        for number in held:
            signal.signal(number, lambda number, frame: received.append(number))
        yield raise_if_interrupted
    finally:
        for number in held:
            signal.signal(number, signal.default_int_handler)
    raise_if_interrupted()
