"""A room with seats: who sits where, as people come, go and change devices."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property

from pipsmith.core.errors import BadOption
from pipsmith.core.game import Setup
from pipsmith.core.names import YOU, default_name, name_key, read_name, reads_as_you
from pipsmith.core.text import quoted
from pipsmith.store.errors import Conflict, NotFound
from pipsmith.store.matches import Seat
from pipsmith.store.people import People
from pipsmith.store.rooms import RoomSettings, SavedRoom, amending
from pipsmith.tables import holders, seating
from pipsmith.tables.holders import Seats
from pipsmith.tables.lobby import VACANT, Lobby
from pipsmith.tables.room import Room
from pipsmith.tables.table import Table


class SeatedRoom(Room):
    """Its seats are the lobby's, the match's while that is in play, and afterwards its own."""

    @cached_property
    def _match(self) -> int | None:
        return next(iter(self._rooms.matches(self.id, 1)), None)

    @property
    def current(self) -> Table | None:
        return None if self._match is None or self.lobby else self._table(self._match)

    def shown_to(self, member: int) -> Table | None:
        return self.current

    @property
    def lobby(self) -> Lobby | None:
        saved = self.settings.lobby
        return Lobby.read(saved) if saved and saved["follows"] == self._match else None

    @property
    def in_play(self) -> Table | None:
        table = self.current
        return table if table and table.status == "live" else None

    @property
    def seats(self) -> Seats:
        if place := self.in_play or self.lobby:
            return place.seats
        table = self.current
        return self._next_seats or holders.after_game(table.seats if table else ())

    @property
    def _next_seats(self) -> Seats:
        saved = self.settings.next_seats
        changed = saved["seats"] if saved and saved["follows"] == self._match else ()
        return tuple(map(Seat._make, changed))

    def _gathering(self) -> Lobby:
        if (lobby := self.lobby) is None:
            raise Conflict("The game has started. Its seats can change when it is over.")
        return lobby

    def _save(
        self, settings: RoomSettings, people: People, seats: Sequence[Seat] | None = None
    ) -> None:
        """A change of seats never reaches a match that is over."""
        seats = holders.with_holders_names(self.seats if seats is None else seats, people.names)
        if seats == self.seats:
            super()._save(settings, people)
        elif table := self.in_play:
            new = SavedRoom(replace(settings, next_seats=None), people)
            amendment = amending(self.id, SavedRoom(self.settings, self.people), new)
            table.reseat(self._checked(table.setup, seats), amendment)
            self.settings, self.people = new
        elif table := self.current:
            next_seats = {"follows": table.id, "seats": self._checked(table.setup, seats)}
            super()._save(replace(settings, next_seats=next_seats), people)
        else:
            lobby = self._gathering()
            lobby = lobby.seated(self._checked(lobby.seated(seats).setup(self.game), seats))
            super()._save(replace(settings, lobby=lobby.saved()), people)

    def _checked(self, setup: Setup, seats: Sequence[Seat]) -> Seats:
        """Names that were already alike must not stand in the way of every change."""
        alike = seating.told_apart(self.seats) != self.seats
        return seating.seat(setup, seating.told_apart(seats) if alike else seats)

    def _may_see(self, member: int, table: Table) -> bool:
        """Someone who has left keeps the games that they played in, once those are over."""
        if member in self.members:
            return super()._may_see(member, table)
        return table.status != "live" and member in self._matches.players(table.id)

    # Coming and going

    def join(self, device: int, name: str, *, sit: bool) -> None:
        """Come in by a link, to play or to watch. Asking twice takes one seat."""
        member = self._arriving_on(device)
        name = self._free_name(member, name)
        seats = holders.renamed(self.seats, member, self.own_name(member), name)
        if sit and not self.seats_of(member, seats):
            seats = holders.seated(seats, member, name)
        self._save(self.settings, self._with_member(member, name, device), seats)

    def rename(self, member: int, name: str) -> None:
        name = self._free_name(member, name)
        seats = holders.renamed(self.seats, member, self.own_name(member), name)
        self._save(self.settings, self.people.named(member, name), seats)

    def own_name(self, member: int) -> str:
        """Someone who gave none, as in a terminal game, goes by the name of their only seat."""
        if name := super().own_name(member):
            return name
        held = [self.seats[number].name for number in self.seats_of(member, self.seats)]
        return held[0] if len(held) == 1 and not reads_as_you(held[0]) else ""

    def _names_taken(self, member: int) -> Iterable[str]:
        """An open seat's name is free, so that whoever left it can come back under it."""
        held = (s for s in self.seats if s.absence != "vacant" and s.held_by != member)
        return [*super()._names_taken(member), *(seat.name for seat in held)]

    def _see_out(self, guest: int, settings: RoomSettings) -> None:
        in_play = self.in_play is not None
        seats = [
            holders.vacated(seat, in_play=in_play, kept_for=guest)
            if seat.held_by == guest
            else seat
            for seat in self.seats
        ]
        self._save(settings, self.people.without(guest), seats)

    # Seats

    def sit(self, member: int, device: int, number: int, name: str) -> None:
        seat, name = self._seat(number), read_name(name or self.name(member))
        if seat.absence != "vacant":
            raise Conflict(f"{seat.name} has that seat now. Take another, or watch.")
        if not name or reads_as_you(name):
            raise BadOption("Give the seat a name that the others will know.")
        seats = holders.replaced(self.seats, number, Seat(name, holder=member))
        self._save(self.settings, self.people.playing_on(member, device), seats)

    def vacate(self, by: int, number: int) -> None:
        """Free a seat for anyone in the room. In play, a bot minds it until then."""
        seat = self._seat(number)
        if by != seat.held_by:
            self.require_host(by, "free another's seat")
        if seat.bot and not self.lobby and not self.seats[1:]:
            raise Conflict("A bot's solo game stays its own.")
        self._reseat(number, holders.vacated(seat, in_play=self.in_play is not None))

    def seat_bot(self, by: int, number: int, level: str) -> None:
        self.require_host(by, "seat a bot")
        self._gathering().setup(self.game).require_bot(level)
        if (seat := self._seat(number)).held_by:
            raise Conflict(f"{seat.name} has that seat now.")
        self._reseat(number, Seat(seat.name, level))

    def add_seat(self, by: int) -> None:
        self.require_host(by, "add a seat")
        self._save(self.settings, self.people, [*self._gathering().seats, VACANT])

    def drop_seat(self, by: int, number: int) -> None:
        self.require_host(by, "take a seat away")
        seats = list(self._gathering().seats)
        if (seat := self._seat(number)).absence != "vacant":
            raise Conflict(f"{seat.name} has that seat. Free it first.")
        del seats[number]
        self._save(self.settings, self.people, seats)

    def _seat(self, number: int) -> Seat:
        if not 0 <= number < len(self.seats):
            raise NotFound(f"There is no seat {quoted(number)} at this table.")
        return self.seats[number]

    def _holder(self, number: int) -> int:
        if (holder := self._seat(number).held_by) is None:
            raise Conflict("Nobody holds that seat.")
        return holder

    def _reseat(self, number: int, seat: Seat) -> None:
        self._save(self.settings, self.people, holders.replaced(self.seats, number, seat))

    # Another device

    def holder_of(self, by: int, number: int) -> int:
        """Who holds a seat that `by` may pass to another device: its holder, or the host."""
        if by != (holder := self._holder(number)):
            self.require_host(by, "move another's seat")
        return holder

    def has_a_part(self, device: int) -> bool:
        """A device that only watches has none."""
        member = self.member_on(device)
        return member is not None and bool(member == self.host or self.seats_of(member, self.seats))

    def move(self, giver: int, device: int, seat: str | None) -> None:
        """The seat goes by name, as a rematch renumbers the seats.

        A person goes with their only seat, unless the device has a part here of its own.
        """
        held = {self.seats[number].name: number for number in self.seats_of(giver, self.seats)}
        if seat not in held:
            raise Conflict("That seat has changed hands since the link was made.")
        taker = self.member_on(device)
        if taker == giver:
            self._save(self.settings, self.people.playing_on(giver, device))
        elif len(held) == 1 and not self.has_a_part(device):
            people = self.people if taker is None else self.people.without(taker)
            self._save(self.settings, people.playing_on(giver, device))
        else:
            self._hand_over(held[seat], giver, device)

    def _hand_over(self, number: int, giver: int, device: int) -> None:
        taker, name = self._arriving_on(device), self.seats[number].name
        if taker in self.members:
            people = self.people.playing_on(taker, device)
        else:
            people = self._parted(number, giver, taker, device)
        self._save(
            self.settings, people, holders.replaced(self.seats, number, Seat(name, holder=taker))
        )

    def _parted(self, number: int, giver: int, taker: int, device: int) -> People:
        """One of those who share a device becomes a member, and takes their name along."""
        others = [self.name(each) for each in self.members if each != giver]
        going, staying = self.seats[number].name, self.members[giver]
        if going == YOU:
            going = default_name(number)
        elif name_key(going) == name_key(staying):
            staying = self.seats[min(self.seats_of(giver, self.seats) - {number})].name
            staying = seating.spare_name(staying, [*others, going, YOU])
        going = seating.spare_name(going, [*others, staying or holders.NAMELESS_HOST])
        return self._with_member(taker, going, device).named(giver, staying)
