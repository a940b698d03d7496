"""A room: its people, and what each of them may do at its tables."""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial
from typing import Any, TypeVar

from pipsmith.core.errors import BadOption, IllegalMove, PipsmithError
from pipsmith.core.game import Setup
from pipsmith.core.house_rules import Change, house_rules
from pipsmith.core.names import name_key, read_name, reads_as_you
from pipsmith.core.registry import find
from pipsmith.core.state import CHANCE, Actor, Json
from pipsmith.core.text import quoted
from pipsmith.store.batches import Write
from pipsmith.store.database import Database
from pipsmith.store.deleting import delete_room
from pipsmith.store.errors import Conflict, NotFound, StoreError
from pipsmith.store.matches import Matches, NoSuchMatch, Seat
from pipsmith.store.people import People
from pipsmith.store.profiles import Profiles
from pipsmith.store.rooms import NoSuchRoom, Rooms, RoomSettings, SavedRoom, amending, new_invite
from pipsmith.store.versions import RoomVersion
from pipsmith.tables import holders, seating
from pipsmith.tables.saved_match import DamagedMatch
from pipsmith.tables.table import Table

MEMBERS = 50
HOST_AWAY_SECONDS = 60.0
_TABLES_KEPT = 64
_TRIES = 50
"""Each lost try is a change that another process has made, so the room is never stuck."""

_T = TypeVar("_T")


class Forbidden(PipsmithError):
    """Something that is another person's to do."""


class Room(ABC):
    """Its people are members, whatever device they come on.

    Like a table, a room saves each change, whole or not at all, before it shows it. It is a copy
    of one version in the database, and a change is refused once that version has passed.
    """

    def __init__(self, database: Database, room: int, saved: SavedRoom, version: int = 0) -> None:
        self.database = database
        self.id = room
        self.settings, self.people = saved
        self.version = RoomVersion(database, room, version)
        self.deleted = False
        self.game = find(self.settings.game)
        self.host_left_at: float | None = time.monotonic()
        """When the host was last heard from, or None while they have a page open."""
        self._rooms = Rooms(database)
        self._tables: dict[int, Table] = {}

    @abstractmethod
    def shown_to(self, member: int) -> Table | None:
        """The table that a member's page shows."""

    @abstractmethod
    def move_to_device(self, giver: int, device: int, seat: str | None) -> None:
        """Move a member, or one of their seats, to another device."""

    @property
    def seats(self) -> holders.Seats:
        """A room of rolls has none."""
        return ()

    def _setup(self) -> Setup:
        """One that has the room's house."""
        return self.game.set_up({})

    @cached_property
    def house(self) -> Json:
        """The changes to the game's house. They hold for every match that the room begins."""
        return self._setup().house_changes

    @cached_property
    def house_rules(self) -> tuple[Change, ...]:
        return house_rules(self._setup())

    @property
    def _matches(self) -> Matches:
        return Matches(self.database, self.host, self.version)

    def _save(
        self, settings: RoomSettings, people: People, seats: Sequence[Seat] | None = None
    ) -> None:
        old, new = SavedRoom(self.settings, self.people), SavedRoom(settings, people)
        if new != old:
            self.version.save(amending(self.id, old, new))
            self.settings, self.people = new

    def _amend(self, **changes: Any) -> None:
        self._save(replace(self.settings, **changes), self.people)

    # Other processes

    def up_to_date(self, act: Callable[[], _T]) -> _T:
        """Act, and act again if the refusal came only of this copy being behind.

        An act that has saved something is never repeated, nor one that may have.
        """
        saves = self.version.saves
        for _ in range(_TRIES):
            try:
                return self._unless_deleted(act)
            except StoreError:
                raise
            except PipsmithError:
                if self.version.saves != saves or not self.refresh():
                    raise
        return self._unless_deleted(act)

    def _unless_deleted(self, act: Callable[[], _T]) -> _T:
        if self.deleted:
            raise NoSuchRoom
        return act()

    def refresh(self) -> bool:
        """Catch up with the terminal and other processes, and say whether they were ahead."""
        if self.deleted:
            return False
        table, seen = self._moving_table(), self.version.seen or 0
        news = self._matches.news(self.id, *((table.id, table.number) if table else ()))
        if news and news.version == seen:
            return False
        if news and table and news.amended <= seen < news.version:
            table.follow(news.entries)
            self.version.seen = news.version
        else:
            self._read_again()
        return True

    def _moving_table(self) -> Table | None:
        """The only match that can be played on, if there is such a one in memory."""
        return None

    def _read_again(self) -> None:
        try:
            saved, version = self._rooms.read_with_version(self.id)
        except NoSuchRoom:
            self.deleted, self.people = True, People()
            return
        marks = self._matches.marks(list(self._tables))
        for match, table in list(self._tables.items()):
            try:
                table.catch_up_to(marks.get(match))
            except (NoSuchMatch, DamagedMatch):
                del self._tables[match]
        if saved.settings.host != self.host:
            self.host_left_at = time.monotonic()
        self.settings, self.people = saved
        for name in list(vars(self)):
            if isinstance(getattr(type(self), name, None), cached_property):
                del vars(self)[name]
        self.version.seen = version

    # People

    @property
    def host(self) -> int:
        return self.settings.host

    @property
    def members(self) -> Mapping[int, str]:
        return self.people.names

    @property
    def shared(self) -> bool:
        return len(self.members) > 1

    def member_on(self, device: int) -> int | None:
        """Who a device is, if they are in the room."""
        member = self.people.devices.get(device)
        return member if member in self.members else None

    def plays_on(self, device: int) -> bool:
        """A device that its member has moved from shows the table, and makes no move."""
        return device in self.people.playing.values()

    def _takes_part(self, device: int) -> bool:
        """Everyone in a room of rolls does. A device that only watches others' seats does not."""
        if (member := self.member_on(device)) is None:
            return False
        return not self.seats or member == self.host or bool(self.seats_of(member, self.seats))

    def require_free_device(self, device: int, member: int) -> None:
        """Before a member moves to a device."""
        there = self.member_on(device)
        if there is not None and there != member and self._takes_part(device):
            raise Conflict(
                f"This device is already in the room, as {self.name(there)}. Open the link on the"
                f" device that {self.name(member)} is moving to."
            )

    def own_name(self, member: int) -> str:
        """Someone who gave none, as in a terminal game, goes by the name of their only seat."""
        if name := self.members.get(member):
            return name
        held = [seat.name for seat in self.seats if seat.held_by == member]
        return held[0] if len(held) == 1 and not reads_as_you(held[0]) else ""

    def name(self, member: int) -> str:
        return self.own_name(member) or holders.default_member_name(member, self.host)

    def join(self, device: int, name: str, *, sit: bool) -> None:
        """Come in by a link, to play or to watch. Asking twice takes one seat."""
        member = self._arriving_on(device)
        name = self._free_name(member, name)
        seats = holders.renamed(self.seats, member, self.own_name(member), name)
        if sit and seats and not self.seats_of(member, seats):
            seats = holders.seated(seats, member, name)
        self._save(self.settings, self._with_member(member, name, device), seats)

    def rename(self, member: int, name: str) -> None:
        name = self._free_name(member, name)
        seats = holders.renamed(self.seats, member, self.own_name(member), name)
        self._save(self.settings, self.people.named(member, name), seats)

    def _arriving_on(self, device: int) -> int:
        """Someone who has been here before comes back as the member that they were."""
        if device in self.people.devices:
            return self.people.devices[device]
        # A player who has moved off a device keeps its number.
        taken = device in self.people.devices.values()
        return Profiles(self.database).reserve() if taken else device

    def _with_member(self, member: int, name: str, device: int) -> People:
        if member not in self.members and len(self.members) >= MEMBERS:
            raise Conflict(f"A table takes at most {MEMBERS} people, and this one is full.")
        return self.people.named(member, name).playing_on(member, device)

    def _free_name(self, member: int, name: str) -> str:
        name = read_name(name)
        if not name or reads_as_you(name):
            raise BadOption("Give a name that the others will know you by.")
        for taken in self._names_taken(member):
            if name_key(taken) == name_key(name):
                raise Conflict(
                    f"Someone here is already called {quoted(taken)}. Choose another name or, if"
                    " that is you, ask the host to move you to this device."
                )
        return name

    def _names_taken(self, member: int) -> Iterable[str]:
        """An open seat's name is free, so that whoever left it can come back under it."""
        held = [s.name for s in self.seats if s.absence != "vacant" and s.held_by != member]
        return [self.name(each) for each in self.members if each != member] + held

    def remove(self, by: int, guest: int) -> None:
        """A guest leaves, or is removed. Removing one cancels the link that let them in."""
        if by != guest:
            self.require_host(by, "remove a guest")
        if guest == self.host:
            raise Forbidden("The host cannot leave. Make someone else the host first.")
        if guest not in self.members:
            raise NotFound("That guest has already left.")
        settings = self.settings if by == guest else replace(self.settings, invite=new_invite())
        table = self.shown_to(self.host)
        in_play = table is not None and table.status == "live"
        seats = holders.left_by(self.seats, guest, in_play=in_play)
        self._save(settings, self.people.without(guest), seats)

    # The host

    def require_host(self, member: int, to: str) -> None:
        if member != self.host:
            raise Forbidden(f"Only the host can {to}.")

    def may_lead(self, member: int) -> bool:
        """Whether a member can keep play going: the host or, without the host, anyone seated."""
        return member == self.host or (self.host_away and bool(self.seats_of(member, self.seats)))

    @property
    def host_away(self) -> bool:
        left_at = self.host_left_at
        return left_at is not None and time.monotonic() - left_at > HOST_AWAY_SECONDS

    def pass_host(self, by: int, member: int) -> None:
        """Never done for a host who is away, as a game master's secrets go with the role."""
        self.require_host(by, "pass the role on")
        if member not in self.members:
            raise NotFound("There is no such person in this room.")
        if member != by:
            name = self.own_name(by) or seating.spare_name("First host", self._names_taken(by))
            self._save(replace(self.settings, host=member), self.people.named(by, name))
            self.host_left_at = time.monotonic()

    def agree_coach(self, by: int, coach: bool) -> None:
        self.require_host(by, "turn the coach on or off for the table")
        self._amend(coach=coach)

    def set_name(self, by: int, name: str) -> None:
        self.require_host(by, "name the table")
        self._amend(name=read_name(name))

    def delete(self, by: int) -> None:
        self.require_host(by, "delete the table")
        self._save_and_read_again(partial(delete_room, room=self.id))

    def _save_and_read_again(self, write: Write) -> None:
        self.version.save(write)
        self.version.forget()  # Should the reading fail, the next look reads again.
        with suppress(StoreError):
            self._read_again()

    # Tables

    def table(self, member: int, match: int) -> Table:
        """One of this room's matches, unless it is kept from this member."""
        if match in self._tables or self._matches.room_of(match) == self.id:
            table = self._table(match)
            if self._may_see(member, table):
                return table
        raise NoSuchMatch(f"There is no game {quoted(match)} at this table.")

    def _may_see(self, member: int, table: Table) -> bool:
        return member == self.host or (member in self.members and not table.secret)

    def _table(self, match: int) -> Table:
        kept = self._tables.pop(match, None)
        return self.keep(kept or Table(self._matches, match))

    def keep(self, table: Table) -> Table:
        table.save_through(self._matches)
        self._tables[table.id] = table
        if len(self._tables) > _TABLES_KEPT:
            del self._tables[next(iter(self._tables))]
        return table

    def tables_in_memory(self) -> list[Table]:
        """The latest used first."""
        return list(self._tables.values())[::-1]

    def seats_of(self, member: int, seats: Sequence[Seat]) -> frozenset[int]:
        return frozenset(number for number, seat in enumerate(seats) if seat.held_by == member)

    def actors_of(self, member: int, table: Table) -> frozenset[Actor]:
        """Whom a member moves for. Anyone seated at real dice may say what they show."""
        seats = self.seats_of(member, table.seats)
        keeps_score = table.real_dice and (bool(seats) or member == self.host)
        return seats | {CHANCE} if keeps_score else seats

    def play(self, member: int, match: int, moves: Sequence[str], after: int) -> None:
        table = self.table(member, match)
        table.play(*moves, after=after, actors=self.actors_of(member, table))

    def may_undo(self, member: int, table: Table) -> bool:
        return table.can_undo() and not self._undo_refusal(member, table)

    def undo(self, member: int, match: int, after: int) -> None:
        table = self.table(member, match)
        if refusal := self._undo_refusal(member, table):
            raise Forbidden(refusal)
        table.undo(after=after)

    def _undo_refusal(self, member: int, table: Table) -> str | None:
        step = table.undoable()
        anothers = step is not None and step.actor not in self.actors_of(member, table)
        return "The last move was not yours to take back." if anothers else None

    def abandon(self, member: int, match: int, after: int) -> None:
        self.require_host(member, "abandon the game")
        self.table(member, match).abandon(after=after)

    def require_hint(self, member: int, table: Table) -> None:
        if not self.settings.coach:
            raise Forbidden("The coach is off at this table, for everyone.")
        if table.status != "live":
            raise IllegalMove("The game is over, so there is nothing to decide.")
        if table.state.actor not in self.actors_of(member, table):
            raise Forbidden("The coach advises only the player whose move it is.")
