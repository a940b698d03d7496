"""Has the coach go over the saved games that it has not yet seen."""

import time
from contextlib import suppress
from functools import partial

from rich.console import Console

from pipsmith.cli.reports.progress import progress_bar
from pipsmith.core.game import Game
from pipsmith.learning.saved_games import assess, unassessed
from pipsmith.store.database import Database
from pipsmith.store.schema import OWNER

WHILE_SECONDS = 15


class _OutOfTime(Exception):
    pass


def assess_all(database: Database, game: Game) -> None:
    if not (waiting := unassessed(database, OWNER, [game])):
        return
    with progress_bar() as tell:
        for done, each in enumerate(waiting):
            tell(done, len(waiting))
            assess(database, each.key)


def assess_for_a_while(database: Database, game: Game) -> int:
    """The latest first. It says how many are left."""
    if not (waiting := unassessed(database, OWNER, [game])):
        return 0
    deadline, left = time.monotonic() + WHILE_SECONDS, len(waiting)

    def mind_the_time(moves: int, done: int) -> None:
        # Half a review cannot be kept, so one that is past half way is finished.
        if time.monotonic() >= deadline and 2 * done < moves:
            raise _OutOfTime

    words = f"Going over your latest games, for about {WHILE_SECONDS} seconds at most."
    with suppress(_OutOfTime), Console(stderr=True).status(words, spinner="line"):
        for each in waiting:
            assess(database, each.key, partial(mind_the_time, each.key.number))
            left -= 1
            if time.monotonic() >= deadline:
                break
    return left
