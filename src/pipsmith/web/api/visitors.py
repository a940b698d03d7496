"""Tokens, preferences, and moving to another device."""

from asyncio import to_thread

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field
from pydantic.json_schema import SkipJsonSchema

from pipsmith.core.names import read_name
from pipsmith.store.profiles import Profiles, new_token
from pipsmith.store.tickets import Ticket
from pipsmith.web.api.shapes import Body, Name
from pipsmith.web.site import Anyone, Site, Someone, TheSite, address_of
from pipsmith.web.visitors import Coaching, Preferences, Speed, Visitor

router = APIRouter(prefix="/api", tags=["visitors"])


class Me(BaseModel):
    id: int
    owner: bool
    name: str
    coach: Coaching
    speed: Speed


class Token(BaseModel):
    token: str = Field(description="Send it as `Authorization: Bearer`. It is shown only here.")


class Wishes(Body):
    name: Name | None = None
    coach: Coaching | None = None
    speed: Speed | None = Field(None, description="Of bots, and of the page's animation.")


class TicketShape(BaseModel):
    ticket: str
    link: str


class Redemption(Body):
    ticket: str
    attempt: SkipJsonSchema[str] = Field(default_factory=new_token, min_length=16)
    """A page's own secret, with which it can ask again if the answer is lost."""
    careful: SkipJsonSchema[bool] = False
    """A person who opens someone else's link to look at it does not mean to take a second seat."""


class Entered(BaseModel):
    page: str


def _me(visitor: Visitor) -> Me:
    shown = visitor.preferences.model_dump(include={"name", "coach", "speed"})
    return Me(id=visitor.id, owner=visitor.owner, **shown)


async def issue(site: Site, visitor: Visitor, ticket: Ticket) -> TicketShape:
    await site.limiter.spend_exactly("links", visitor.id)
    code = await to_thread(site.tickets.issue, ticket)
    # After the #, it reaches no log, and no chat program uses it up for a preview.
    page = "enter" if ticket.room is None else "seat"
    return TicketShape(ticket=code, link=f"{site.address.shared}/{page}#{code}")


@router.post("/visitors", status_code=201)
async def new_visitor(request: Request, site: TheSite) -> Token:
    """A token for a program. Bots at its tables move at once."""
    _, token = await site.welcome(request, Preferences(speed="instant"))
    return Token(token=token)


@router.get("/me")
async def read_me(visitor: Someone) -> Me:
    return _me(visitor)


@router.patch("/me")
async def prefer(site: TheSite, visitor: Someone, wishes: Wishes) -> Me:
    site.limiter.spend("moves", visitor.id)
    changes = wishes.model_dump(exclude_none=True)
    if wishes.name:
        changes["name"] = read_name(wishes.name)
    await site.visitors.prefer(visitor, **changes)
    await site.live_rooms.redraw_for(visitor.id)
    return _me(visitor)


@router.post("/tickets", status_code=201)
async def own_ticket(site: TheSite, visitor: Someone) -> TicketShape:
    """A link that makes another device you, with all of your games."""
    return await issue(site, visitor, Ticket(visitor.id))


@router.post("/tickets/redeem")
async def redeem(
    request: Request, response: Response, site: TheSite, visitor: Anyone, body: Redemption
) -> Entered:
    """Use a ticket. If it makes you someone, the token comes as a cookie."""
    await site.limiter.spend_exactly("links", address_of(request))
    ticket = await to_thread(site.tickets.read, body.ticket, body.attempt)
    if ticket.room is None:
        known = visitor is not None and visitor.id == ticket.profile

        def grant() -> str | None:
            with site.tickets.spending(body.ticket, body.attempt):
                return None if known else Profiles(site.database).grant(ticket.profile)

        site.give_cookie(request, response, await to_thread(grant))
        return Entered(page="/")
    live = await site.live_rooms.enter(
        ticket.room, lambda live: ticket.profile in live.room.members
    )
    if visitor is None:
        visitor, token = await site.welcome(request, Preferences())
        site.give_cookie(request, response, token)
    device = visitor.id

    def move() -> None:
        with site.tickets.spending_in(live.room.version, body.ticket, body.attempt) as again:
            if again and live.room.member_on(device):
                return
            if body.careful:
                live.room.require_free_device(device, ticket.profile)
            live.room.move_to_device(ticket.profile, device, ticket.seat)

    await live.change(move)
    return Entered(page=f"/rooms/{live.room.id}")
