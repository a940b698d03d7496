"""A player's progress in one game."""

import time
from datetime import tzinfo
from functools import partial
from typing import Any
from urllib.parse import urlencode

from fastapi import APIRouter
from starlette.responses import HTMLResponse, RedirectResponse, Response

from pipsmith.core.evaluation import Unit
from pipsmith.core.game import Game
from pipsmith.core.registry import game_ids, shelf
from pipsmith.learning import progress_words
from pipsmith.learning.lessons import has_lesson
from pipsmith.learning.players import Players
from pipsmith.learning.progress import Progress, by_unit
from pipsmith.learning.schedule import Schedule
from pipsmith.store.played import Played
from pipsmith.web.boards import board_for
from pipsmith.web.pages.drill_rounds import PlayerName, Round
from pipsmith.web.pages.games import NamedGame, quick_start
from pipsmith.web.pages.progress_graph import error_graph
from pipsmith.web.site import Anyone, Site, TheSite
from pipsmith.web.templating import page
from pipsmith.web.visitors import Visitor
from pipsmith.web.zones import Zone, day_at, today

router = APIRouter(include_in_schema=False)

_PATIENCE = 1.0
"""Seconds to wait for the latest games' reviews, before showing the rest without them."""
_HABITS_SHOWN = 5


@router.get("/progress")
async def latest_game(site: TheSite, visitor: Anyone) -> Response:
    latest = None
    if visitor:
        latest = await site.threads.run(visitor.id, Played(site.database, visitor.id).latest_game)
    return RedirectResponse(f"/progress/{latest if latest in game_ids() else shelf()[0].id}", 303)


@router.get("/progress/{name}")
async def progress_page(
    site: TheSite,
    visitor: Anyone,
    zone: Zone,
    game: NamedGame,
    player: PlayerName = "",
    unit: Unit | None = None,
) -> HTMLResponse:
    waiting = 0
    if visitor:
        site.backlog.want(visitor.id, game)
        count = partial(
            site.threads.run, visitor.id, partial(site.backlog.waiting, visitor.id, game)
        )
        if waiting := await count():
            await site.backlog.settle(_PATIENCE)
            waiting = await count()
    drawing = partial(_page, site, visitor, zone, game, player, unit, waiting)
    return await site.threads.run(visitor.id if visitor else None, drawing)


def _page(
    site: Site,
    visitor: Visitor | None,
    zone: tzinfo | None,
    game: Game,
    name: str,
    unit: Unit | None,
    waiting: int,
) -> HTMLResponse:
    values: dict[str, Any] = {
        "progress": None,
        "everyone": [],
        "units": [],
        "due": 0,
        "left_out": "",
    }
    if visitor:
        players = Players(site.database, visitor.id)
        player = players.named(name)
        schedule = Schedule(players, player, game, today(zone))
        played = by_unit(schedule.history.games)
        values |= {"everyone": players.everyone, "player": player, "units": sorted(played)}
        values["due"] = len(schedule.due())
        values["left_out"] = progress_words.left_out(game, schedule.history)
        if played:
            shown = unit if unit and unit in played else next(iter(played))
            values |= _drawn(Progress(game, played[shown], time.time()), zone)
    return page(
        "learning/progress.html",
        game=game,
        games=shelf(),
        start=quick_start(site, visitor, game),
        board=board_for(game.id),
        has_lesson=has_lesson(game),
        words=progress_words,
        waiting=waiting,
        whose=urlencode({"player": name} if name else {}),
        rounds=partial(Round, player=name),
        **values,
    )


def _drawn(progress: Progress, zone: tzinfo | None) -> dict[str, Any]:
    ends = progress.decided[:1] + progress.decided[1:][-1:]
    return {
        "progress": progress,
        "graph": error_graph(progress) if progress.decided else None,
        "days": [day_at(each.played_at or 0, zone) for each in ends],
        "habits": progress.habits[:_HABITS_SHOWN],
    }
