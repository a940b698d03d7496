"""What a member needs for their next roll, set as it was for their last."""

from typing import NamedTuple

from pipsmith.core.state import Json
from pipsmith.games.crib.rules.house import TOP_RANK
from pipsmith.games.crib.rules.state import PLACES, Crib
from pipsmith.games.crib.web.log.entries import Note
from pipsmith.games.crib.web.shapes import LABEL_LENGTH, LARGEST_MODIFIER, LARGEST_TARGET, FoeShape
from pipsmith.store.rosters import Character
from pipsmith.tables.roll_room import RollRoom
from pipsmith.web.scene import Scene


class Pick(NamedTuple):
    """A button that rolls."""

    name: str
    body: Json
    rank: int
    modifier: int = 0

    @property
    def dice(self) -> int:
        return len(PLACES) + self.rank


class Roller(NamedTuple):
    ranks: list[Pick]
    characters: list[tuple[Character, list[Pick]]]
    again: Pick
    foes: list[FoeShape]
    foe: int | None
    target: int | None
    hide_target: bool
    may_hide: bool
    """Whether to offer secrets: to a game master with a group, if only one that is yet to come."""
    label_length: int = LABEL_LENGTH
    largest_modifier: int = LARGEST_MODIFIER
    largest_target: int = LARGEST_TARGET


def roller(scene: Scene[Crib], room: RollRoom) -> Roller:
    options, host = scene.state.options, scene.viewer == room.host
    note = Note(**scene.table.note) if scene.table else Note()
    ranks = [Pick(f"Rank {rank}", {"rank": rank}, rank) for rank in range(TOP_RANK + 1)]
    characters = [(each, _picks(each)) for each in room.roster.own(scene.viewer)]
    same = (
        pick
        for each, picks in characters
        for pick in picks
        if each.id == note.character and pick.body.get("virtue", "") == note.virtue
    )
    # Someone who was the game master then, and is not now, would roll against it in the open.
    target = note.hidden_target if note.hide_target and host else options.target
    foes = [FoeShape.of(foe, secrets=host) for foe in room.roster.foes(scene.viewer)]
    # Only a room that is meant for others asks for its host's name.
    for_others = room.shared or bool(room.members[room.host] or foes)
    hiding = note.hide_target or bool(scene.table and scene.table.secret)
    return Roller(
        ranks,
        characters,
        next(same, ranks[options.rank]),
        foes,
        note.foe,
        target if note.foe is None else None,
        note.hide_target,
        host and (for_others or hiding),
    )


def _picks(one: Character) -> list[Pick]:
    """Any roll that is not on a listed virtue is at rank 0."""
    picks = [
        Pick(name, {"character": one.id, "virtue": name}, rank, one.modifier)
        for name, rank in one.virtues.items()
    ]
    return [*picks, Pick("Other", {"character": one.id}, 0, one.modifier)]
