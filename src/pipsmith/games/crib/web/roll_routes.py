"""Rolling, and the log."""

from asyncio import to_thread
from datetime import UTC, tzinfo
from functools import partial
from itertools import islice
from typing import Annotated

from fastapi import APIRouter, Query, Response

from pipsmith.games.crib.web.log.entries import Players
from pipsmith.games.crib.web.log.export import CSV_HEADING, Writer, as_csv, as_text, written
from pipsmith.games.crib.web.rolling import roll
from pipsmith.games.crib.web.shapes import NewRoll, RollShape, Swaps
from pipsmith.store.matches import Matches
from pipsmith.store.rooms import Rooms
from pipsmith.tables.roll_room import LOG_SHOWN, RollRoom
from pipsmith.tables.table import NotYourMove
from pipsmith.web.limits import MATCH_ENTRIES, TooLarge
from pipsmith.web.numbers import PASTED
from pipsmith.web.site import InRoom, Member
from pipsmith.web.workers.shares import Share
from pipsmith.web.zones import Zone

router = APIRouter(prefix="/api/rooms/{room}", tags=["crib"])

LISTED = 100
_ROLLS_A_JOB = 500

Secrets = Annotated[bool, Query(description="False gives the game master a copy for players.")]


@router.post("/rolls", status_code=201)
async def make_roll(member: InRoom, body: NewRoll) -> RollShape:
    """Roll. If your last roll is still open, it is kept as it lies."""
    room = member.room_as(RollRoom)
    member.site.limiter.spend("rolls", member.visitor.id)
    return await member.change(lambda: RollShape.of(room, member.id, roll(room, member.id, body)))


@router.get("/rolls")
async def list_rolls(
    member: InRoom,
    before: Annotated[
        int | None, Query(description="A roll's id, for earlier ones."), PASTED
    ] = None,
    limit: Annotated[int, Query(ge=1, le=LISTED), PASTED] = LOG_SHOWN,
) -> list[RollShape]:
    """The log, the latest first."""
    room = member.room_as(RollRoom)
    tables = islice(room.whole_log(secrets=member.id == room.host, before=before), limit)
    return await to_thread(lambda: [RollShape.of(room, member.id, each) for each in tables])


@router.get("/rolls/{match}")
async def read_roll(member: InRoom, match: int) -> RollShape:
    room = member.room_as(RollRoom)
    return await member.live.read(
        lambda: RollShape.of(room, member.id, room.table(member.id, match))
    )


@router.put("/rolls/{match}/swaps")
async def arrange(member: InRoom, match: int, body: Swaps) -> RollShape:
    """Set all of an open roll's swaps at once. With none, the dice lie as they were rolled."""
    room = member.room_as(RollRoom)
    if body.after >= MATCH_ENTRIES:
        raise TooLarge(f"A roll here takes at most {MATCH_ENTRIES:,} moves.")

    def act() -> RollShape:
        table = room.table(member.id, match)
        if not room.actors_of(member.id, table):
            raise NotYourMove("That is someone else's roll.")
        table.play_instead(*body.moves, after=body.after)
        return RollShape.of(room, member.id, table)

    return await member.change(act)


@router.get("/rolls.txt", response_class=Response)
async def export_text(member: InRoom, zone: Zone, secrets: Secrets = True) -> Response:
    """The whole log, the earliest first, with a line for each roll."""
    return await _export(member, zone, secrets, as_text, "txt", "text/plain")


@router.get("/rolls.csv", response_class=Response)
async def export_csv(member: InRoom, zone: Zone, secrets: Secrets = True) -> Response:
    """The whole log, the earliest first, for a spreadsheet."""
    return await _export(member, zone, secrets, as_csv, "csv", "text/csv", CSV_HEADING)


async def _export(
    member: Member,
    zone: tzinfo | None,
    secrets: bool,
    write: Writer,
    ending: str,
    kind: str,
    heading: str = "",
) -> Response:
    room, site, visitor = member.room_as(RollRoom), member.site, member.visitor.id
    await site.limiter.spend_exactly("exports", visitor)
    secrets, players = secrets and member.id == room.host, Players.of(room)
    latest_first = await site.threads.run(
        visitor, partial(Rooms(site.database).matches, room.id, secrets=secrets)
    )
    matches, parts = latest_first[::-1], [heading]
    for start in range(0, len(matches), _ROLLS_A_JOB):
        wanted = matches[start : start + _ROLLS_A_JOB]
        rolls = await site.threads.run(visitor, partial(Matches(site.database).rows, wanted))
        writing = partial(written, write, players, rolls, secrets, zone or UTC)
        parts.append(await site.pool.run(Share(visitor), writing))
    name = f"crib-room-{room.id}{'-with-secrets' if secrets else ''}.{ending}"
    headers = {"content-disposition": f'attachment; filename="{name}"'}
    return Response("".join(parts), media_type=kind, headers=headers)
