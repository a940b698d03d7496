"""A room in which anyone rolls at any time, each roll a match of its own."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property

from pipsmith.core.state import Json
from pipsmith.store.matches import Seat
from pipsmith.tables.room import Room
from pipsmith.tables.table import DamagedMatch, Table

LOG_SHOWN = 25


class RollRoom(Room):
    @cached_property
    def _logs(self) -> dict[bool, list[int]]:
        """The latest rolls, with the secret ones and without: no gap may show where one was."""
        return {
            secrets: self._rooms.matches(self.id, LOG_SHOWN, secrets=secrets)
            for secrets in (True, False)
        }

    def log(self, profile: int) -> list[Table]:
        """The latest rolls that a member may see, the latest first."""
        tables = []
        for match in self._logs[profile == self.host]:
            with suppress(DamagedMatch):
                tables.append(self._table(match))
        return tables

    def whole_log(self, profile: int) -> Iterator[Table]:
        """Every roll that a member may see, the earliest first."""
        for match in reversed(self._rooms.matches(self.id, secrets=profile == self.host)):
            with suppress(DamagedMatch):
                yield Table(self._matches, match)

    def shown_to(self, profile: int) -> Table | None:
        """A member's own latest roll."""
        return next((t for t in self.log(profile) if self.holder(t.seats[0]) == profile), None)

    def roll(
        self,
        profile: int,
        options: Json,
        *,
        name: str = "",
        dice: str | None = None,
        secret: bool = False,
        note: Json | None = None,
    ) -> Table:
        """Begin a roll and throw its dice in one step, so that none is made unseen.

        `dice` is the notation of real dice. `name` is a character's, if not the member's own.
        """
        if secret:
            self.require_host(profile, "roll in secret")
        setup, logs = self.game.set_up(options), self._logs
        opening: Sequence[str] = [str(setup.first_state.legal_moves()[0]), *filter(None, [dice])]
        holder = None if profile == self.host else profile
        table = Table.start(
            self._matches,
            setup,
            [Seat(name or self.members[profile], holder=holder)],
            real_dice=dice is not None,
            room=self.id,
            opening=opening,
            secret=secret,
            note=note,
        )
        for secrets, log in logs.items():
            if secrets or not secret:
                log[:] = [table.id, *log[: LOG_SHOWN - 1]]
        return self._keep(table)

    def may_undo(self, profile: int, table: Table) -> bool:
        """A swap can be taken back. The dice and a kept result stand, as others have seen them."""
        step = table.undoable()
        own = self.holder(table.seats[0]) == profile
        return own and table.status == "live" and step is not None and step is not table.steps[0]

    def _unseat(self, guest: int) -> None:
        """A guest's rolls stay in the log."""
