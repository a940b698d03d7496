"""Making a room, and what its host decides."""

from asyncio import to_thread
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response
from pydantic import BaseModel, Field, SkipValidation

from pipsmith.core.errors import BadOption
from pipsmith.core.names import read_name, reads_as_you
from pipsmith.core.registry import find
from pipsmith.core.state import Json
from pipsmith.core.text import harmless, listed
from pipsmith.store.errors import StoreError
from pipsmith.store.matches import Matches, Seat
from pipsmith.store.rooms import RoomPlan, Rooms, RoomSettings
from pipsmith.tables import holders, seating
from pipsmith.tables.daily import daily_seed
from pipsmith.tables.game_room import GameRoom
from pipsmith.tables.lobby import VACANT
from pipsmith.tables.personal import career_so_far, personal_options
from pipsmith.tables.rooms import make_lobby, make_roll_room
from pipsmith.tables.table import Table
from pipsmith.web.api.shapes import Body, Name, RoomShape, Timer, room_shape
from pipsmith.web.site import InRoom, Member, Site, Someone, TheSite, address_of, site_of
from pipsmith.web.visitors import Preferences, Visitor
from pipsmith.web.zones import Zone, today

router = APIRouter(prefix="/api/rooms", tags=["rooms"])

_NAMES_REMEMBERED = 24
_LISTED = 100


class SeatWanted(Body):
    name: Name = ""
    player: str = Field("person", description="`person`, `open` for a guest, or a bot's level.")

    def seat(self) -> Seat:
        bot = None if self.player == "person" else self.player
        return VACANT if self.player == "open" else Seat(self.name, bot)


class NewRoom(Body):
    game: str
    # The game refuses a bad one, and says which editions it has.
    edition: Annotated[int | None, SkipValidation] = Field(None, description="Edition 1 if absent.")
    options: Json = Field(default_factory=dict, description="House rules go under `house`.")
    seats: list[SeatWanted] | None = Field(
        None,
        min_length=1,
        max_length=8,
        description="With an open one, the game waits to be started.",
    )
    name: Name = Field("", description="The host's, as guests see it.")
    seed: str | int | None = None
    daily: bool = Field(
        False,
        description="Use today's seed. With no other key but `edition`, go on with today's game.",
    )
    real_dice: bool = False
    coach: bool = True
    timer: Timer | None = None


class Agreement(Body):
    name: Name | None = Field(None, description="The room's. An empty one takes its name away.")
    coach: bool | None = None
    timer: Timer | None = Field(None, description="Null turns it off.")


class NewHost(Body):
    member: int


class Invitation(BaseModel):
    link: str
    code: str


class RoomLine(BaseModel):
    id: int
    game: str
    name: str
    match: int | None
    status: str | None


async def _unless_overloaded(site: TheSite) -> None:
    site.load.require_room()


UNLESS_OVERLOADED = Depends(_unless_overloaded)
"""Ahead of all else, so that a refusal reads nothing and makes no visitor."""


async def admit_new_room(request: Request, visitor: Visitor) -> None:
    """A room's next game is never refused for the load, as its people are already playing."""
    await site_of(request).load.admit()
    await _count_new_table(request, visitor)


async def _count_new_table(request: Request, visitor: Visitor) -> None:
    await site_of(request).limiter.spend_exactly("tables", visitor.id)
    await site_of(request).limiter.spend_exactly("tables_by_address", address_of(request))


async def describe_room(site: Site, visitor: Visitor, room: int) -> RoomShape:
    member = await site.member(visitor, room, trusting=True)
    return await member.live.read(lambda: room_shape(member))


async def change_room(member: Member, act: Callable[[], object]) -> RoomShape:
    def work() -> RoomShape:
        act()
        return room_shape(member)

    return await member.change(work)


def _make(site: Site, host: Visitor, new: NewRoom, day: date) -> int:
    game = find(new.game)
    edition, options = game.read_edition(new.edition), new.options
    seats = [each.seat() for each in new.seats or ()]
    people = (read_name(seat.name) for seat in seats if not seat.bot)
    own = next((name for name in people if name and not reads_as_you(name)), "")
    name = read_name(new.name) or own or read_name(host.preferences.name)
    if game.one_roll:
        allowed = {"game", "name", "options", *(["edition"] if edition == 1 else [])}
        others = {f"options.{name}" for name in options if name != "house"}
        if extra := (new.model_fields_set - allowed) | others:
            named = listed(map(harmless, sorted(extra)))
            raise BadOption(f"A room of {game.title} takes only a name and a house, not {named}.")
        return make_roll_room(site.database, host.id, new.name, game, options.get("house"))
    for level in (seat.bot for seat in seats if seat.bot is not None):
        site.bots.require(game, level)
    if new.daily and new.seed is not None:
        raise BadOption("A daily game has today's seed. Give either daily or a seed.")
    seed = daily_seed(day) if new.daily else new.seed
    matches = Matches(site.database, host.id)
    if new.daily and new.model_fields_set <= {"game", "edition", "daily"}:
        for begun in matches.recent(
            _LISTED, game=game.id, status="live", seed=str(seed), edition=edition
        ):
            if "house" not in matches.read(begun.id).settings.options:
                return begun.room
        options = personal_options(game, career_so_far(matches, game))
    setup = game.set_up(options | game.for_players(len(seats)) if seats else options, edition)
    plan = RoomPlan(RoomSettings(host.id, game.id, new.coach, new.timer), name)
    seats = seats or seating.usual_seats(setup, real_dice=new.real_dice)
    held = holders.given_to(seats, host.id, name)
    if VACANT in held:
        return make_lobby(site.database, plan, setup, held, seed, new.real_dice)
    return Table.start(matches, setup, held, seed=seed, real_dice=new.real_dice, room=plan).room


@router.post("", status_code=201, dependencies=[UNLESS_OVERLOADED])
async def make_room(
    request: Request, site: TheSite, visitor: Someone, zone: Zone, new: NewRoom
) -> RoomShape:
    """A new table, of which you are the host."""
    await admit_new_room(request, visitor)
    room = await to_thread(_make, site, visitor, new, today(zone))
    if new.seats:
        with suppress(StoreError):
            await site.visitors.revise(visitor, partial(_remembering, new))
    return await describe_room(site, visitor, room)


def _remembering(new: NewRoom, known: Preferences) -> Json:
    people = [read_name(seat.name) for seat in new.seats or () if seat.player == "person"]
    names = tuple(filter(None, dict.fromkeys([*people, *known.names])))[:_NAMES_REMEMBERED]
    game, plan = (
        find(new.game).id,
        new.model_dump(include={"options": True, "seats": {"__all__": {"player"}}}),
    )
    if plan["options"].pop("house", None):  # The other options may be ones that only it allows.
        plan["options"] = known.tables.get(game, {}).get("options", {})
    # Those round a real table are not who plays the next game on this screen.
    tables = known.tables if new.real_dice else known.tables | {game: plan}
    return {"names": names, "tables": tables}


@router.get("")
async def list_rooms(site: TheSite, visitor: Someone) -> list[RoomLine]:
    """Your own, the latest played first."""
    rooms = await to_thread(Rooms(site.database).of, visitor.id, _LISTED)
    return [
        RoomLine(id=r.id, game=r.game, name=r.title, match=r.match, status=r.status) for r in rooms
    ]


@router.get("/{room}")
async def read_room(member: InRoom) -> RoomShape:
    return await member.live.read(lambda: room_shape(member))


@router.patch("/{room}")
async def agree(member: InRoom, body: Agreement) -> RoomShape:
    """Set the name, the timer or the coach, which cannot change during a game with guests."""

    def act() -> None:
        timed = member.room_as(GameRoom) if "timer" in body.model_fields_set else None
        room = member.room
        # Each is a save of its own, and another process may write between two.
        if body.coach is not None:
            room.up_to_date(partial(room.agree_coach, member.id, body.coach))
        if timed:
            room.up_to_date(partial(timed.set_timer, member.id, body.timer))
        if body.name is not None:
            room.up_to_date(partial(room.set_name, member.id, body.name))

    return await change_room(member, act)


@router.delete("/{room}", status_code=204, response_class=Response)
async def delete_room(member: InRoom) -> None:
    """For good. Its guests keep the games that they played to an end, but no rolls."""
    await member.change(lambda: member.room.delete(member.id))


@router.delete("/{room}/lobby", status_code=204, response_class=Response)
async def close_lobby(member: InRoom) -> None:
    """Go back to the game before it. A room that has had no game is deleted."""
    await member.change(lambda: member.room_as(GameRoom).close_lobby(member.id))


@router.get("/{room}/invitation")
async def invite(member: InRoom) -> Invitation:
    member.room.require_host(member.id, "invite")
    return Invitation(link=member.live.link, code=member.live.code)


@router.post("/{room}/host")
async def pass_host(member: InRoom, body: NewHost) -> RoomShape:
    """Make another member the host. In a crib room, the game master's secrets go with it."""
    return await change_room(member, lambda: member.room.pass_host(member.id, body.member))


@router.post("/{room}/start")
async def start(member: InRoom) -> RoomShape:
    """Begin the game, with bots in the seats that are still open."""
    return await change_room(member, lambda: member.room_as(GameRoom).start(member.id))


@router.post("/{room}/gather")
async def gather(request: Request, member: InRoom) -> RoomShape:
    """After a game, open a lobby in which to change the seats for the next."""
    await _count_new_table(request, member.visitor)
    return await change_room(member, lambda: member.room_as(GameRoom).open_lobby(member.id))


@router.post("/{room}/rematch")
async def rematch(request: Request, member: InRoom) -> RoomShape:
    """Play again, with the next seat first."""
    await _count_new_table(request, member.visitor)
    return await change_room(member, lambda: member.room_as(GameRoom).rematch(member.id))
