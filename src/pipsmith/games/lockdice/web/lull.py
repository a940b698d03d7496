"""What has been done since the last attack: a wait, a new lock or a rekey."""

from typing import NamedTuple

from pipsmith.games.lockdice.rules import events
from pipsmith.games.lockdice.rules.state import LockDice
from pipsmith.web.scene import Scene


class Lull(NamedTuple):
    title: str
    owner: int | None
    """Of the lock to show."""
    banner: str
    gains: tuple[events.XpGained, ...] = ()


def lull(scene: Scene[LockDice]) -> Lull | None:
    """None while the latest thing done is an attack."""
    does = scene.cast.does
    gains: tuple[events.XpGained, ...] = ()
    for event in scene.timeline.latest_events():
        match event:
            case events.Picked():
                break
            case events.XpGained():
                gains = (event, *gains)
            case events.Waited(seat=seat):
                return Lull(does(seat, "wait"), seat, "The last lock", gains)
            case events.Anchored(seat=seat, place=place):
                return Lull(f"{does(seat, 'build')} a lock", None, f"On pin {place + 1}")
            case events.LockBuilt(seat=seat):
                return Lull(f"{does(seat, 'build')} a lock", seat, "A new lock")
            case events.Rekeyed(seat=seat, owner=owner, place=place):
                return Lull(f"{does(seat, 'rekey')} a pin", owner, f"Pin {place + 1} is new")
            case events.KeyDropped(seat=seat):
                return Lull(f"{does(seat, 'change')} nothing", None, "As it was")
    return None
