"""Lockwork's own routes: a visitor's records, and a draw made for a table with real cards."""

from functools import partial
from random import SystemRandom

from fastapi import APIRouter
from starlette.responses import HTMLResponse

from pipsmith.core.editions import typed_edition
from pipsmith.core.errors import IllegalMove
from pipsmith.core.state import CHANCE
from pipsmith.games.lockwork import GAME, first_state
from pipsmith.games.lockwork.web.briefing import heats, records_page
from pipsmith.games.lockwork.web.records import Career, career_of
from pipsmith.store.errors import Conflict, StaleMove
from pipsmith.store.rooms import Rooms
from pipsmith.web.api.matches import After, Moves, make_moves
from pipsmith.web.api.shapes import MatchShape
from pipsmith.web.site import Anyone, InRoom, Someone, TheSite
from pipsmith.web.templating import page
from pipsmith.web.zones import Zone

router = APIRouter(tags=["lockwork"])


@router.get("/lockwork/records", include_in_schema=False)
async def records(
    site: TheSite, visitor: Anyone, zone: Zone, edition: str | None = None
) -> HTMLResponse:
    profile = visitor.id if visitor else None
    shown = GAME.edition if edition is None else typed_edition(GAME, edition)
    career = await site.threads.run(
        profile, partial(career_of, site.database, profile, zone, shown)
    )
    moved_here = profile is not None and await site.threads.run(
        profile, partial(Rooms(site.database).has_moved_to, profile, "lockwork")
    )
    return page(
        "lockwork/records.html",
        game=GAME,
        career=career,
        heats=heats(first_state({}, shown).house, career.top_heat, career.best),
        other_editions={each: records_page(each) for each in GAME.editions if each != shown},
        moved_here=moved_here,
    )


@router.get("/api/lockwork/career")
async def read_career(
    site: TheSite, visitor: Someone, zone: Zone, edition: str | None = None
) -> Career:
    """Your own unlocks and latest runs, with one edition's best scores and feats: 1 if unnamed."""
    reading = partial(career_of, site.database, visitor.id, zone, typed_edition(GAME, edition))
    return await site.threads.run(visitor.id, reading)


@router.post("/api/lockwork/rooms/{room}/matches/{match}/draw")
async def draw_for_me(member: InRoom, match: int, body: After) -> MatchShape:
    """With real cards, have the server make the draw that is asked for. It can be undone."""

    def pick() -> str:
        table = member.room.table(member.id, match)
        if member.room.game.id != "lockwork":
            raise Conflict(f"A table of {member.room.game.title} has nothing to draw.")
        if table.number != body.after:
            raise StaleMove
        if table.state.actor != CHANCE:
            raise IllegalMove("There is nothing to draw just now.")
        return str(table.state.chance().sample(SystemRandom()))

    draw = await member.live.read(pick)
    return await make_moves(member, match, Moves(after=body.after, moves=[draw]))
