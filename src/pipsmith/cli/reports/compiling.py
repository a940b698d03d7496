"""Word that a kernel is compiling, on standard error."""

import sys
from contextlib import AbstractContextManager, suppress
from functools import cache

from pipsmith.core.compiling import watching

COMPILING = "Compiling for first use, which can take half a minute. Ctrl-C stops."


def compile_notice() -> AbstractContextManager[None]:
    """Says so once, if any kernel has to be compiled. A progress bar moves below the line."""
    return watching(cache(_say_compiling))


def _say_compiling() -> None:
    """Only to a person: what a script reads must not depend on the state of a cache."""
    # An error here would surface as the compiler's own.
    with suppress(OSError):
        if sys.stderr and sys.stderr.isatty():
            print(COMPILING, file=sys.stderr, flush=True)
