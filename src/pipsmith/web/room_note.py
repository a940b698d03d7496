"""What one process knows of a room that the database does not. It notes this for the others."""

import time
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from pydantic import BaseModel, ValidationError

from pipsmith.core.state import Json
from pipsmith.web.visitors import Speed

TOPIC = "room"
BOT = 0
"""In place of a device, for a wait that is everyone's."""

Position = tuple[int, int]
"""A match, and the number of its latest entry."""


class Page(NamedTuple):
    device: int
    aside: bool
    speed: Speed


class RoomNote(BaseModel, frozen=True):
    """Times are by the wall clock, which machines share."""

    pages: tuple[Page, ...] = ()
    host_left: tuple[int, int] | None = None
    """The host, and when they were last heard from, while they have no page open."""
    timer: tuple[tuple[int, int, int | None], float] | None = None
    """A timed turn's position and deadline."""
    hints: dict[int, Position] = {}
    """Where each device has asked for one."""
    waits: dict[int, str] = {}
    """What to tell each device that is kept waiting."""
    fault: tuple[int, str] | None = None
    """A match, and the latest fault of an own bot in it."""

    def written(self) -> Json | None:
        return self.model_dump(mode="json", exclude_defaults=True) or None


def topic_of(room: int) -> str:
    return f"{TOPIC} {room}"


def read_notes(written: Iterable[Json]) -> tuple[RoomNote, ...]:
    notes = []
    for each in written:
        with suppress(ValidationError):  # During an upgrade, another release may have written it.
            notes.append(RoomNote.model_validate(each))
    return tuple(notes)


def by_wall_clock(monotonic: float) -> float:
    return round(monotonic + time.time() - time.monotonic(), 1)


def by_own_clock(wall: float) -> float:
    return wall + time.monotonic() - time.time()
