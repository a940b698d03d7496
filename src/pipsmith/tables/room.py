"""A room: its people, and what each of them may do at its tables."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from pipsmith.core.errors import BadOption, IllegalMove, PipsmithError
from pipsmith.core.names import YOU, read_name
from pipsmith.core.registry import find
from pipsmith.core.state import CHANCE, Actor
from pipsmith.core.text import quoted
from pipsmith.store.database import Database
from pipsmith.store.errors import Conflict, NotFound
from pipsmith.store.matches import Matches, NoSuchMatch, Seat
from pipsmith.store.rooms import Charter, Rooms
from pipsmith.tables.table import Table

MEMBERS = 50
_TABLES_KEPT = 64


class Forbidden(PipsmithError):
    """Something that is another person's to do."""


class Room(ABC):
    """People are named by profile. Like a table, a room saves each change before it shows it."""

    def __init__(
        self, database: Database, room: int, charter: Charter, members: dict[int, str]
    ) -> None:
        self.database = database
        self.id = room
        self.charter = charter
        self.members = members
        self.game = find(charter.game)
        self._rooms = Rooms(database)
        self._matches = Matches(database, charter.host)
        self._tables: dict[int, Table] = {}

    @abstractmethod
    def shown_to(self, profile: int) -> Table | None:
        """The table that a member has before them."""

    @abstractmethod
    def _unseat(self, guest: int) -> None:
        """Take from a guest whatever they hold."""

    # People

    @property
    def host(self) -> int:
        return self.charter.host

    @property
    def shared(self) -> bool:
        return len(self.members) > 1

    def name(self, profile: int) -> str:
        return self.members.get(profile) or ("Host" if profile == self.host else "A guest")

    def admit(self, profile: int, name: str) -> None:
        """Let in someone who has shown a link, or rename someone who is in."""
        self._enrol(profile, self._free_name(profile, name))

    def _enrol(self, profile: int, name: str) -> None:
        if profile not in self.members and len(self.members) >= MEMBERS:
            raise Conflict(f"A table takes at most {MEMBERS} people, and this one is full.")
        self._rooms.admit(self.id, profile, name)
        self.members = self.members | {profile: name}

    def _free_name(self, profile: int, name: str) -> str:
        name = read_name(name)
        if not name or name.casefold() == YOU.casefold():
            raise BadOption("Give a name that the others will know you by.")
        if name.casefold() in map(str.casefold, self._names_taken(profile)):
            raise Conflict(
                f"Someone here is already called {quoted(name)}. Choose another name or, if that is"
                " you, ask the host to move you to this device."
            )
        return name

    def _names_taken(self, profile: int) -> list[str]:
        return [self.name(each) for each in self.members if each != profile]

    def remove(self, by: int, guest: int) -> None:
        """A guest leaves, or is removed. Removing one cancels the link that let them in."""
        if by != guest:
            self.require_host(by, "remove a guest")
        if guest == self.host:
            raise Forbidden("The host cannot leave their own table.")
        if guest not in self.members:
            raise NotFound("That guest has already left.")
        self._unseat(guest)
        charter = replace(self.charter, invite=self.charter.invite + (by != guest))
        self._rooms.amend(self.id, charter, without=guest)
        self.charter = charter
        self.members = {each: name for each, name in self.members.items() if each != guest}

    def require_host(self, profile: int, to: str) -> None:
        if profile != self.host:
            raise Forbidden(f"Only the host can {to}.")

    def agree_coach(self, by: int, coach: bool) -> None:
        self.require_host(by, "turn the coach on or off for the table")
        self._amend(coach=coach)

    def _amend(self, **changes: Any) -> None:
        charter = replace(self.charter, **changes)
        self._rooms.amend(self.id, charter)
        self.charter = charter

    # Tables

    def table(self, profile: int, match: int) -> Table:
        """One of this room's matches, unless it is kept from this member."""
        if match in self._tables or self._matches.room_of(match) == self.id:
            table = self._table(match)
            if profile == self.host or not table.secret:
                return table
        raise NoSuchMatch(f"There is no game {quoted(match)} at this table.")

    def _table(self, match: int) -> Table:
        kept = self._tables.pop(match, None)
        return self._keep(kept or Table(self._matches, match))

    def _keep(self, table: Table) -> Table:
        self._tables[table.id] = table
        if len(self._tables) > _TABLES_KEPT:
            del self._tables[next(iter(self._tables))]
        return table

    def refresh(self) -> bool:
        """Catch up with moves made in the terminal, and say whether there were any."""
        table = self.shown_to(self.host)
        return table is not None and table.refresh()

    def holder(self, seat: Seat) -> int | None:
        if seat.bot or seat.absence == "vacant":
            return None
        return seat.holder or self.host

    def seats_of(self, profile: int, seats: Sequence[Seat]) -> frozenset[int]:
        return frozenset(n for n, seat in enumerate(seats) if self.holder(seat) == profile)

    def actors_of(self, profile: int, table: Table) -> frozenset[Actor]:
        """Whom a member moves for. Anyone seated at real dice may say what they show."""
        seats = self.seats_of(profile, table.seats)
        scorekeeper = table.real_dice and (seats or profile == self.host)
        return frozenset({*seats, CHANCE}) if scorekeeper else seats

    def play(self, profile: int, match: int, moves: Sequence[str], after: int) -> None:
        table = self.table(profile, match)
        table.play(*moves, after=after, actors=self.actors_of(profile, table))

    def may_undo(self, profile: int, table: Table) -> bool:
        step = table.undoable()
        return step is not None and step.actor in self.actors_of(profile, table)

    def undo(self, profile: int, match: int, after: int) -> None:
        table = self.table(profile, match)
        if table.can_undo() and not self.may_undo(profile, table):
            raise Forbidden("The last move was not yours to take back.")
        table.undo(after=after)

    def abandon(self, profile: int, match: int, after: int) -> None:
        self.require_host(profile, "abandon the game")
        self.table(profile, match).abandon(after=after)

    def require_hint(self, profile: int, table: Table) -> None:
        if not self.charter.coach:
            raise Forbidden("The coach is off at this table, for everyone.")
        if table.status != "live":
            raise IllegalMove("The game is over, so there is nothing to decide.")
        if table.state.actor not in self.actors_of(profile, table):
            raise Forbidden("The coach advises only the player whose move it is.")
