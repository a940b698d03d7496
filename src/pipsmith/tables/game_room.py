"""A room that plays one match at a time: a lobby, a game, then its rematches."""

from collections.abc import Sequence

from pipsmith.core.game import Setup
from pipsmith.store.errors import Conflict
from pipsmith.store.matches import Seat
from pipsmith.tables import holders, seating
from pipsmith.tables.holders import Seats
from pipsmith.tables.lobby import Lobby
from pipsmith.tables.room import Forbidden
from pipsmith.tables.seated_room import SeatedRoom
from pipsmith.tables.table import Table

TOO_LATE_TO_UNDO = "That game is over, and its table has gone on. It stays as it ended."


class GameRoom(SeatedRoom):
    # What is agreed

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
        lobby = self._gathering()
        seats = [
            seat if seat.bot or seat.held_by else Seat("", seating.STAND_IN) for seat in lobby.seats
        ]
        self._begin(by, lobby.setup(self.game), seats, lobby.real_dice, lobby.seed)

    def rematch(self, by: int) -> None:
        """The same game on a new seed, with the next seat first."""
        self._require_lead(by, "call a rematch")
        table, seats = self._next_game()
        self._begin(by, table.setup, seating.minded_by_bots(seats), table.real_dice)

    def gather(self, by: int) -> None:
        """As a rematch, but by way of a lobby, in which the seats can change."""
        self.require_host(by, "change the seats")
        table, seats = self._next_game()
        self._amend(
            lobby=Lobby(table.setup.options, seats, None, table.real_dice, table.id).saved()
        )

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
            self._save(self.settings, people, holders.back(self.seats, member))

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
        self.come_back(member)

    def settled(self, table: Table) -> bool:
        """The real dice that ended a game can be retyped, but only until the room goes on."""
        gone_on = table.id != self._match or self.lobby or self._next_seats
        return table.status != "live" and bool(gone_on)

    def may_undo(self, member: int, table: Table) -> bool:
        return not self.settled(table) and super().may_undo(member, table)

    def undo(self, member: int, match: int, after: int) -> None:
        table = self.table(member, match)
        if table.can_undo() and self.settled(table):
            raise Forbidden(TOO_LATE_TO_UNDO)
        super().undo(member, match, after)
