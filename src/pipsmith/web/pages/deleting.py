"""The question before a room, a lobby or a game is deleted, and the page for a room that has gone.

None of it takes a replay, so a damaged game can be deleted like any other.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from fastapi import APIRouter, Request
from starlette.responses import HTMLResponse, RedirectResponse, Response

from pipsmith.store.errors import Conflict, NotFound
from pipsmith.store.keepers import kept_in
from pipsmith.tables.game_room import TOO_SOON_TO_REMOVE, GameRoom
from pipsmith.web.site import Anyone, Member, TheSite, site_of
from pipsmith.web.templating import page

router = APIRouter(prefix="/rooms/{room}", include_in_schema=False)


async def _ask(request: Request, room: int, question: Callable[[Member], HTMLResponse]) -> Response:
    """In a second tab, what it would ask about may have gone already."""
    site = site_of(request)
    with suppress(NotFound):
        member = await site.member(await site.visitor(request), room)
        return await member.live.read(partial(question, member))
    return page("deleting/already.html")


def _guests(member: Member) -> list[str]:
    return [name for each, name in member.room.members.items() if each != member.id]


def _require_host(member: Member, to: str) -> None:
    if not member.present:
        raise NotFound
    member.room.require_host(member.id, to)


@router.get("/delete")
async def delete_room(request: Request, room: int) -> Response:
    return await _ask(request, room, _about_the_room)


def _about_the_room(member: Member) -> HTMLResponse:
    _require_host(member, "delete the table")
    room = member.room
    kept = [] if room.game.one_roll else kept_in(room.database, room.id)
    ended = [each for each in kept if each.status != "live"]
    return page(
        "deleting/room.html",
        room=room,
        guests=_guests(member),
        in_play=len(ended) < len(kept),
        own_games=len({each.match for each in ended if each.member == member.id}),
        others_have_games=any(each.member != member.id for each in ended),
    )


@router.get("/close")
async def close_lobby(request: Request, room: int) -> Response:
    return await _ask(request, room, _about_the_lobby)


def _about_the_lobby(member: Member) -> HTMLResponse:
    _require_host(member, "close the lobby")
    room = member.room_as(GameRoom)
    first = room.lobby_to_close(member.id).follows is None
    return page("deleting/lobby.html", room=room, guests=_guests(member), first=first)


@router.get("/matches/{match}/remove")
async def remove_game(request: Request, room: int, match: int) -> Response:
    return await _ask(request, room, partial(_about_the_game, match))


def _about_the_game(match: int, member: Member) -> HTMLResponse:
    room = member.room_as(GameRoom)
    kept = kept_in(room.database, room.id)
    own = [each for each in kept if (each.match, each.member) == (match, member.id)]
    if not own:
        raise NotFound
    if own[0].status == "live":
        raise Conflict(TOO_SOON_TO_REMOVE)
    left = [each for each in kept if each not in own]
    return page(
        "deleting/game.html",
        room=room,
        match=match,
        others_have_it=any(each.match == match for each in left),
        last_of_its_room=not left and room.lobby is None,
    )


@router.get("/gone")
async def gone(site: TheSite, visitor: Anyone, room: int) -> Response:
    """Where a page goes when its socket is shut. A stranger's is as for a room that never was."""
    if visitor is None:
        return RedirectResponse("/data", 303)
    kept: list[int] = []
    with suppress(NotFound):
        member = await site.member(visitor, room)
        if member.room.members:
            return RedirectResponse(f"/rooms/{room}" if member.present else "/#left", 303)
        every = await member.live.read(partial(kept_in, site.database, room))
        kept = [each.match for each in every if each.device == visitor.id]
    return page("deleting/gone.html", room=room, kept=kept)
