"""Asks own bots for one room's moves, and tells the table and the log of their faults."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence

from pipsmith.core.move import Move
from pipsmith.tables.own_bots.faults import Faults, OwnTurn, fault_words
from pipsmith.tables.own_bots.loaded import OwnBots
from pipsmith.tables.room import Room
from pipsmith.web.guard import log
from pipsmith.web.room_note import RoomNote
from pipsmith.web.room_view import RoomView
from pipsmith.web.thinker import Thinker


class OwnTurns:
    def __init__(
        self, room: Room, bots: OwnBots, thinker: Thinker, redraw: Callable[[], Awaitable[None]]
    ) -> None:
        self._room, self._bots, self._thinker, self._redraw = room, bots, thinker, redraw
        self._match: int | None = None
        self._faults, self._latest = Faults(bots, room.game), ""
        self._elsewhere: dict[int, str] = {}

    def fault(self) -> tuple[int, str] | None:
        return (self._match, self._latest) if self._match and self._latest else None

    def take_in(self, notes: Sequence[RoomNote]) -> None:
        self._elsewhere = dict(note.fault for note in notes if note.fault)

    def words(self, view: RoomView) -> str:
        """The latest fault in the match that is shown, or else that a seat's bot is not here."""
        if self._latest and view.match == self._match:
            return self._latest
        if view.match in self._elsewhere:
            return self._elsewhere[view.match]
        if view.missing_bots and view.status in (None, "live"):
            return fault_words(view.game, view.missing_bots[0], "gone", given_up=True)
        return ""

    async def move(self, turn: OwnTurn) -> Move | None:
        """None leaves it to the stand-in."""
        if turn.match != self._match:
            self._faults, self._latest = Faults(self._bots, self._room.game), ""
            self._match = turn.match
        answer = await self._thinker.wait_for_bot(asyncio.wrap_future(self._faults.ask(turn)))
        if report := self._faults.note(turn.level, answer):
            log.warning("Table %d: %s", self._room.id, report)
            self._latest = report.public
            await self._redraw()
        return turn.state.parse(answer.move) if answer.move else None
