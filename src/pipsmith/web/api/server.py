"""The server itself: its health, its games, and who can reach it."""

from asyncio import to_thread
from importlib.metadata import version
from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field

from pipsmith.core.registry import shelf
from pipsmith.core.state import Json
from pipsmith.store.matches import Matches
from pipsmith.tables.room import Forbidden
from pipsmith.web.launch import proof
from pipsmith.web.site import Someone, TheSite
from pipsmith.web.workers.pool import Stopping

router = APIRouter(tags=["server"])

_VERSION = version("pipsmith")


class Health(BaseModel):
    status: str
    version: str
    rooms: int
    proof: str | None


class GameShape(BaseModel):
    id: str
    title: str
    edition: int = Field(description="The newest. A room that names none gets edition 1.")
    options: Json
    bots: list[str]


class Network(BaseModel):
    url: str


@router.get("/health")
async def health(
    site: TheSite,
    challenge: Annotated[str, Query(max_length=64, include_in_schema=False)] = "",
) -> Health:
    """503 if this process is stopping or cannot read the saved games. `rooms` are in memory."""
    if site.address.closing:
        raise Stopping
    await to_thread(Matches(site.database).last_number, 1)
    proved = proof(site.key, challenge, site.address.local) if challenge else None
    return Health(status="ok", version=_VERSION, rooms=len(site.live_rooms.rooms), proof=proved)


@router.get("/api/games")
def list_games(site: TheSite) -> list[GameShape]:
    """Each game, with its options at their defaults."""
    return [
        GameShape(
            id=g.id,
            title=g.title,
            edition=g.edition,
            options=g.set_up({}).options,
            bots=list(site.bots.levels(g)),
        )
        for g in shelf()
    ]


@router.post("/api/network")
async def open_to_network(site: TheSite, visitor: Someone) -> Network:
    """Let devices on this computer's network in, until the server stops. For the owner only."""
    if not visitor.owner:
        raise Forbidden("Only the owner of this computer can open it to the network.")
    await site.address.open_to_network()
    await site.visitors.prefer(visitor, opened_network=True)
    await site.live_rooms.redraw_for(visitor.id)
    return Network(url=site.address.shared)
