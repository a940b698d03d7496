"""What everyone has spent of each rate limit, whichever process they asked."""

import time
from typing import NamedTuple

from sqlalchemy import Connection, case

from pipsmith.store.dialects import insert
from pipsmith.store.scratch import Scratch, counts


class Count(NamedTuple):
    spent: int
    until: float


def add(scratch: Scratch, name: str, more: Count) -> Count:
    """The whole count. `more.until` matters only if it begins one, as the last has ended."""
    with scratch.backend.transaction("statement") as connection:
        return _add(connection, name, more)


def lock(connection: Connection, name: str) -> None:
    """Others who lock this name wait until the transaction ends. The row is there for no more."""
    _add(connection, name, Count(0, time.time()))


def _add(connection: Connection, name: str, more: Count) -> Count:
    ended = counts.c.until <= time.time()
    whole = {
        "spent": case((ended, 0), else_=counts.c.spent) + more.spent,
        "until": case((ended, more.until), else_=counts.c.until),
    }
    made = insert(connection, counts).values(name=name, **more._asdict())
    change = made.on_conflict_do_update(index_elements=["name"], set_=whole)
    return Count._make(connection.execute(change.returning(counts.c.spent, counts.c.until)).one())
