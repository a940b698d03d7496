"""The hints that a room's pages show."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple, Protocol, TypeVar

from pipsmith.coach.advice import Advice, advise
from pipsmith.core.errors import PipsmithError
from pipsmith.tables.room import Room
from pipsmith.tables.table import Table
from pipsmith.web.frames import scene_of
from pipsmith.web.room_note import Position, RoomNote
from pipsmith.web.thinker import Thinker
from pipsmith.web.visitors import Visitor

_T = TypeVar("_T")


class _Live(Protocol):
    room: Room

    async def read(self, look: Callable[[], _T]) -> _T: ...

    async def change(self, act: Callable[[], _T]) -> _T: ...


class _Hint(NamedTuple):
    position: Position
    advice: Advice
    asked_for: bool


class RoomCoach:
    def __init__(self, live: _Live, thinker: Thinker) -> None:
        self._live, self._room, self._thinker = live, live.room, thinker
        self._hints: dict[int, _Hint] = {}
        self._asked_elsewhere: set[tuple[int, Position]] = set()

    def asked(self) -> dict[int, Position]:
        return {device: h.position for device, h in tuple(self._hints.items()) if h.asked_for}

    def take_in(self, notes: Sequence[RoomNote]) -> None:
        self._asked_elsewhere = {each for note in notes for each in note.hints.items()}

    async def hint(
        self, visitor: Visitor, member: int, match: int, *, asked_for: bool = True
    ) -> Advice:
        """The room goes on while the coach thinks."""

        def position() -> tuple[int, int, partial[Advice]]:
            table = self._room.table(member, match)
            self._room.require_hint(member, table)
            return table.number, len(table.steps), partial(advise, self._room.game, table.state)

        def give() -> None:
            self._room.table(member, match).note_hint(moves)
            self._hints[visitor.id] = _Hint((match, number), advice, asked_for)

        number, moves, thought = await self._live.read(position)
        advice = await self._thinker.think(thought, visitor.id)
        await self._live.change(give)
        return advice

    def owed(self, visitor: Visitor, member: int) -> bool:
        """Whether a page of this process lacks a hint that was asked of another."""
        table = self._room.shown_to(member) if self._asked_elsewhere else None
        if table is None or (visitor.id, (table.id, table.number)) not in self._asked_elsewhere:
            return False
        return self.asked().get(visitor.id) != (table.id, table.number)

    async def advise_page(self, visitor: Visitor) -> None:
        """For as long as it is owed a hint, or waits for one that it need not ask for."""
        room = self._room
        if (member := room.member_on(visitor.id)) is None:
            return

        def undecided() -> tuple[Table, bool] | None:
            table = room.shown_to(member) if room.plays_on(visitor.id) else None
            if table is None:
                return None
            coach, advice = visitor.preferences.coach, self.advice_for(visitor, member)
            owed = self.owed(visitor, member)
            wanted = owed or scene_of(room, table, member, coach, advice).awaits_advice
            return (table, owed) if wanted else None

        with suppress(PipsmithError):
            while found := await self._live.read(undecided):
                await self.hint(visitor, member, found[0].id, asked_for=found[1])

    def advice_for(self, visitor: Visitor, member: int) -> Advice | None:
        hint, table = self._hints.get(visitor.id), self._room.shown_to(member)
        if not hint or not table or hint.position != (table.id, table.number):
            return None
        coach = visitor.preferences.coach if self._room.settings.coach else "off"
        return hint.advice if coach == "always" or (coach == "ask" and hint.asked_for) else None
