"""The list of drills, and the way from it to the next one."""

from datetime import date
from functools import partial
from typing import NamedTuple
from urllib.parse import quote, urlencode

from fastapi import APIRouter
from starlette.responses import HTMLResponse, RedirectResponse, Response

from pipsmith.core.game import Game
from pipsmith.core.registry import shelf
from pipsmith.learning import drill_words
from pipsmith.learning.players import Players
from pipsmith.learning.schedule import Schedule
from pipsmith.learning.sources import DAILY, Fresh, Source, dailies
from pipsmith.web.boards import board_for
from pipsmith.web.pages.drill_rounds import PlayerName, Round, TheRound, schedule_of
from pipsmith.web.pages.games import NamedGame
from pipsmith.web.site import Anyone, Site, TheSite
from pipsmith.web.templating import page
from pipsmith.web.visitors import Visitor
from pipsmith.web.zones import Zone, today

router = APIRouter(include_in_schema=False)


class Row(NamedTuple):
    """One game's row in the list."""

    game: Game
    due: int
    next_day: str
    marks: list[bool | None]


def _list(site: Site, visitor: Visitor | None, name: str, day: date) -> HTMLResponse:
    players = Players(site.database, visitor.id) if visitor else None
    player, rows = players.named(name) if players else None, []
    for game in shelf():
        if players and player:
            own = Schedule(players, player, game, day)
            next_day = drill_words.when(own.next_day, day) if own.next_day else ""
            rows.append(Row(game, len(own.due()), next_day, own.daily_marks()))
        else:
            rows.append(Row(game, 0, "", [None] * DAILY))
    return page(
        "learning/drills.html",
        rows=rows,
        boards={game.id: board_for(game.id) for game in shelf()},
        everyone=players.everyone if players else [],
        player=player,
        rounds=partial(Round, player=name),
        day=day,
    )


@router.get("/drills")
async def drill_list(
    site: TheSite, visitor: Anyone, zone: Zone, player: PlayerName = ""
) -> HTMLResponse:
    if visitor:
        site.backlog.want(visitor.id)
    drawing = partial(_list, site, visitor, player, today(zone))
    return await site.threads.run(visitor.id if visitor else None, drawing)


@router.get("/drills/{name}")
async def next_drill(
    site: TheSite, visitor: Anyone, zone: Zone, game: NamedGame, going: TheRound
) -> Response:
    def where() -> str:
        source: Source | None
        if schedule := schedule_of(site, visitor, game, going.player, today(zone)):
            source = schedule.next_of(going.series, going.kind)
        else:
            first = {"due": None, "daily": dailies(today(zone))[0], "more": Fresh.new(going.kind)}
            source = first[going.series]
        if source is None:
            return "/drills" + (f"?{urlencode({'player': going.player})}" if going.player else "")
        showing = schedule.showing(source) if schedule else 0
        return f"/drills/{game.id}/{quote(str(source), safe='')}?{going.query(showing=showing)}"

    return RedirectResponse(await site.threads.run(visitor.id if visitor else None, where), 303)
