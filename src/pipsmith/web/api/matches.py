"""Playing a match, and looking back at it."""

from asyncio import to_thread
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from pydantic import Field
from starlette.convertors import IntegerConvertor, register_url_convertor
from starlette.responses import JSONResponse

from pipsmith.core.move import MOVE_LENGTH
from pipsmith.core.state import Json
from pipsmith.learning.reviews import coach_key
from pipsmith.store.errors import Conflict
from pipsmith.store.matches import Matches
from pipsmith.store.reviews import ReviewKey
from pipsmith.store.rooms import NoSuchRoom
from pipsmith.tables.holders import names_for
from pipsmith.tables.records import ambiguous, doubt, go_on_from, guessed, read_with_past
from pipsmith.tables.rooms import try_again
from pipsmith.tables.table import Table
from pipsmith.tables.timeline import Past
from pipsmith.web.api.rooms import UNLESS_OVERLOADED, admit_new_room, describe_room
from pipsmith.web.api.shapes import Body, MatchShape, RoomShape, match_shape
from pipsmith.web.guard import UPLOADS
from pipsmith.web.limits import MATCH_ENTRIES, TooLarge
from pipsmith.web.numbers import PASTED
from pipsmith.web.reviews import Reviewing
from pipsmith.web.site import (
    InRoom,
    LookingBack,
    Member,
    Site,
    Someone,
    TheSite,
    member_of,
    mover_in,
)
from pipsmith.web.templating import macros
from pipsmith.web.visitors import Visitor
from pipsmith.web.workers.shares import Share

router = APIRouter(tags=["matches"])

_MATCH = "/api/rooms/{room}/matches/{match}"
_WAIT_SECONDS = 25


class After(Body):
    after: int = Field(description="The match's `number`, as last seen.")


class Moves(After):
    moves: list[Annotated[str, Field(max_length=MOVE_LENGTH)]] = Field(
        min_length=1, max_length=10, description="Usually one. Several stand or fall together."
    )


class Decision(Body):
    at: int = Field(ge=0, description="How many of the moves to keep.")


async def _change_match(member: Member, match: int, act: Callable[[], None]) -> MatchShape:
    def work() -> MatchShape:
        act()
        return match_shape(member, member.room.table(member.id, match))

    return await member.change(work)


_IN_PATH = [
    {"name": name, "in": "path", "required": True, "schema": {"type": "integer"}}
    for name in ("room", "match")
]


class _Id(IntegerConvertor):
    """Python refuses to read a number of thousands of digits."""

    regex = "[0-9]{1,19}"


register_url_convertor("id", _Id())


# It reads its own path, since FastAPI's way of doing so was a fifth of the event loop's work.
@router.post(
    "/api/rooms/{room:id}/matches/{match:id}/moves", openapi_extra={"parameters": _IN_PATH}
)
async def play(request: Request, body: Moves) -> MatchShape:
    """Make a move. It is answered only once it is committed."""
    room, match = request.path_params["room"], request.path_params["match"]
    with suppress(NoSuchRoom):
        return await make_moves(await mover_in(request, room), match, body)
    return await make_moves(await member_of(request, room), match, body)


async def make_moves(member: Member, match: int, body: Moves) -> MatchShape:
    if body.after >= MATCH_ENTRIES:
        raise TooLarge(f"A game here takes at most {MATCH_ENTRIES:,} moves.")

    def act() -> None:
        member.require_playing()
        member.room.play(member.id, match, body.moves, body.after)

    return await _change_match(member, match, act)


@router.get(_MATCH)
async def read_match(
    member: LookingBack,
    match: int,
    after: Annotated[
        int | None, Query(description=f"Wait up to {_WAIT_SECONDS} s for a later `number`."), PASTED
    ] = None,
) -> MatchShape:
    def table() -> Table:
        return member.room.table(member.id, match)

    if after is not None:
        await member.live.until(lambda: table().number != after, _WAIT_SECONDS)
    return await member.live.read(lambda: match_shape(member, table()))


@router.post(f"{_MATCH}/undo")
async def undo(member: InRoom, match: int, body: After) -> MatchShape:
    """Take back your last entry. Dealt dice and cards always stand."""
    member.require_playing()
    act = partial(member.room.undo, member.id, match, body.after)
    return await _change_match(member, match, act)


@router.post(f"{_MATCH}/abandon")
async def abandon(member: InRoom, match: int, body: After) -> MatchShape:
    act = partial(member.room.abandon, member.id, match, body.after)
    return await _change_match(member, match, act)


@router.post(f"{_MATCH}/hint")
async def hint(member: InRoom, match: int) -> Json:
    """Each move's value, as `pipsmith advise` gives it. The game then counts as hinted."""
    member.site.limiter.spend("hints", member.visitor.id)
    member.require_playing()
    return (await member.live.coach.hint(member.visitor, member.id, match)).report()


@router.get(f"{_MATCH}/record")
async def download(member: LookingBack, match: int) -> Response:
    record = await member.live.read(lambda: member.room.table(member.id, match).record(member.id))
    name = f'attachment; filename="{record.setup.game.id}-{match}.json"'
    headers = {"content-disposition": name}
    return Response(record.encode(), media_type="application/json", headers=headers)


def ended_table(member: Member, match: int) -> Table:
    """A review of a game in play would give hints, even where the coach is off."""
    table = member.room.table(member.id, match)
    if table.status == "live":
        raise Conflict("The review opens when the game is over.")
    return table


async def review_job(member: Member, match: int) -> Reviewing:
    """A waiting page keeps asking, so the record is built only for its first request."""
    table = await member.live.read(partial(ended_table, member, match))
    position, reviews = (match, table.number), member.site.reviews
    if (job := reviews.at(position)) is None:
        record = await member.live.read(lambda: ended_table(member, match).record())
        key = ReviewKey(*position, await to_thread(coach_key, record.setup.game))
        job = await reviews.of(record, member.visitor.id, key)
        job.positions.add(position)
    return job


@router.get(f"{_MATCH}/review")
async def read_review(member: LookingBack, match: int) -> Json:
    """Luck and error in a game that is over, as `pipsmith review` gives them."""
    review = await (await review_job(member, match)).result()
    assert review
    seats = await member.live.read(lambda: ended_table(member, match).seats)
    return replace(review, names=names_for(member.id, seats)).report()


@router.post(f"{_MATCH}/retry", status_code=201)
async def retry(request: Request, member: LookingBack, match: int, body: Decision) -> RoomShape:
    """Go on from a decision in a game that is over, at a new table of your own."""
    await admit_new_room(request, member.visitor)
    site, visitor = member.site, member.visitor
    again = await member.live.read(
        lambda: try_again(member.room, ended_table(member, match), member.id, body.at)
    )
    past = await site.pool.run(Share(visitor.id), partial(Past.of, again.record))
    return await _open_table(site, visitor, lambda matches: again.start(matches, past))


async def _open_table(site: Site, visitor: Visitor, start: Callable[[Matches], Table]) -> RoomShape:
    table = await site.threads.run(visitor.id, partial(start, Matches(site.database, visitor.id)))
    await site.live_rooms.add_room_of(table)
    return await describe_room(site, visitor, table.room)


_RECORD = {"required": True, "content": {"application/json": {"schema": {"type": "object"}}}}


@router.post(
    UPLOADS,
    status_code=201,
    response_model=RoomShape,
    dependencies=[UNLESS_OVERLOADED],
    openapi_extra={"requestBody": _RECORD},
)
async def upload(
    request: Request,
    site: TheSite,
    visitor: Someone,
    ask: Annotated[bool, Query(include_in_schema=False)] = False,
) -> RoomShape | Response:
    """Bring a record to a new table, to review it or to play on."""
    await admit_new_room(request, visitor)
    reading = partial(read_with_past, await request.body(), MATCH_ENTRIES)
    record, past = await site.pool.run(Share(visitor.id), reading)
    levels = site.bots.levels(record.setup.game)
    # A page can put a question to its person. A program gets the guess.
    if ask and ambiguous(record, past, levels):
        guess, why = guessed(record, levels), doubt(record, levels)
        form = macros("record_question.html").form(guess, why, levels)
        return JSONResponse({"question": form})
    return await _open_table(site, visitor, lambda it: go_on_from(it, record, past, levels))
