"""Visitors' latest trials, where any process can show one, stop it or go on with it."""

import secrets
import time
from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, select

from pipsmith.core.state import Json
from pipsmith.store.counts import lock
from pipsmith.store.scratch import Scratch, delete_unlocked, trials

KEPT_EACH, KEPT_IN_ALL = 8, 500
KEPT_SECONDS = 24 * 3600
"""Since it was last watched."""


class KeptTrial(NamedTuple):
    seed: str
    question: Json
    run: str | None
    """While it is running. Each start has another, so that work for an earlier one is refused."""
    stage: bytes | None = None
    """How far this run has got."""
    finished: bytes | None = None
    failure: Json | None = None


_COLUMNS = [trials.c[name] for name in KeptTrial._fields]
_LATEST_FIRST = trials.c.started_at.desc()
_STOPPED = {"run": None, "stage": None}


class KeptTrials:
    """One visitor's. Of these, `most` may run at once, and another stops the oldest."""

    def __init__(self, scratch: Scratch, visitor: int, most: int) -> None:
        self._backend, self._visitor, self._most = scratch.backend, visitor, most
        self._own = trials.c.visitor == visitor

    def all(self) -> list[KeptTrial]:
        """Those that are running or have a verdict, the latest first."""
        with self._backend.transaction("statement") as connection:
            return self._all(connection)

    def start(self, question: Json) -> KeptTrial:
        """A new one, unless this question has one."""
        with self._backend.transaction("writing") as connection:
            earlier = self._locked(connection)
            if same := [each for each in earlier if each.question == question]:
                return same[0]
            self._make_room(connection, earlier)
            kept = trials.c.seed.in_([each.seed for each in earlier[: KEPT_EACH - 1]])
            connection.execute(trials.delete().where(self._own, ~kept))
            oldest = select(trials.c.started_at).order_by(_LATEST_FIRST).offset(KEPT_IN_ALL - 1)
            last = oldest.limit(1).correlate(None).scalar_subquery()
            delete_unlocked(connection, trials, trials.c.started_at <= last)
            new = KeptTrial(secrets.token_hex(6), question, secrets.token_hex(4))
            row = new._asdict() | _watched() | {"visitor": self._visitor, "started_at": time.time()}
            connection.execute(trials.insert(), row)
            return new

    def run_again(self, seed: str) -> None:
        with self._backend.transaction("writing") as connection:
            earlier = self._locked(connection)
            if any(each.seed == seed and not each.run for each in earlier):
                self._make_room(connection, earlier)
                again = {"run": secrets.token_hex(4), "failure": None} | _watched()
                connection.execute(trials.update().where(trials.c.seed == seed), again)

    def watch(self, seed: str) -> KeptTrial | None:
        rows = self._change(seed, _watched(), _COLUMNS)
        return KeptTrial._make(rows[0]) if rows else None

    def stop(self, seed: str) -> bool:
        """False if there is no such trial."""
        return bool(self._change(seed, _STOPPED, [trials.c.seed]))

    def advance(self, trial: KeptTrial, stage: bytes) -> float | None:
        """When it was last watched, or None if this run has been stopped."""
        same = trials.c.run == trial.run
        rows = self._change(trial.seed, {"stage": stage}, [trials.c.watched_at], same)
        return rows[0].watched_at if rows else None

    def end(self, trial: KeptTrial, **outcome: bytes | Json) -> None:
        """With what it `finished` as, with its `failure`, or with neither."""
        self._change(trial.seed, _STOPPED | outcome, [trials.c.seed], trials.c.run == trial.run)

    def forget(self) -> None:
        with self._backend.transaction("writing") as connection:
            self._locked(connection)
            connection.execute(trials.delete().where(self._own))

    def _all(self, connection: Connection) -> list[KeptTrial]:
        worth_showing = trials.c.run.is_not(None) | trials.c.finished.is_not(None)
        query = select(*_COLUMNS).where(self._own, worth_showing).order_by(_LATEST_FIRST)
        return list(map(KeptTrial._make, connection.execute(query)))

    def _locked(self, connection: Connection) -> list[KeptTrial]:
        lock(connection, f"trials {self._visitor}")
        return self._all(connection)

    def _make_room(self, connection: Connection, earlier: list[KeptTrial]) -> None:
        if older := [each.seed for each in earlier if each.run][self._most - 1 :]:
            connection.execute(trials.update().where(trials.c.seed.in_(older)), _STOPPED)

    def _change(
        self, seed: str, new: Json, wanted: Sequence[Any], *also: ColumnElement[bool]
    ) -> Sequence[Any]:
        if not (seed.isascii() and seed.isalnum()):  # PostgreSQL takes no NUL, even to compare.
            return []
        change = trials.update().where(self._own, trials.c.seed == seed, *also).values(new)
        with self._backend.transaction("statement") as connection:
            return connection.execute(change.returning(*wanted)).all()


def _watched() -> Json:
    now = time.time()
    return {"watched_at": now, "until": now + KEPT_SECONDS}
