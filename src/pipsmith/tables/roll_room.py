"""A room in which anyone rolls at any time, each roll a match of its own."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property

from pipsmith.core.game import Setup
from pipsmith.core.move import Move
from pipsmith.core.state import Actor, Json
from pipsmith.store.errors import Conflict, NotFound, StaleMove, StoreError
from pipsmith.store.matches import Seat
from pipsmith.store.rosters import Character, spending
from pipsmith.tables.room import Forbidden, Room
from pipsmith.tables.roster import Roster
from pipsmith.tables.saved_match import DamagedMatch
from pipsmith.tables.table import Table

LOG_SHOWN = 25
_KEEP = Move("keep")


class RollRoom(Room):
    @cached_property
    def roster(self) -> Roster:
        return Roster(self)

    @cached_property
    def again(self) -> Json | None:
        """If the room is for practice, the roll that it was made to try again."""
        return self._rooms.again(self.id)

    @cached_property
    def _logs(self) -> dict[bool, list[int]]:
        """The latest rolls, with the secret ones and without: no gap may show where one was."""
        return {
            secrets: self._rooms.matches(self.id, LOG_SHOWN, secrets=secrets)
            for secrets in (True, False)
        }

    @cached_property
    def _latest(self) -> dict[int, int]:
        """Each member's latest roll."""
        return self._rooms.latest_by_holder(self.id)

    def set_up(self, options: Json) -> Setup:
        """A roll on the room's house."""
        return self.game.set_up((self.settings.lobby or {}).get("options", {}) | options)

    def _setup(self) -> Setup:
        return self.set_up({})

    def log(self, member: int) -> list[Table]:
        """The latest rolls that a member may see, the latest first."""
        tables = []
        for match in self._logs[member == self.host]:
            with suppress(DamagedMatch):
                tables.append(self._table(match))
        return tables

    def whole_log(self, *, secrets: bool, before: int | None = None) -> Iterator[Table]:
        """Every roll, the latest first. It reads the database, so the room need not wait for it."""
        for match in self._rooms.matches(self.id, secrets=secrets):
            if before is None or match < before:
                with suppress(DamagedMatch):
                    yield Table(self._matches, match)

    def shown_to(self, member: int) -> Table | None:
        """A member's own latest roll."""
        with suppress(DamagedMatch):
            return self._table(self._latest[member]) if member in self._latest else None
        return None

    def roll(
        self,
        member: int,
        options: Json,
        *,
        character: Character | None = None,
        dice: str | None = None,
        secret: bool = False,
        note: Json | None = None,
    ) -> Table:
        """Begin a roll and throw its dice in one step, so that none is made unseen.

        `dice` is the notation of real dice. The roll uses up the character's modifier, and
        closes the member's last.
        """
        if secret:
            self.require_host(member, "roll in secret")
        if character and character.profile != member:
            raise Forbidden(f"Only {self.name(character.profile)} can roll as {character.name}.")
        setup, logs, latest = self.set_up(options), self._logs, self._latest
        opening: Sequence[str] = [str(setup.first_state.legal_moves()[0]), *filter(None, [dice])]
        name, last = self.members[member], self.shown_to(member)
        table = Table.start(
            self._matches,
            setup,
            [Seat(character.name if character else name, holder=member, holder_name=name)],
            real_dice=dice is not None,
            room=self.id,
            opening=opening,
            secret=secret,
            note=note,
            also=spending(character) if character else None,
        )
        if character:
            self.roster.spent(character)
        for secrets, log in logs.items():
            if secrets or not secret:
                log[:] = [table.id, *log[: LOG_SHOWN - 1]]
        latest[member] = table.id
        self.keep(table)
        self._close(last)
        return table

    def remove(self, by: int, guest: int) -> None:
        """Nobody else could keep a roll that they leave open."""
        super().remove(by, guest)
        self._close(self.shown_to(guest))

    def actors_of(self, member: int, table: Table) -> frozenset[Actor]:
        """Only the roller says what their real dice show."""
        own = self.seats_of(member, table.seats)
        return super().actors_of(member, table) if own else frozenset()

    def _undo_refusal(self, member: int, table: Table) -> str | None:
        """Only in one's latest roll: not once a group saw it kept, nor after a hidden verdict."""
        if not self.actors_of(member, table):
            return super()._undo_refusal(member, table)
        judged = table.status == "finished" and table.note.get("shown") == "verdict"
        last = table.undoable()
        stands = last is None or judged or (self.shared and last.move == _KEEP)
        is_open = self._latest.get(member) == table.id and not stands
        return None if is_open else "That roll stands, so there is nothing to take back."

    def require_movable(self, by: int, guest: int) -> None:
        if by != guest:
            self.require_host(by, "move a player to another device")
        if guest not in self.members:
            raise NotFound("There is no such player in this room.")

    def move_to_device(self, giver: int, device: int, seat: str | None) -> None:
        """A player's characters and rolls go along. Only a game master's old device stays in."""
        self.require_free_device(device, giver)
        arrive = self.people.playing_on if giver == self.host else self.people.only_on
        self._save(self.settings, arrive(giver, device))

    def plays_on(self, device: int) -> bool:
        """Nobody waits for a turn here, so a game master rolls from any of their devices."""
        return self.member_on(device) is not None

    def pass_host(self, by: int, member: int) -> None:
        last = self.shown_to(by)
        if by != member and last and last.secret and last.status == "live":
            raise Conflict("Keep your secret roll first. Afterwards you will not see it.")
        super().pass_host(by, member)
        vars(self).pop("_latest", None)

    def _close(self, roll: Table | None) -> None:
        """A roll that is left open is kept as it lies. What left it is saved even if this fails."""

        def close() -> None:
            if roll is None or roll.status != "live":
                return
            if _KEEP in roll.state.legal_moves() and not roll.seats[0].bot:
                roll.play(_KEEP, after=roll.number)
            else:
                roll.abandon(after=roll.number)

        with suppress(StoreError, StaleMove):
            self.up_to_date(close)
