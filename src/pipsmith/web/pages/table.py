"""A room's page, the socket that keeps it up to date, and the ways in."""

import asyncio
from contextlib import suppress
from typing import Any

from fastapi import APIRouter, Request, WebSocket, WebSocketDisconnect
from starlette.responses import HTMLResponse, RedirectResponse, Response

from pipsmith.core.errors import PipsmithError
from pipsmith.core.names import Cast
from pipsmith.store.errors import NotFound
from pipsmith.store.tickets import TICKET_MINUTES
from pipsmith.tables.game_room import GameRoom
from pipsmith.tables.pacing import paced_map
from pipsmith.tables.saved_match import DamagedMatch
from pipsmith.web.api.seats import invited_to, member_ticket, seat_ticket
from pipsmith.web.api.visitors import own_ticket
from pipsmith.web.boards import board_for
from pipsmith.web.frames import scene_of
from pipsmith.web.guard import log
from pipsmith.web.limits import TooMany
from pipsmith.web.pages import deleting
from pipsmith.web.pages.rules import rules_page
from pipsmith.web.site import Anyone, InRoom, Member, TheSite, member_of
from pipsmith.web.templating import page
from pipsmith.web.watcher import GONE, Watcher
from pipsmith.web.zones import Zone

router = APIRouter(include_in_schema=False)
router.include_router(deleting.router)

HEARTBEAT_SECONDS = 10
"""A page that hears nothing for much longer than this knows that its connection is lost."""

_TRY_LATER = 1013
_QUESTION, _ANSWER = "?", '{"here":true}'


@router.get("/rooms/{room}")
async def table(request: Request, member: InRoom, zone: Zone) -> HTMLResponse:
    live, game = member.live, member.room.game
    try:
        frame = await live.read(lambda: live.frame(member.visitor, zone))
    except DamagedMatch as error:
        log.warning("%s", error)
        hosting = member.id == live.room.host
        return page("room/damaged.html", status=409, room=live.room, hosting=hosting, words=error)
    answer = page(
        "room/table.html", room=live.room, game=game, board=board_for(game.id), frame=frame
    )
    member.site.give_cookie(request, answer)
    return answer


@router.websocket("/rooms/{room}/live")
async def follow(socket: WebSocket, room: int, zone: Zone, aside: bool = False) -> None:
    """Frames go out. A page acts through the API, and here can only check its connection."""
    await socket.accept()
    with suppress(WebSocketDisconnect):
        try:
            member = await member_of(socket, room)
        except PipsmithError as error:
            return await socket.close(GONE if isinstance(error, NotFound) else _TRY_LATER)
        watcher = Watcher(member.visitor, aside=aside, zone=zone)
        sending = asyncio.create_task(_send(socket, watcher))
        answering = asyncio.create_task(_answer_checks(socket, member, watcher))
        try:
            await member.live.watch(watcher)
            await asyncio.wait([sending, answering], return_when=asyncio.FIRST_COMPLETED)
        except PipsmithError as error:
            await socket.close(_TRY_LATER, str(error))
        finally:
            sending.cancel()
            answering.cancel()
            member.live.unwatch(watcher)


async def _answer_checks(socket: WebSocket, member: Member, watcher: Watcher) -> None:
    """Until the page leaves, says anything else, or asks too often. Scripts cannot send pings."""
    with suppress(TooMany):
        while (await socket.receive()).get("text") == _QUESTION:
            member.site.limiter.spend("moves", member.visitor.id)
            watcher.post(_ANSWER)


async def _send(socket: WebSocket, watcher: Watcher) -> None:
    with suppress(WebSocketDisconnect, RuntimeError):
        while True:
            try:
                async with asyncio.timeout(HEARTBEAT_SECONDS):
                    message = await watcher.outbox.get()
            except TimeoutError:
                message = "{}"
            if isinstance(message, int):
                return await socket.close(message)
            await socket.send_text(message)


@router.get("/rooms/{room}/invite")
async def invite(member: InRoom) -> HTMLResponse:
    member.room.require_host(member.id, "invite")
    room, changes = member.room, await member.live.read(lambda: member.room.house_rules)
    return _link_page("room/invite.html", member, member.live.link, room=room, changes=changes)


@router.get("/rooms/{room}/rules")
async def rules(member: InRoom) -> HTMLResponse:
    room = member.room
    return rules_page(
        room.game, await member.live.read(lambda: room.house_rules), f"/rooms/{room.id}"
    )


def _link_page(template: str, member: Member, link: str, **values: Any) -> HTMLResponse:
    reachable, owner = member.site.address.reachable, member.visitor.owner
    return page(template, link=link, reachable=reachable, owner=owner, **values)


def _moved_with(room: GameRoom, number: int) -> str:
    seat = room.seats[number]
    if seat.holder is None or len(room.seats_of(seat.holder, room.seats)) > 1:
        return f"the seat “{seat.name}”"
    role = ", as the host too" if seat.holder == room.host else ""
    return f"{Cast([seat.name]).whose(0)} place at this table{role}"


@router.get("/rooms/{room}/device")
async def another_device(
    member: InRoom, seat: int | None = None, guest: int | None = None
) -> HTMLResponse:
    moving = ""
    if seat is not None:
        ticket = await seat_ticket(member, seat)
        moving = _moved_with(member.room_as(GameRoom), seat)
    elif guest is not None:
        ticket = await member_ticket(member, guest)
        moving = f"the place of {member.room.name(guest)} here, with their characters"
    else:
        ticket = await own_ticket(member.site, member.visitor)
    return _link_page(
        "room/device.html", member, ticket.link, moving=moving, minutes=TICKET_MINUTES
    )


@router.get("/rooms/{room}/matches/{match}/log")
async def whole_log(member: InRoom, match: int) -> Response:
    if member.room.game.one_roll:  # Each roll is a match, and the log is of them all.
        return RedirectResponse(f"/rooms/{member.room.id}/rolls", 303)

    def look() -> HTMLResponse:
        scene = scene_of(member.room, member.room.table(member.id, match), member.id)
        steps = (step for step in reversed(scene.timeline.steps) if step.events)
        lines = paced_map(lambda step: " ".join(e.tell(scene.names) for e in step.events), steps)
        return page("room/log.html", lines=lines)

    return await member.live.read(look)


@router.get("/join/{room}/{code}")
async def join(request: Request, site: TheSite, visitor: Anyone, room: int, code: str) -> Response:
    with suppress(NotFound):  # To a member even a cancelled link is a way back.
        await member_of(request, room)
        return RedirectResponse(f"/rooms/{room}", 303)
    live = await invited_to(site, room, code)
    found = live.room
    seats, host = await live.read(lambda: (found.seats, found.own_name(found.host)))
    before = found.people.devices.get(visitor.id) if visitor else None
    return page(
        "room/join.html",
        room=found,
        board=board_for(found.game.id),
        code=code,
        seats=seats,
        host=host,
        changes=await live.read(lambda: found.house_rules),
        returning=before is not None and any(seat.holder == before for seat in seats),
        name=visitor.preferences.name if visitor else "",
    )


@router.get("/join/{room}/{code}/rules")
async def rules_before_joining(site: TheSite, room: int, code: str) -> HTMLResponse:
    live = await invited_to(site, room, code)
    changes = await live.read(lambda: live.room.house_rules)
    return rules_page(live.room.game, changes, f"/join/{room}/{code}")
