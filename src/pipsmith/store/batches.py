"""Commits several threads' writes together, since waiting for the disk is most of a commit."""

import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AbstractContextManager
from typing import Any, NamedTuple, TypeVar

from sqlalchemy import Connection

from pipsmith.store.errors import StoreError

_GATHER_SECONDS = 0.02

Write = Callable[[Connection], object]

_T = TypeVar("_T")


class _Waiting(NamedTuple):
    room: int
    write: Write
    outcome: Future[Any]


class Batches:
    def __init__(self, transaction: Callable[[], AbstractContextManager[Connection]]) -> None:
        self._transaction = transaction
        self._waiting: deque[_Waiting] = deque()
        self._gather_until = 0.0
        self._writer = ThreadPoolExecutor(1, "writer")

    @property
    def waiting(self) -> int:
        return len(self._waiting)

    def commit(self, room: int, write: Callable[[Connection], _T]) -> _T:
        """Returns once the write is committed, or raises with nothing of it kept."""
        outcome: Future[_T] = Future()
        self._waiting.append(_Waiting(room, write, outcome))
        self._writer.submit(self._flush)
        return outcome.result()

    def close(self) -> None:
        self._writer.shutdown()

    def _flush(self) -> None:
        if not self._waiting:
            return
        time.sleep(max(0, self._gather_until - time.monotonic()))
        batch = [self._waiting.popleft() for _ in range(len(self._waiting))]
        # Two processes that locked the same rooms in another order would wait for each other.
        self._run(sorted(batch, key=lambda each: each.room))
        # A commit costs more than the writes in it, so a busy server lets a few gather.
        self._gather_until = time.monotonic() + (_GATHER_SECONDS if len(batch) > 1 else 0)

    def _run(self, batch: list[_Waiting]) -> None:
        try:
            with self._transaction() as connection:
                results = [each.write(connection) for each in batch]
        except Exception as error:
            # An error of the database fails every write. Any other is found by trying each alone.
            for each in batch:
                if len(batch) == 1 or isinstance(error, StoreError):
                    each.outcome.set_exception(error)
                else:
                    self._run([each])
        else:
            for each, result in zip(batch, results, strict=True):
                each.outcome.set_result(result)
