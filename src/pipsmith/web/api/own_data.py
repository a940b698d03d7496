"""What is a visitor's own: taking a copy, removing a game, and being erased."""

from collections.abc import Iterator
from functools import partial
from tempfile import TemporaryFile
from typing import IO, Annotated

from fastapi import APIRouter, Depends, Request, Response
from starlette.responses import StreamingResponse

from pipsmith.core.registry import shelf
from pipsmith.store.erasing import erase
from pipsmith.store.errors import Conflict
from pipsmith.store.versions import versions_of
from pipsmith.tables.game_room import GameRoom
from pipsmith.tables.room import Forbidden
from pipsmith.web.download import write_download
from pipsmith.web.refusals import Unknown
from pipsmith.web.site import Anyone, LookingBack, TheSite
from pipsmith.web.visitors import Visitor

router = APIRouter(prefix="/api", tags=["visitors"])

_PART_BYTES = 64 * 1024
_ZIP = {"description": "A zip file.", "content": {"application/zip": {}}}


async def _known(visitor: Anyone) -> Visitor:
    """Unlike other requests, these do not make a visitor of a browser that is none."""
    if visitor is None:
        raise Unknown("This server keeps nothing of yours.")
    return visitor


_Known = Annotated[Visitor, Depends(_known)]


@router.get("/me/data", response_class=Response, responses={200: _ZIP})
async def download(site: TheSite, visitor: _Known) -> Response:
    """A record of each of your games, and in `about.json` all else that is kept of you."""
    await site.limiter.spend_exactly("downloads", visitor.id)
    file = TemporaryFile()  # noqa: SIM115  It is closed once it has been sent.
    try:
        await write_download(site, visitor, file)
    except BaseException:
        file.close()
        raise
    headers = {
        "content-disposition": 'attachment; filename="pipsmith.zip"',
        "content-length": str(file.tell()),
    }
    return StreamingResponse(_parts(file), media_type="application/zip", headers=headers)


def _parts(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        file.seek(0)
        yield from iter(partial(file.read, _PART_BYTES), b"")


@router.delete("/me", status_code=204, response_class=Response)
async def erase_me(request: Request, response: Response, site: TheSite, visitor: _Known) -> None:
    """For good, on all of your devices. Others' games keep your moves, without your name."""
    if visitor.owner:
        raise Forbidden("You own this server's data, so cannot be erased from it.")
    rolls = [game.id for game in shelf() if game.one_roll]
    changed = await site.threads.run(visitor.id, partial(erase, site.database, visitor.id, rolls))
    site.visitors.forget(visitor)
    await site.trials.forget(visitor.id)
    versions = await site.threads.run(visitor.id, partial(versions_of, site.database, changed))
    for room in changed:
        if live := site.live_rooms.rooms.get(room):
            await live.catch_up(versions.get(room))
    if site.cookie in request.cookies:
        response.delete_cookie(site.cookie)


@router.delete("/rooms/{room}/matches/{match}", status_code=204, response_class=Response)
async def remove_from_history(member: LookingBack, match: int) -> None:
    """Take a game that is over out of your history and progress. Others keep it in theirs."""
    member.site.limiter.spend("moves", member.visitor.id)
    room = member.room
    if not isinstance(room, GameRoom):
        raise Conflict("A roll stays in its room's log until the room is deleted.")
    await member.live.change(partial(room.remove_from_history, member.id, match))
