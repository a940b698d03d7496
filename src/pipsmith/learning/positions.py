"""A position for one person to move in, as a record that ends there and names nobody."""

from collections.abc import Iterable

from pipsmith.core.game import Setup
from pipsmith.core.match import replay
from pipsmith.core.record import Record
from pipsmith.core.state import State
from pipsmith.store.matches import Seat
from pipsmith.tables import seating


def state_of(position: Record) -> State:
    state = position.setup.first_state
    for _, after in replay(position):
        state = after
    return state


def seated_for_one(setup: Setup, moves: Iterable[object]) -> Record:
    """Whoever is to move is "You", and the others are bots."""
    written = tuple(map(str, moves))
    mover = state_of(Record(setup, (), written)).actor
    bots = [None if seat == mover else "random" for seat in range(setup.first_state.players)]
    names = tuple(seat.name for seat in seating.named(setup, [Seat("", bot) for bot in bots]))
    return Record(setup, names, written, tuple(bot and seating.STAND_IN for bot in bots), False)
