"""The crib's own pages: characters, foes, the whole log, and a way in for real dice."""

from asyncio import to_thread
from itertools import islice
from typing import Annotated

from fastapi import APIRouter
from starlette.responses import HTMLResponse, RedirectResponse, Response

from pipsmith.core.names import name_key
from pipsmith.games.crib.rules.house import TOP_RANK
from pipsmith.games.crib.web.ledger import log_of
from pipsmith.games.crib.web.roll_routes import LISTED
from pipsmith.games.crib.web.shapes import LARGEST_MODIFIER, LARGEST_TARGET, VIRTUES
from pipsmith.store.rooms import Rooms
from pipsmith.store.rosters import Character, Rosters
from pipsmith.tables.roll_room import RollRoom
from pipsmith.tables.rooms import own_roll_room
from pipsmith.web.numbers import PASTED
from pipsmith.web.site import Anyone, InRoom, TheSite
from pipsmith.web.templating import page
from pipsmith.web.zones import Zone

router = APIRouter(include_in_schema=False)


@router.get("/crib/real-dice")
def real_dice(site: TheSite, visitor: Anyone) -> Response:
    """The room that the home page's Play opens, ready for typing."""
    if visitor and (room := own_roll_room(site.database, visitor.id, "crib")):
        return RedirectResponse(f"/rooms/{room}#real-dice", 303)
    return page("crib/real_dice.html")


@router.get("/rooms/{room}/characters")
async def characters(member: InRoom, edit: Annotated[int | None, PASTED] = None) -> HTMLResponse:
    room = member.room_as(RollRoom)

    def look() -> tuple[list[Character], Character | None, list[Character]]:
        here = {name_key(each.name) for each in room.roster.own(member.id)}
        own = Rosters(room.database).characters_of(member.visitor.id)
        elsewhere = {key: each for each in own if (key := name_key(each.name)) not in here}
        edited = None if edit is None else room.roster.character(member.id, edit)
        return room.roster.characters(member.id), edited, list(elsewhere.values())

    known, edited, elsewhere = await member.live.read(look)
    return page(
        "crib/characters.html",
        room=room,
        viewer=member.id,
        characters=known,
        edited=edited,
        elsewhere=elsewhere,
        ranks=range(TOP_RANK + 1),
        most_virtues=VIRTUES,
        largest=LARGEST_MODIFIER,
    )


@router.get("/rooms/{room}/foes")
async def foes(member: InRoom) -> HTMLResponse:
    room = member.room_as(RollRoom)
    room.require_host(member.id, "change the foes")
    found = await member.live.read(lambda: room.roster.foes(member.id))
    return page("crib/foes.html", room=room, foes=found, largest=LARGEST_TARGET)


@router.get("/rooms/{room}/rolls")
async def rolls(
    member: InRoom, zone: Zone, before: Annotated[int | None, PASTED] = None
) -> HTMLResponse:
    room = member.room_as(RollRoom)
    host = member.id == room.host
    tables = await to_thread(
        lambda: list(islice(room.whole_log(secrets=host, before=before), LISTED + 1))
    )
    return page(
        "crib/rolls.html",
        room=room,
        host=host,
        log=await to_thread(log_of, room, member.id, tables[:LISTED], zone),
        earlier=tables[LISTED - 1].id if len(tables) > LISTED else None,
        later=None if before is None else await to_thread(_later_page, room, host, before),
    )


def _later_page(room: RollRoom, secrets: bool, before: int) -> str:
    """The query of the page that ends where this one begins."""
    matches = Rooms(room.database).matches(room.id, secrets=secrets)
    later = [match for match in matches if match >= before]
    return f"?before={later[-LISTED - 1]}" if len(later) > LISTED else ""
