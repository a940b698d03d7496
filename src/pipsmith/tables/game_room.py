"""A room that plays one match at a time: a lobby, a game, then its rematches."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, replace
from functools import cached_property, partial

from pipsmith.core.errors import BadOption
from pipsmith.core.game import Setup
from pipsmith.core.names import YOU, default_name, name_key, read_name, reads_as_you
from pipsmith.core.text import quoted
from pipsmith.store.deleting import close_room, remove_from_history
from pipsmith.store.errors import Conflict, NotFound, StaleMove
from pipsmith.store.matches import NoSuchMatch, Seat
from pipsmith.store.people import People
from pipsmith.store.rooms import RoomSettings, SavedRoom, amending
from pipsmith.tables import holders, seating
from pipsmith.tables.holders import Seats
from pipsmith.tables.lobby import VACANT, Lobby
from pipsmith.tables.room import Room
from pipsmith.tables.table import Table

TOO_LATE_TO_UNDO = "That game is over, and its table has gone on. It stays as it ended."
TOO_SOON_TO_REMOVE = "That game is still in play. Leave its table, or as the host delete it."


class GameRoom(Room):
    """Its seats are the lobby's, the match's while that is in play, and afterwards its own."""

    @cached_property
    def _match(self) -> int | None:
        return next(iter(self._rooms.matches(self.id, 1)), None)

    @property
    def current(self) -> Table | None:
        return None if self._match is None or self.lobby else self._table(self._match)

    def shown_to(self, member: int) -> Table | None:
        return self.current

    def _moving_table(self) -> Table | None:
        return self._tables.get(self._match or 0)

    @property
    def lobby(self) -> Lobby | None:
        saved = self.settings.lobby
        return Lobby.read(saved) if saved and saved["follows"] == self._match else None

    @property
    def edition(self) -> int:
        table = self.current
        return table.setup.edition if table else self._require_lobby().edition

    def _setup(self) -> Setup:
        table = self.current
        return table.setup if table else self._require_lobby().setup(self.game, len(self.seats))

    @property
    def in_play(self) -> Table | None:
        table = self.current
        return table if table and table.status == "live" else None

    @property
    def seats(self) -> Seats:
        if table_or_lobby := self.in_play or self.lobby:
            return table_or_lobby.seats
        table = self.current
        return self._next_seats or holders.after_game(table.seats if table else ())

    @property
    def _next_seats(self) -> Seats:
        saved = self.settings.next_seats
        changed = saved["seats"] if saved and saved["follows"] == self._match else ()
        return tuple(map(Seat._make, changed))

    def _require_lobby(self) -> Lobby:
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
            lobby = self._require_lobby()
            lobby = replace(lobby, seats=self._checked(lobby.setup(self.game, len(seats)), seats))
            super()._save(replace(settings, lobby=asdict(lobby)), people)

    def _checked(self, setup: Setup, seats: Sequence[Seat]) -> Seats:
        """Names that were already alike must not make every change fail."""
        alike = seating.told_apart(self.seats) != self.seats
        return seating.named(setup, seating.told_apart(seats) if alike else seats)

    def _may_see(self, member: int, table: Table) -> bool:
        """Someone who has left keeps the games that they played in, once those are over."""
        if member in self.members:
            return super()._may_see(member, table)
        return table.status != "live" and member in self._matches.players(table.id)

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
        """Free a seat for anyone in the room. In play, a bot plays it until then."""
        seat = self._seat(number)
        if by != seat.held_by:
            self.require_host(by, "free another's seat")
        if seat.bot and not self.lobby and len(self.seats) == 1:
            raise Conflict("A bot's solo game stays its own.")
        self._reseat(number, holders.vacated(seat, in_play=self.in_play is not None))

    def seat_bot(self, by: int, number: int, level: str) -> None:
        self.require_host(by, "seat a bot")
        setup = self._require_lobby().setup(self.game, len(self.seats))
        seating.require_bots(setup, [Seat("", level)])
        if (seat := self._seat(number)).held_by:
            raise Conflict(f"{seat.name} has that seat now.")
        self._reseat(number, seating.with_bot(self.game, seat, level))

    def add_seat(self, by: int) -> None:
        self.require_host(by, "add a seat")
        self._save(self.settings, self.people, [*self._require_lobby().seats, VACANT])

    def drop_seat(self, by: int, number: int) -> None:
        self.require_host(by, "take a seat away")
        seats = list(self._require_lobby().seats)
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

    def move_to_device(self, giver: int, device: int, seat: str | None) -> None:
        """The seat goes by name, as a rematch renumbers the seats.

        A person goes with their only seat, unless someone else already takes part on that device.
        """
        held = {self.seats[number].name: number for number in self.seats_of(giver, self.seats)}
        if seat not in held:
            raise Conflict("That seat has changed hands since the link was made.")
        taker = self.member_on(device)
        if taker == giver:
            self._save(self.settings, self.people.playing_on(giver, device))
        elif len(held) == 1 and not self._takes_part(device):
            people = self.people if taker is None else self.people.without(taker)
            self._save(self.settings, people.playing_on(giver, device))
        else:
            self._hand_over(held[seat], giver, device)

    def _hand_over(self, number: int, giver: int, device: int) -> None:
        taker, name = self._arriving_on(device), self.seats[number].name
        if taker in self.members:
            people = self.people.playing_on(taker, device)
        else:
            people = self._with_new_member(number, giver, taker, device)
        seats = holders.replaced(self.seats, number, Seat(name, holder=taker))
        self._save(self.settings, people, seats)

    def _with_new_member(self, number: int, giver: int, taker: int, device: int) -> People:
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

    # Settings, and the next game

    def agree_coach(self, by: int, coach: bool) -> None:
        if self.shared and self.in_play and coach != self.settings.coach:
            raise Conflict("The coach stays as it was agreed until this game ends.")
        super().agree_coach(by, coach)

    def set_timer(self, by: int, seconds: int | None) -> None:
        self.require_host(by, "set the timer")
        self._amend(timer=seconds)

    def _require_lead(self, member: int, to: str) -> None:
        if not self.may_lead(member):
            self.require_host(member, to)

    def start(self, by: int) -> None:
        """Bots fill the seats that nobody has taken."""
        self._require_lead(by, "start the game")
        lobby = self._require_lobby()
        seats = [s if s.bot or s.held_by else Seat("", seating.STAND_IN) for s in lobby.seats]
        self._begin(by, lobby.setup(self.game, len(seats)), seats, lobby.real_dice, lobby.seed)

    def rematch(self, by: int) -> None:
        """The same game on a new seed, with the next seat first."""
        self._require_lead(by, "call a rematch")
        table, seats = self._next_game()
        self._begin(by, table.setup, seating.with_open_seats_named(seats), table.real_dice)

    def open_lobby(self, by: int) -> None:
        """As a rematch, but by way of a lobby, in which the seats can change."""
        self.require_host(by, "change the seats")
        table, seats = self._next_game()
        setup = table.setup
        lobby = Lobby(
            setup.options, seats, real_dice=table.real_dice, follows=table.id, edition=setup.edition
        )
        self._amend(lobby=asdict(lobby))

    def lobby_to_close(self, by: int) -> Lobby:
        self.require_host(by, "close the lobby")
        if (lobby := self.lobby) is None:
            raise Conflict("This table has no lobby to close.")
        return lobby

    def close_lobby(self, by: int) -> None:
        """Back to the game before it. A room that has had none is deleted."""
        self.lobby_to_close(by)
        if self._match is None:
            self.delete(by)
            return
        seats = self._next_seats or holders.after_game(self._table(self._match).seats)
        next_seats = {"follows": self._match, "seats": holders.among(seats, self.members)}
        super()._save(replace(self.settings, lobby=None, next_seats=next_seats), self.people)

    def _next_game(self) -> tuple[Table, Seats]:
        table = self.current
        if table is None or table.status == "live":
            raise Conflict("This game is not over yet.")
        first, *others = holders.after_game(self.seats)
        return table, (*others, first)

    def _begin(
        self, by: int, setup: Setup, seats: Sequence[Seat], real_dice: bool, seed: str | None = None
    ) -> None:
        if by != self.host:
            # Or the game would stop again at the host's first turn.
            seats = [s._replace(absence="away") if s.held_by == self.host else s for s in seats]
        seats = seating.told_apart(holders.with_holders_names(seats, self.members))
        table = Table.start(
            self._matches, setup, seats, seed=seed, real_dice=real_dice, room=self.id
        )
        self._match = self.keep(table).id

    # Deleting

    def delete(self, by: int) -> None:
        self.require_host(by, "delete the table")
        self._save_and_read_again(partial(close_room, room=self.id, host=by))

    def remove_from_history(self, member: int, match: int) -> None:
        """It needs no replay, so that a damaged match can be removed too."""
        status = self._matches.status_in(self.id, match)
        if status is None or not (member in self.members or member in self._matches.players(match)):
            raise NoSuchMatch(f"There is no game {quoted(match)} at this table.")
        if status == "live":
            raise Conflict(TOO_SOON_TO_REMOVE)
        removing = partial(remove_from_history, room=self.id, match=match, member=member)
        self._save_and_read_again(removing)

    # Absence

    def stand_in(self, by: int, number: int) -> None:
        """A bot plays this seat until its holder is back."""
        if self.lobby:
            raise Conflict("The game has not started yet.")
        if by != self._holder(number):
            self._require_lead(by, "let a bot play another's seat")
        if self.in_play:
            self._reseat(number, self._seat(number)._replace(absence="away"))

    def come_back(self, member: int, device: int | None = None) -> None:
        """Take one's seats back from a bot and, with `device`, from another device."""
        people = self.people if device is None else self.people.playing_on(member, device)
        has_stand_in = any(seat.absence for seat in self.seats if seat.held_by == member)
        if people != self.people or has_stand_in:
            self._save(self.settings, people, holders.taken_back(self.seats, member))

    def timed_seat(self) -> int | None:
        """The seat that the timer is running for. It stops when nobody else is left to wait."""
        table = self.in_play
        if not self.settings.timer or not table or table.bot_to_move():
            return None
        actor = table.state.actor
        if not isinstance(actor, int):
            return None
        present = {seat.held_by for seat in table.seats if not seat.absence}
        return actor if present - {None, table.seats[actor].held_by} else None

    def play(self, member: int, match: int, moves: Sequence[str], after: int) -> None:
        super().play(member, match, moves, after)
        with suppress(StaleMove):  # The move stands even so.
            self.up_to_date(lambda: self.come_back(member))

    def is_final(self, table: Table) -> bool:
        """The real dice that ended a game can be retyped, but only until the room goes on."""
        gone_on = table.id != self._match or self.lobby is not None or bool(self._next_seats)
        return table.status != "live" and gone_on

    def _undo_refusal(self, member: int, table: Table) -> str | None:
        too_late = table.can_undo() and self.is_final(table)
        return TOO_LATE_TO_UNDO if too_late else super()._undo_refusal(member, table)
