"""The set-up, which stays on the bench until the first attack."""

from typing import NamedTuple

from pipsmith.games.lockdice.rules import events
from pipsmith.games.lockdice.rules.state import LockDice
from pipsmith.web.scene import Scene

_STEPS = {"centre": 1, "start": 1, "share": 2, "anchor": 3, "personal": 3}


class Opening(NamedTuple):
    step: int
    centre: int | None
    rolls: list[tuple[str, int | None, bool]]
    """The latest roll to start: who, the face, and whether it matched."""
    stamp: int
    words: str
    outcome: str


def opening(scene: Scene[LockDice]) -> Opening:
    state, names, throws = scene.state, scene.names, scene.timeline.every(events.StartRolled)
    centre = next((each.face for each in scene.timeline.every(events.CentreRolled)), None)
    rolls: list[tuple[str, int | None, bool]] = [(name, None, False) for name in names]
    words = f"The centre die: {centre or 'not yet rolled'}."
    if throws:
        last = throws[-1]
        pairs = zip(last.seats, last.dice, strict=True)
        rolls = [(names[seat], face, seat in last.matched) for seat, face in pairs]
        words += f" {last.tell(names)}"
    outcome = "" if state.starter is None else scene.cast.does(state.starter, "start")
    return Opening(_STEPS.get(state.phase, 4), centre, rolls, len(throws), words, outcome)
