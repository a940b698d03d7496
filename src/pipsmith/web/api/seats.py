"""Coming and going, and who sits where."""

from fastapi import APIRouter, Response
from pydantic import Field

from pipsmith.store.errors import NotFound
from pipsmith.store.rooms import NoSuchRoom
from pipsmith.store.tickets import Ticket
from pipsmith.tables.game_room import GameRoom
from pipsmith.tables.roll_room import RollRoom
from pipsmith.web.api.rooms import change_room
from pipsmith.web.api.shapes import Body, Name, RoomShape, room_shape
from pipsmith.web.api.visitors import TicketShape, issue
from pipsmith.web.keys import same_secret
from pipsmith.web.live_room import LiveRoom
from pipsmith.web.site import InRoom, Member, Site, Someone, TheSite

router = APIRouter(prefix="/api/rooms/{room}", tags=["seats"])


class Arrival(Body):
    code: str = Field(description="The last part of the invitation's link.")
    name: Name
    sit: bool = Field(True, description="Take the first open seat. False is to watch.")


class Named(Body):
    name: Name = ""


class Level(Body):
    level: str


async def invited_to(site: Site, room: int, code: str) -> LiveRoom:
    try:
        return await site.live_rooms.enter(room, lambda live: same_secret(code, live.code))
    except NoSuchRoom:
        raise NotFound("That link no longer works. Ask the host for a new one.") from None


@router.post("/members")
async def join(site: TheSite, visitor: Someone, room: int, body: Arrival) -> RoomShape:
    await site.limiter.spend_exactly("links", visitor.id)
    live = await invited_to(site, room, body.code)

    def act() -> RoomShape:
        if not same_secret(body.code, live.code):
            raise NoSuchRoom
        live.room.join(visitor.id, body.name, sit=body.sit)
        return room_shape(Member(site, visitor, live, live.room.people.devices[visitor.id]))

    shape = await live.change(act)
    await site.visitors.prefer(visitor, name=live.room.name(shape.you))
    return shape


@router.patch("/members/me")
async def rename(member: InRoom, body: Named) -> RoomShape:
    """Change the name by which the room knows you."""
    shape = await change_room(member, lambda: member.room.rename(member.id, body.name))
    await member.site.visitors.prefer(member.visitor, name=member.room.name(member.id))
    return shape


@router.delete("/members/me", status_code=204, response_class=Response)
async def leave(member: InRoom) -> None:
    await remove(member, member.id)


@router.post("/members/{guest}/ticket", status_code=201)
async def member_ticket(member: InRoom, guest: int) -> TicketShape:
    """In a room of rolls, a link that moves a player and their characters to another device."""
    member.room_as(RollRoom).require_movable(member.id, guest)
    return await issue(member.site, member.visitor, Ticket(guest, member.room.id))


@router.delete("/members/{guest}", status_code=204, response_class=Response)
async def remove(member: InRoom, guest: int) -> None:
    """Leave, or as the host remove a guest, which also cancels the old link."""
    await member.change(lambda: member.room.remove(member.id, guest))


@router.post("/seats")
async def add_seat(member: InRoom) -> RoomShape:
    return await change_room(member, lambda: member.room_as(GameRoom).add_seat(member.id))


@router.delete("/seats/{seat}")
async def drop_seat(member: InRoom, seat: int) -> RoomShape:
    return await change_room(member, lambda: member.room_as(GameRoom).drop_seat(member.id, seat))


@router.post("/seats/{seat}/take")
async def take(member: InRoom, seat: int, body: Named) -> RoomShape:
    """Sit in an open seat. One visitor may hold several, under different names."""
    room, device = member.room_as(GameRoom), member.visitor.id
    return await change_room(member, lambda: room.sit(member.id, device, seat, body.name))


@router.post("/seats/{seat}/free")
async def free(member: InRoom, seat: int) -> RoomShape:
    """Open a seat to anyone in the room. In play, a bot plays it."""
    return await change_room(member, lambda: member.room_as(GameRoom).vacate(member.id, seat))


@router.post("/seats/{seat}/bot")
async def seat_bot(member: InRoom, seat: int, body: Level) -> RoomShape:
    room = member.room_as(GameRoom)
    room.require_host(member.id, "seat a bot")
    member.site.bots.require(room.game, body.level)
    return await change_room(member, lambda: room.seat_bot(member.id, seat, body.level))


@router.post("/seats/{seat}/away")
async def away(member: InRoom, seat: int) -> RoomShape:
    """Have a bot play a seat until its holder reconnects, moves or says that they are back."""
    return await change_room(member, lambda: member.room_as(GameRoom).stand_in(member.id, seat))


@router.post("/back")
async def back(member: InRoom) -> RoomShape:
    """Take your seats back from a bot, or from another of your devices."""
    room = member.room_as(GameRoom)
    return await change_room(member, lambda: room.come_back(member.id, member.visitor.id))


@router.post("/seats/{seat}/ticket", status_code=201)
async def seat_ticket(member: InRoom, seat: int) -> TicketShape:
    """A link that moves this seat to the device that opens it, and with an only seat its holder."""
    room = member.room_as(GameRoom)
    ticket = await member.live.read(
        lambda: Ticket(room.holder_of(member.id, seat), room.id, room.seats[seat].name)
    )
    return await issue(member.site, member.visitor, ticket)
