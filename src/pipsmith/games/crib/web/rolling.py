"""Makes the roll that a member asks for."""

import time

from pipsmith.core.characters import one_line
from pipsmith.core.errors import BadOption
from pipsmith.core.move import Move
from pipsmith.core.names import name_key
from pipsmith.core.text import quoted, suggestion
from pipsmith.games.crib.web.log.entries import Note
from pipsmith.games.crib.web.shapes import NewRoll
from pipsmith.store.errors import Conflict
from pipsmith.store.rosters import Character
from pipsmith.tables.roll_room import RollRoom
from pipsmith.tables.table import Table


def roll(room: RollRoom, profile: int, new: NewRoll) -> Table:
    last = room.shown_to(profile)
    if new.follows not in (None, last.id if last else 0):
        raise Conflict("You have rolled since then, so that was not rolled.")
    character = None if new.character is None else room.roster.character(profile, new.character)
    virtue, rank = _virtue(new, character)
    target, note = _aim(room, profile, new)
    modifier = new.modifier + (character.modifier if character else 0)
    note = note._replace(
        at=time.time(),
        player=room.members[profile],
        character=new.character,
        virtue=virtue,
        hide_target=new.hide_target,
        label=one_line(new.label),
    )
    return room.roll(
        profile,
        {"rank": rank, "target": target, "modifier": modifier, "double_runs": new.double_runs},
        character=character,
        dice=_real_dice(new),
        secret=new.secret,
        note=note._asdict(),
    )


def _real_dice(new: NewRoll) -> str | None:
    if new.dice is None:
        return None if new.typed_dice is None else f"dice {new.typed_dice}"
    if new.typed_dice is not None:
        raise BadOption("Give either dice or typed_dice.")
    return str(Move("dice", tuple(new.dice)))


def _virtue(new: NewRoll, character: Character | None) -> tuple[str, int]:
    if new.virtue is None:
        return "", new.rank or 0
    if character is None:
        raise BadOption("A virtue is a character's. Give the character too, or a rank instead.")
    if new.rank is not None:
        raise BadOption("A virtue has its own rank. Give either a virtue or a rank.")
    # A character that was saved by 0.1 can have two virtues that look alike.
    if new.virtue in character.virtues:
        return new.virtue, character.virtues[new.virtue]
    for name, rank in character.virtues.items():
        if name_key(name) == name_key(new.virtue):
            return name, rank
    advice = suggestion(new.virtue, character.virtues)
    raise BadOption(f"{character.name} has no virtue {quoted(new.virtue)}. {advice}")


def _aim(room: RollRoom, profile: int, new: NewRoll) -> tuple[int | None, Note]:
    """The target that all may know, and a note of any that they may not."""
    target, note = new.target, Note()
    if new.foe is not None:
        if target is not None:
            raise BadOption("A foe's defence is the target. Give either a foe or a target.")
        foe = room.roster.foe(profile, new.foe)
        target, note = foe.defence, Note(foe=foe.id, foe_name=foe.name, shown=foe.shown)
    if new.hide_target:
        room.require_host(profile, "hide a target")
        if target is not None and note.shown != "nothing":
            note = note._replace(shown="name")
    if note.shown == "defence":
        return target, note
    return None, note._replace(hidden_target=target)
