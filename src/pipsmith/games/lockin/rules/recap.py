"""What a table shows of earlier play: who started each round, and the dice as they lie.

Those outlast their turn until the next one opens.
"""

from collections.abc import Iterable
from typing import NamedTuple

from pipsmith.core.event import Event
from pipsmith.core.move import Word
from pipsmith.games.lockin.rules import events
from pipsmith.games.lockin.rules.state import LockIn


class LastTurn(NamedTuple):
    seat: int
    dice: tuple[Word, ...] = ()
    target: int | None = None
    aside: int = 0
    spent: bool = False
    matches: int | None = None
    """In the latest roll, unless that was the opening one."""
    earned: bool = False
    released: bool = False
    scored: events.TurnScored | None = None


def started(state: LockIn, told: Iterable[Event]) -> set[tuple[int, int]]:
    """Each round so far as (the seat that started it, its number), if the start moves at all."""
    later = {(each.seat, each.round) for each in told if isinstance(each, events.RoundStarted)}
    return {(0, 1), *later} if state.order_changes else set()


def last_turn(state: LockIn, latest: Iterable[Event]) -> LastTurn:
    """`latest` is the events so far, the latest first."""
    told: list[Event] = []
    for event in latest:
        told.append(event)
        if isinstance(event, events.Opened):
            break
    turn = LastTurn(state.turn)
    for event in reversed(told):
        match event:
            case events.Opened():
                turn = LastTurn(event.seat, event.dice)
            case events.Locked():
                turn = turn._replace(target=event.target, aside=1)
            case events.Rolled(dice=dice, aside=aside, matches=matches):
                turn = turn._replace(dice=dice, aside=aside, matches=matches, earned=False)
            case events.ChipSpent():
                turn = turn._replace(spent=True)
            case events.ChipEarned():
                turn = turn._replace(earned=True)
            case events.ChipReleased():
                turn = turn._replace(released=True)
            case events.TurnScored():
                turn = turn._replace(scored=event)
    return turn
