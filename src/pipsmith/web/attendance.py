"""Who has a room's pages open, on any process, and whether its host is among them."""

import time
from collections.abc import Sequence

from pipsmith.tables.room import Room
from pipsmith.web.room_note import Page, RoomNote, by_own_clock, by_wall_clock
from pipsmith.web.watcher import Watcher

_HEARD_SECONDS = 5.0
"""A host's requests are noted no more often, since the other processes are told of each."""


class Attendance:
    def __init__(self, room: Room) -> None:
        self._room = room
        self.watchers: set[Watcher] = set()
        """The pages that this process serves."""
        self._elsewhere: tuple[Page, ...] = ()

    def add(self, watcher: Watcher) -> None:
        self.watchers.add(watcher)
        self.find_host()

    def discard(self, watcher: Watcher) -> None:
        self.watchers.discard(watcher)
        self.find_host()

    def here(self) -> tuple[Page, ...]:
        pages = (Page(w.visitor.id, w.aside, w.visitor.preferences.speed) for w in {*self.watchers})
        return tuple(sorted(pages))

    @property
    def pages(self) -> tuple[Page, ...]:
        return self.here() + self._elsewhere

    @property
    def online(self) -> frozenset[int]:
        """The members who have a page open, on the device that they play from."""
        devices = filter(self._room.plays_on, (page.device for page in self.pages))
        return frozenset(filter(None, map(self._room.member_on, devices)))

    def has_device(self, device: int) -> bool:
        """On this process."""
        return any(watcher.visitor.id == device for watcher in self.watchers)

    def at_table(self) -> set[int]:
        """The devices that have the table itself open, and not only a review."""
        return {page.device for page in self.pages if not page.aside}

    def find_host(self) -> None:
        """Call it too when the role, or the host's seat, may have moved."""
        room = self._room
        if room.host in self.online:
            room.host_left_at = None
        elif room.host_left_at is None:
            room.host_left_at = time.monotonic()

    def heard_from(self, member: int) -> bool:
        """A program has no page open, so its requests are what shows that it is there.

        Says whether that was news.
        """
        room, now = self._room, time.monotonic()
        if member != room.host or room.host_left_at is None:
            return False
        if news := room.host_away or now - room.host_left_at > _HEARD_SECONDS:
            room.host_left_at = now
        return news

    def host_left(self) -> tuple[int, int] | None:
        room, left_at = self._room, self._room.host_left_at
        return (room.host, int(by_wall_clock(left_at))) if room.shared and left_at else None

    def take_in(self, notes: Sequence[RoomNote], *, first: bool) -> None:
        """At `first`, this process has no knowledge of its own to set against the others'."""
        room = self._room
        self._elsewhere = tuple(page for note in notes for page in note.pages)
        self.find_host()
        told = [n.host_left[1] for n in notes if n.host_left and n.host_left[0] == room.host]
        if told and room.host_left_at is not None:
            latest = by_own_clock(max(told))
            room.host_left_at = latest if first else max(latest, room.host_left_at)
