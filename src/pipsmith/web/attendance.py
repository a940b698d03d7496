"""Who has a room's pages open, and whether its host is among them."""

import time

from pipsmith.tables.room import Room
from pipsmith.web.watcher import Watcher


class Attendance:
    def __init__(self, room: Room) -> None:
        self._room = room
        self.watchers: set[Watcher] = set()

    def add(self, watcher: Watcher) -> None:
        self.watchers.add(watcher)
        self.find_host()

    def discard(self, watcher: Watcher) -> None:
        self.watchers.discard(watcher)
        self.find_host()

    @property
    def online(self) -> frozenset[int]:
        """The members who have a page open, on the device that they play from."""
        devices = filter(self._room.plays_on, (each.visitor.id for each in tuple(self.watchers)))
        return frozenset(filter(None, map(self._room.member_on, devices)))

    def has_device(self, device: int) -> bool:
        return any(watcher.visitor.id == device for watcher in self.watchers)

    def at_table(self) -> set[int]:
        """The devices that have the table itself open, and not only a review."""
        return {watcher.visitor.id for watcher in self.watchers if not watcher.aside}

    def find_host(self) -> None:
        """Call it too when the role, or the host's seat, may have moved."""
        room = self._room
        if room.host in self.online:
            room.host_left_at = None
        elif room.host_left_at is None:
            room.host_left_at = time.monotonic()

    def heard_from(self, member: int) -> None:
        """A program has no page open, so its requests are what shows that it is there."""
        if member == self._room.host and self._room.host_left_at is not None:
            self._room.host_left_at = time.monotonic()
