"""A long run's progress and time left, on standard error."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn, TimeRemainingColumn

LINE_SECONDS = 10
"""Between lines, where standard error is a log."""


@contextmanager
def progress_bar() -> Iterator[Callable[[int, int], object]]:
    console = Console(stderr=True, markup=False, emoji=False, highlight=False)
    if not console.is_interactive:
        yield _lines()
        return
    # Room for the ^C that the terminal echoes, or the line would wrap and not be wiped.
    console.width -= 3
    columns = (
        TextColumn("{task.description}"),
        BarColumn(),
        TimeRemainingColumn(),
        TextColumn("{task.fields[left]}Ctrl-C stops."),
    )
    with Progress(*columns, console=console, transient=True, refresh_per_second=4) as bar:
        task = bar.add_task("Getting ready", total=None, left="")
        yield lambda done, total: bar.update(
            task,
            completed=done,
            total=total,
            description=f"{done:,} of {total:,} games",
            left="left. ",
        )


def _lines() -> Callable[[int, int], None]:
    began = last = time.monotonic()

    def tell(done: int, total: int) -> None:
        nonlocal began, last
        now = time.monotonic()
        if done == 1:
            # The first game may have waited for a kernel to compile.
            began = last = now
        if now - last >= LINE_SECONDS and done < total:
            left = timedelta(seconds=min(round((now - began) * (total - done) / done), 10**10))
            print(f"{done:,} of {total:,} games, {left} left", file=sys.stderr)
            last = now

    return tell
