"""What a room does next if no person moves: a bot's turn, or a timer running out."""

import time
from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from pipsmith.core.move import Move
from pipsmith.tables.game_room import GameRoom
from pipsmith.tables.own_bots.faults import OwnTurn
from pipsmith.tables.room import Room
from pipsmith.tables.table import Table
from pipsmith.web.limits import MATCH_ENTRIES
from pipsmith.web.room_note import RoomNote, by_own_clock
from pipsmith.web.visitors import Speed

PAUSES: dict[Speed, float] = {"normal": 1.0, "fast": 0.4, "instant": 0.0}
"""Seconds in which to follow a move before a bot makes the next."""

_CHEAP_BOTS = ("casual", "random")

_UNEVENTFUL = 0.4
"""How much of a pause a move gets if it had nothing to show."""
_CLOCKS_DIFFER = 0.5
"""Seconds. Processes that chased each other's deadlines more closely would never agree."""


class BotTurn(NamedTuple):
    think: partial[Move]
    play: Callable[[Move], None]
    due: float
    heavy: bool
    """Whether it is slow enough to be sent to a worker."""
    own: OwnTurn | None
    """For an own bot, which is asked first. `think` is then its stand-in's."""


class TimedTurn(NamedTuple):
    position: tuple[int, int, int | None]
    deadline: float
    expire: Callable[[], None]

    @property
    def seconds_left(self) -> float:
        return max(0, self.deadline - time.monotonic())


def next_turn(
    room: Room,
    speeds: Iterable[Speed],
    last: BotTurn | TimedTurn | None,
    notes: Iterable[RoomNote] = (),
) -> BotTurn | TimedTurn | None:
    """Bots keep to the pace of the slowest person watching. A timer runs from who saw it first."""
    if room.deleted or not isinstance(room, GameRoom) or not (table := room.current):
        return None
    if table.bot_to_move() and table.number < MATCH_ENTRIES:
        pause = max(PAUSES[speed] for speed in speeds) * (1 if table.state.events else _UNEVENTFUL)
        play = partial(table.play_bot, after=table.number)
        own = OwnTurn.at(table)
        heavy = not own and table.bot_level() not in _CHEAP_BOTS and not table.forced()
        return BotTurn(table.bot_thought(), play, time.monotonic() + pause, heavy, own)
    if (seat := room.timed_seat()) is None:
        return None
    position = (table.id, table.number, room.settings.timer)
    now = time.monotonic()
    if not (isinstance(last, TimedTurn) and last.position == position):
        expire = partial(_expire, room, table, table.number, seat)
        last = TimedTurn(position, now + (room.settings.timer or 0), expire)
    noted = (by_own_clock(n.timer[1]) for n in notes if n.timer and n.timer[0] == position)
    sooner = [each for each in noted if now < each < last.deadline - _CLOCKS_DIFFER]
    return last._replace(deadline=min(sooner)) if sooner else last


def _expire(room: GameRoom, table: Table, number: int, seat: int) -> None:
    """A move that came in as the timer ran out stands, and no bot follows it."""
    if room.current is table and table.number == number and room.timed_seat() == seat:
        room.stand_in(room.host, seat)
