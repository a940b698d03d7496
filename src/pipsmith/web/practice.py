"""What a table made by Try again says of itself."""

from typing import Any, NamedTuple

from pipsmith.core.names import YOU
from pipsmith.tables.roll_room import RollRoom
from pipsmith.web.boards import board_for
from pipsmith.web.scene import Scene


class Practice(NamedTuple):
    words: str
    original: str
    """The page of the review that it came from."""


def practice_at(scene: Scene[Any]) -> Practice | None:
    """A game says so before its first move and after its last. A room of rolls always does."""
    room, table = scene.room, scene.table
    again = room.again if isinstance(room, RollRoom) else table and table.again
    if not again or table is None:
        return None
    original = f"/rooms/{again['room']}/matches/{again['match']}/review"
    words = "Practice, apart from your room's log." if room.game.one_roll else "Practice."
    seat = scene.state.actor
    untouched = table.again is not None and len(table.steps) == again["at"]
    if untouched and table.status == "live" and isinstance(seat, int):
        if again.get("borrowed") and not room.game.one_roll:
            words = f"Practice, in {scene.cast.whose(seat)} seat against bots."
        who = "you" if scene.names[seat] == YOU else scene.names[seat]
        chosen = board_for(room.game.id).phrase(scene, scene.state.parse(again["move"]))
        return Practice(f"{words} Last time, {who} chose “{chosen}”.", original)
    return Practice(words, original) if room.game.one_roll or table.status != "live" else None
