"""One running server's parts, and how a route gets at them and at its visitor."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Annotated, TypeVar

from fastapi import Depends, Path, Request, Response
from starlette.requests import HTTPConnection

from pipsmith.store.database import Database
from pipsmith.store.errors import Conflict
from pipsmith.store.rooms import NoSuchRoom
from pipsmith.store.tickets import Tickets
from pipsmith.tables.game_room import GameRoom
from pipsmith.tables.own_bots.loaded import OwnBots
from pipsmith.tables.room import Forbidden, Room
from pipsmith.web.address import Address
from pipsmith.web.backlog import Backlog
from pipsmith.web.drills import Drills
from pipsmith.web.keys import server_key, signed
from pipsmith.web.limiter import Limiter
from pipsmith.web.limits import Rates
from pipsmith.web.live_room import LiveRoom, Services
from pipsmith.web.live_rooms import LiveRooms
from pipsmith.web.load import Load
from pipsmith.web.peers import Peers
from pipsmith.web.refusals import Unknown
from pipsmith.web.reviews import Reviews
from pipsmith.web.threads import Threads
from pipsmith.web.visitors import Preferences, Visitor, Visitors
from pipsmith.web.workers.pool import Pool
from pipsmith.web.workers.worker import Worker
from pipsmith.web.workshop.trials import Trials

_COOKIE = "pipsmith-"
_COOKIES_TRIED = 5
_COOKIE_SECONDS = 400 * 24 * 3600
"""As long as browsers allow. The home page and each table renew it."""

_T = TypeVar("_T")
_R = TypeVar("_R", bound=Room)


class Site:
    def __init__(
        self,
        database: Database,
        address: Address,
        rates: Rates,
        workers: Sequence[Worker] = (),
        bots: OwnBots | None = None,
    ) -> None:
        self.database, self.address = database, address
        self.bots = bots or OwnBots()
        self.key = server_key(database)
        self.peers = Peers(database)
        scratch = self.peers.scratch
        self.limiter = Limiter(rates, scratch, self.key)
        self.visitors = Visitors(database, self.key, self.peers)
        self.tickets = Tickets(database)
        self.pool = Pool(workers, processes=lambda: len(self.peers.others) + 1)
        self.threads = Threads()
        self.reviews = Reviews(self.limiter, self.pool, database, scratch)
        self.backlog = Backlog(database, self.reviews, self.pool, scratch)
        self.drills = Drills(self.pool)
        self.trials = Trials(self.limiter, self.pool, scratch, self.key)
        services = Services(address, self.key, self.pool, self.threads, self.bots, self.peers)
        self.live_rooms = LiveRooms(database, self.visitors, services)
        self.load = Load(self.live_rooms.rooms)
        # Cookies take no account of ports, so two data folders on one machine need two names.
        self.cookie = _COOKIE + signed(self.key, "cookie")[:6]

    async def visitor(
        self, connection: HTTPConnection, *, trusting: bool = False
    ) -> Visitor | None:
        scheme, _, token = connection.headers.get("authorization", "").partition(" ")
        for each in [token.strip()] if scheme.lower() == "bearer" else self._cookies(connection):
            if visitor := await self.visitors.holding(each, trusting=trusting):
                return visitor
        return None

    def _cookies(self, connection: HTTPConnection) -> list[str]:
        """A backup restored without its key has a new cookie name, but knows the old tokens."""
        jar = connection.cookies
        if self.cookie in jar:
            return [jar[self.cookie]]
        return [jar[name] for name in jar if name.startswith(_COOKIE)][:_COOKIES_TRIED]

    async def member(
        self, visitor: Visitor | None, room: int, *, trusting: bool = False
    ) -> "Member":
        """Who a visitor is in a room, or was until they left."""
        if visitor is None:
            raise NoSuchRoom
        live = await self.live_rooms.enter(
            room, lambda live: visitor.id in live.room.people.devices, trusting=trusting
        )
        if (member := live.room.people.devices.get(visitor.id)) is None:
            raise NoSuchRoom
        return Member(self, visitor, live, member)

    async def welcome(self, request: Request, preferences: Preferences) -> tuple[Visitor, str]:
        await self.limiter.spend_exactly("visitors", address_of(request))
        return await self.visitors.welcome(preferences)

    def give_cookie(self, request: Request, response: Response, token: str | None = None) -> None:
        """Set a token, or renew the one that came."""
        if token := token or request.cookies.get(self.cookie):
            secure = request.url.scheme == "https"
            response.set_cookie(self.cookie, token, _COOKIE_SECONDS, httponly=True, secure=secure)

    async def close(self) -> None:
        await self.live_rooms.close()
        self.drills.close()
        # These give up their claims, so that another process can go on at once.
        await asyncio.gather(self.backlog.close(), self.reviews.close(), self.trials.close())
        await self.pool.close()
        await self.limiter.settle()
        await self.peers.leave()


def address_of(request: Request) -> str:
    return request.client.host if request.client else ""


def site_of(connection: HTTPConnection) -> Site:
    site: Site = connection.app.state.site
    return site


@dataclass(frozen=True)
class Member:
    """A visitor, in a room that they belong to."""

    site: Site
    visitor: Visitor
    live: LiveRoom
    id: int
    """The same on each of their devices, unlike the visitor's."""

    @property
    def room(self) -> Room:
        return self.live.room

    def room_as(self, kind: type[_R]) -> _R:
        if not isinstance(self.room, kind):
            has = "seats" if issubclass(kind, GameRoom) else "log of rolls"
            raise Conflict(f"A table of {self.room.game.title} has no {has}.")
        return self.room

    @property
    def present(self) -> bool:
        return self.room.member_on(self.visitor.id) == self.id

    def require_playing(self) -> None:
        if not self.room.plays_on(self.visitor.id):
            raise Forbidden("You are playing on another device. To come back, press Play here.")

    async def change(self, act: Callable[[], _T]) -> _T:
        self.site.limiter.spend("moves", self.visitor.id)

        def as_member() -> _T:
            # They may have been removed while this waited for its turn.
            if not self.present:
                raise NoSuchRoom
            return act()

        return await self.live.change(as_member)


async def member_of(connection: HTTPConnection, room: Annotated[int, Path()]) -> Member:
    return _present(await _past_or_present(connection, room))


async def mover_in(connection: HTTPConnection, room: int) -> Member:
    """As `member_of`, but from memory. It is only for a change that must write to succeed.

    The write is refused if the room has changed meanwhile, and is then judged anew. Memory may be
    wrong about who a device is, so after a NoSuchRoom ask `member_of`.
    """
    site = site_of(connection)
    visitor = await site.visitor(connection, trusting=True)
    return _present(await site.member(visitor, room, trusting=True))


def _present(member: Member) -> Member:
    if not member.present:
        raise NoSuchRoom
    member.live.heard_from(member.id)
    return member


async def _past_or_present(connection: HTTPConnection, room: Annotated[int, Path()]) -> Member:
    site = site_of(connection)
    return await site.member(await site.visitor(connection), room)


async def _site(request: Request) -> Site:
    return site_of(request)


async def _anyone(request: Request) -> Visitor | None:
    return await site_of(request).visitor(request)


async def _someone(request: Request, response: Response) -> Visitor:
    """A browser becomes a visitor when it first does something. A program asks for a token."""
    site = site_of(request)
    if visitor := await site.visitor(request):
        return visitor
    if "origin" not in request.headers or "authorization" in request.headers:
        raise Unknown("Get a token from POST /api/visitors, and send it as a bearer token.")
    visitor, token = await site.welcome(request, Preferences())
    site.give_cookie(request, response, token)
    return visitor


TheSite = Annotated[Site, Depends(_site)]
Anyone = Annotated[Visitor | None, Depends(_anyone)]
Someone = Annotated[Visitor, Depends(_someone)]
InRoom = Annotated[Member, Depends(member_of)]
LookingBack = Annotated[Member, Depends(_past_or_present)]
"""For routes that read one match. The room says which matches someone who has left may see."""
