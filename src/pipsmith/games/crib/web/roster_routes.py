"""Characters and foes."""

from fastapi import APIRouter, Response

from pipsmith.core.errors import BadOption
from pipsmith.games.crib.web import shapes
from pipsmith.games.crib.web.shapes import (
    LARGEST_MODIFIER,
    CharacterChange,
    CharacterShape,
    FoeShape,
)
from pipsmith.store.rosters import Character, Foe, new_id
from pipsmith.tables.roll_room import RollRoom
from pipsmith.tables.roster import Roster
from pipsmith.web.site import InRoom, Member

router = APIRouter(prefix="/api/rooms/{room}", tags=["crib"])


def _roster(member: Member) -> Roster:
    """Call it in the room's turn."""
    return member.room_as(RollRoom).roster


@router.get("/characters")
async def list_characters(member: InRoom) -> list[CharacterShape]:
    """Your own. The game master sees everyone's."""
    found = await member.live.read(lambda: _roster(member).characters(member.id))
    return list(map(CharacterShape.of, found))


@router.post("/characters", status_code=201)
async def add_character(member: InRoom, body: shapes.NewCharacter) -> CharacterShape:
    new = Character(new_id(), member.id, **body.model_dump())
    return CharacterShape.of(await member.change(lambda: _roster(member).save_character(new)))


@router.patch("/characters/{character}")
async def change_character(member: InRoom, character: int, body: CharacterChange) -> CharacterShape:
    """For its player or the game master. `virtues` replaces them all."""

    def act() -> Character:
        old = _roster(member).character(member.id, character)
        new = old._replace(**body.model_dump(exclude_none=True, exclude={"step"}))
        if abs(modifier := new.modifier + body.step) > LARGEST_MODIFIER:
            raise BadOption(f"A modifier is from -{LARGEST_MODIFIER} to {LARGEST_MODIFIER}.")
        return _roster(member).save_character(new._replace(modifier=modifier))

    return CharacterShape.of(await member.change(act))


@router.delete("/characters/{character}", status_code=204, response_class=Response)
async def delete_character(member: InRoom, character: int) -> None:
    """Its rolls stay in the log."""
    await member.change(lambda: _roster(member).delete_character(member.id, character))


@router.get("/foes")
async def list_foes(member: InRoom) -> list[FoeShape]:
    """Those that you know of."""
    found = await member.live.read(lambda: _roster(member).foes(member.id))
    return [FoeShape.of(foe, secrets=member.id == member.room.host) for foe in found]


@router.post("/foes", status_code=201)
async def add_foe(member: InRoom, body: shapes.NewFoe) -> FoeShape:
    new = Foe(new_id(), **body.model_dump())
    saved = await member.change(lambda: _roster(member).save_foe(member.id, new))
    return FoeShape.of(saved, secrets=True)


@router.patch("/foes/{foe}")
async def change_foe(member: InRoom, foe: int, body: shapes.FoeChange) -> FoeShape:
    """Earlier rolls against it stay as they were, and as hidden."""

    def act() -> Foe:
        member.room.require_host(member.id, "change the foes")
        new = _roster(member).foe(member.id, foe)._replace(**body.model_dump(exclude_none=True))
        return _roster(member).save_foe(member.id, new)

    return FoeShape.of(await member.change(act), secrets=True)


@router.delete("/foes/{foe}", status_code=204, response_class=Response)
async def delete_foe(member: InRoom, foe: int) -> None:
    await member.change(lambda: _roster(member).delete_foe(member.id, foe))
