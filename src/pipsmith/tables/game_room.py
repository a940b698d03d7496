"""A room that plays one match at a time: a lobby, a game, then its rematches."""

from collections.abc import Sequence
from functools import cached_property

from pipsmith.core.errors import BadOption
from pipsmith.core.names import YOU, read_name
from pipsmith.core.text import quoted
from pipsmith.store.errors import Conflict, NotFound
from pipsmith.store.matches import Seat
from pipsmith.tables import seating
from pipsmith.tables.lobby import VACANT, Lobby
from pipsmith.tables.room import Room
from pipsmith.tables.table import Table


class GameRoom(Room):
    @cached_property
    def _match(self) -> int | None:
        return next(iter(self._rooms.matches(self.id, 1)), None)

    @property
    def current(self) -> Table | None:
        return None if self._match is None or self.lobby else self._table(self._match)

    def shown_to(self, profile: int) -> Table | None:
        return self.current

    @property
    def lobby(self) -> Lobby | None:
        saved = self.charter.lobby
        return Lobby.read(saved) if saved and saved["follows"] == self._match else None

    @property
    def seats(self) -> tuple[Seat, ...]:
        place = self.current or self.lobby
        return place.seats if place else ()

    # What is agreed

    def agree_coach(self, by: int, coach: bool) -> None:
        table = self.current
        if self.shared and table and table.status == "live" and coach != self.charter.coach:
            raise Conflict("The coach stays as it was agreed until this game ends.")
        super().agree_coach(by, coach)

    def set_timer(self, by: int, seconds: int | None) -> None:
        self.require_host(by, "set the timer")
        self._amend(timer=seconds)

    def start(self, by: int) -> None:
        """Bots fill the seats that nobody has taken."""
        self.require_host(by, "start the game")
        lobby = self._gathering()
        seats = [Seat("", seating.STAND_IN) if seat == VACANT else seat for seat in lobby.seats]
        setup, seed = lobby.setup(self.game), lobby.seed
        self._begin(
            Table.start(
                self._matches, setup, seats, seed=seed, real_dice=lobby.real_dice, room=self.id
            )
        )

    def rematch(self, by: int) -> None:
        """The same game on a new seed, with the next seat first."""
        self.require_host(by, "call a rematch")
        table, seats = self._next_game()
        self._begin(
            Table.start(self._matches, table.setup, seats, real_dice=table.real_dice, room=self.id)
        )

    def gather(self, by: int) -> None:
        """As a rematch, but by way of a lobby, in which the seats can change."""
        self.require_host(by, "change the seats")
        table, seats = self._next_game()
        seats = [VACANT if seat.absence else seat for seat in seats]
        lobby = Lobby(table.setup.options, tuple(seats), None, table.real_dice, table.id)
        self._amend(lobby=lobby.saved())

    def _next_game(self) -> tuple[Table, list[Seat]]:
        table = self.current
        if table is None or table.status == "live":
            raise Conflict("This game is not over yet.")
        seats = [s._replace(absence=None) if s.absence == "away" else s for s in table.seats]
        return table, [*seats[1:], seats[0]]

    def _begin(self, table: Table) -> None:
        self._match = self._keep(table).id

    def _gathering(self) -> Lobby:
        if (lobby := self.lobby) is None:
            raise Conflict("The game has started. Its seats can change when it is over.")
        return lobby

    # Seats

    def join(self, profile: int, name: str, *, sit: bool) -> None:
        """Come in by a link, to play or to watch. Asking twice takes one seat."""
        if not sit or self.seats_of(profile, self.seats):
            self.admit(profile, name)
            return
        number = self._vacancy()
        self._checked(self._with(number, self._taken(profile, self._free_name(profile, name))))
        self.admit(profile, name)
        self.sit(profile, number, name)

    def admit(self, profile: int, name: str) -> None:
        """A seat that went by the member's old name takes the new one."""
        old, name = self.members.get(profile), self._free_name(profile, name)
        own = self.seats_of(profile, self.seats)
        seats = [
            seat._replace(name=name) if number in own and seat.name == old else seat
            for number, seat in enumerate(self.seats)
        ]
        self._reseat(seats)
        super().admit(profile, name)

    def _names_taken(self, profile: int) -> list[str]:
        """An open seat's name is free, so that whoever left it can come back under it."""
        held = (s for s in self.seats if s.absence != "vacant" and self.holder(s) != profile)
        return [*super()._names_taken(profile), *(seat.name for seat in held)]

    def _vacancy(self) -> int:
        for number, seat in enumerate(self.seats):
            if seat.absence == "vacant":
                return number
        raise Conflict("Someone has taken the last seat. You can still watch.")

    def sit(self, profile: int, number: int, name: str) -> None:
        seat = self._seat(number)
        if seat.absence != "vacant":
            raise Conflict(f"{seat.name} has that seat now. Take another, or watch.")
        self._reseat(self._with(number, self._taken(profile, name or self.name(profile))))

    def _taken(self, profile: int, name: str) -> Seat:
        name = read_name(name)
        if not name or name.casefold() == YOU.casefold():
            raise BadOption("Give the seat a name that the others will know.")
        return Seat(name, holder=None if profile == self.host else profile)

    def vacate(self, by: int, number: int) -> None:
        """Free a seat for anyone in the room. In play, a bot minds it until then."""
        seat = self._seat(number)
        if by != self.holder(seat):
            self.require_host(by, "free another's seat")
        if seat.bot and not self.lobby and not self.seats[1:]:
            raise Conflict("A bot's solo game stays its own.")
        self._reseat(self._with(number, self._vacated(seat)))

    def _vacated(self, seat: Seat) -> Seat:
        return VACANT if self.lobby else Seat(seat.name, absence="vacant")

    def _unseat(self, guest: int) -> None:
        self._reseat([self._vacated(s) if s.holder == guest else s for s in self.seats])

    def seat_bot(self, by: int, number: int, level: str) -> None:
        self.require_host(by, "seat a bot")
        self._gathering()
        if self.holder(seat := self._seat(number)):
            raise Conflict(f"{seat.name} has that seat now.")
        self._reseat(self._with(number, Seat(seat.name, level)))

    def add_seat(self, by: int) -> None:
        self.require_host(by, "add a seat")
        self._reseat([*self._gathering().seats, VACANT])

    def drop_seat(self, by: int, number: int) -> None:
        self.require_host(by, "take a seat away")
        seats = list(self._gathering().seats)
        if (seat := self._seat(number)).absence != "vacant":
            raise Conflict(f"{seat.name} has that seat. Free it first.")
        del seats[number]
        self._reseat(seats)

    def holder_of(self, by: int, number: int) -> int:
        """Who holds a seat that `by` may pass to another device: its holder, or the host."""
        holder = self.holder(self._seat(number))
        if holder is None:
            raise Conflict("Nobody holds that seat.")
        if by != holder:
            self.require_host(by, "move another's seat")
        return holder

    def hand_over(self, name: str, giver: int, taker: int) -> None:
        """Move a seat to another device. It goes by name, as a rematch renumbers the seats."""
        held = {self.seats[number].name: number for number in self.seats_of(giver, self.seats)}
        if name not in held:
            raise Conflict("That seat has changed hands since the link was made.")
        holder = None if taker == self.host else taker
        if taker not in self.members:
            taken = {each.casefold() for each in (*self._names_taken(giver), self.name(giver), YOU)}
            spare = (name, *(f"{name[:30]} ({count})" for count in range(2, len(taken) + 3)))
            self._enrol(taker, next(each for each in spare if each.casefold() not in taken))
        self._reseat(self._with(held[name], Seat(name, holder=holder)))

    # Absence

    def stand_in(self, by: int, number: int) -> None:
        """A bot plays this seat until its holder is back."""
        if self.lobby:
            raise Conflict("The game has not started yet.")
        self.holder_of(by, number)
        self._reseat(self._with(number, self._seat(number)._replace(absence="away")))

    def minded(self, profile: int) -> bool:
        """Whether a bot is standing in at any of a member's seats."""
        return any(self.seats[number].absence for number in self.seats_of(profile, self.seats))

    def come_back(self, profile: int) -> None:
        own = self.seats_of(profile, self.seats)
        self._reseat(
            [s._replace(absence=None) if n in own else s for n, s in enumerate(self.seats)]
        )

    def timed_seat(self) -> int | None:
        """The seat that the timer is running for. It stops when nobody else is left to wait."""
        table = self.current
        if not self.charter.timer or not table or table.status != "live" or table.bot_to_move():
            return None
        actor = table.state.actor
        if not isinstance(actor, int):
            return None
        present = {self.holder(seat) for seat in table.seats if not seat.absence}
        return actor if present - {None, self.holder(table.seats[actor])} else None

    def play(self, profile: int, match: int, moves: Sequence[str], after: int) -> None:
        super().play(profile, match, moves, after)
        self.come_back(profile)

    def may_undo(self, profile: int, table: Table) -> bool:
        return table is self.current and super().may_undo(profile, table)

    def _seat(self, number: int) -> Seat:
        if not 0 <= number < len(self.seats):
            raise NotFound(f"There is no seat {quoted(number)} at this table.")
        return self.seats[number]

    def _with(self, number: int, seat: Seat) -> list[Seat]:
        return [*self.seats[:number], seat, *self.seats[number + 1 :]]

    def _checked(self, seats: Sequence[Seat]) -> tuple[Seat, ...]:
        lobby, table = self.lobby, self.current
        if table:
            return seating.seat(table.setup, seats)
        assert lobby
        return seating.seat(lobby.seated(seats).setup(self.game), seats)

    def _reseat(self, seats: Sequence[Seat]) -> None:
        if tuple(seats) == self.seats:
            return
        seats = self._checked(seats)
        if table := self.current:
            table.reseat(seats)
        else:
            self._amend(lobby=self._gathering().seated(seats).saved())
