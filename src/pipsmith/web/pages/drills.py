"""The list of drills, and one drill at the table. Each answer is also a page of its own."""

import asyncio
from dataclasses import dataclass, replace
from datetime import date
from functools import partial
from typing import Annotated, Any, NamedTuple
from urllib.parse import quote, urlencode

from fastapi import APIRouter, Depends, Query, Request
from starlette.responses import HTMLResponse, RedirectResponse, Response

from pipsmith.coach.advice import shown
from pipsmith.coach.mistakes import described
from pipsmith.core.game import Game
from pipsmith.core.move import MOVE_LENGTH, Move
from pipsmith.core.names import NAME_LENGTH
from pipsmith.core.registry import shelf
from pipsmith.core.state import Json
from pipsmith.learning import drill_words
from pipsmith.learning.drills import Posed
from pipsmith.learning.players import Players
from pipsmith.learning.schedule import Schedule, Series, search_for
from pipsmith.learning.sources import DAILY, Daily, Fresh, Own, Source, dailies, read_source
from pipsmith.store.errors import NotFound
from pipsmith.web.boards import board_for
from pipsmith.web.drills import NoneFound
from pipsmith.web.exercises import Answer, asking, exercise_page, in_place, looking_on
from pipsmith.web.frames import Frame, draw_scene
from pipsmith.web.numbers import PASTED
from pipsmith.web.pages.games import NamedGame
from pipsmith.web.scene import Scene
from pipsmith.web.site import Anyone, Site, Someone, TheSite, address_of
from pipsmith.web.templating import macros, page
from pipsmith.web.thinker import wait_words
from pipsmith.web.visitors import Visitor
from pipsmith.web.zones import Zone, today

router = APIRouter(include_in_schema=False)

_PATIENCE = 2.0
"""Seconds to wait for a drill before saying that it is being looked for."""
_VALUES_SHOWN = 3

PlayerName = Annotated[str, Query(max_length=NAME_LENGTH)]


@dataclass(frozen=True)
class Round:
    """The drills that someone is going through. Every address on the way carries it."""

    series: Series = "due"
    kind: Annotated[str, Query(max_length=100)] = ""
    player: PlayerName = ""

    def query(self, **more: object) -> str:
        given = {"series": self.series, "kind": self.kind, "player": self.player, **more}
        return urlencode({name: value for name, value in given.items() if value})


TheRound = Annotated[Round, Depends()]
Showing = Annotated[int, Query(ge=0, le=10**6), PASTED]


class Shelf(NamedTuple):
    """One game's row in the list."""

    game: Game
    due: int
    next_day: str
    marks: list[bool | None]


class Value(NamedTuple):
    words: str
    value: str
    reason: str
    right: bool
    chosen: bool


def _schedule(
    site: Site, visitor: Visitor | None, game: Game, player: str, day: date
) -> Schedule | None:
    """Someone who has yet to do anything here has none."""
    if visitor is None:
        return None
    players = Players(site.database, visitor.id)
    return Schedule(players, players.named(player), game, day)


def _hub(site: Site, visitor: Visitor | None, name: str, day: date) -> HTMLResponse:
    players = Players(site.database, visitor.id) if visitor else None
    player, shelves = players.named(name) if players else None, []
    for game in shelf():
        if players and player:
            own = Schedule(players, player, game, day)
            next_day = drill_words.when(own.next_day, day) if own.next_day else ""
            shelves.append(Shelf(game, len(own.due()), next_day, own.daily_marks()))
        else:
            shelves.append(Shelf(game, 0, "", [None] * DAILY))
    return page(
        "learning/drills.html",
        shelves=shelves,
        boards={game.id: board_for(game.id) for game in shelf()},
        everyone=players.everyone if players else [],
        player=player,
        rounds=partial(Round, player=name),
        day=day,
    )


@router.get("/drills")
async def hub(site: TheSite, visitor: Anyone, zone: Zone, player: PlayerName = "") -> HTMLResponse:
    if visitor:
        site.backlog.want(visitor.id)
    drawing = partial(_hub, site, visitor, player, today(zone))
    return await site.threads.run(visitor.id if visitor else None, drawing)


@router.get("/drills/{name}")
async def next_drill(
    site: TheSite, visitor: Anyone, zone: Zone, game: NamedGame, going: TheRound
) -> Response:
    def where() -> str:
        source: Source | None
        if schedule := _schedule(site, visitor, game, going.player, today(zone)):
            source = schedule.next_of(going.series, going.kind)
        else:
            first = {"due": None, "daily": dailies(today(zone))[0], "more": Fresh.new(going.kind)}
            source = first[going.series]
        if source is None:
            return "/drills" + (f"?{urlencode({'player': going.player})}" if going.player else "")
        showing = schedule.showing(source) if schedule else 0
        return f"/drills/{game.id}/{quote(str(source), safe='')}?{going.query(showing=showing)}"

    return RedirectResponse(await site.threads.run(visitor.id if visitor else None, where), 303)


@dataclass(frozen=True)
class Asked:
    """One showing of one drill, to one visitor."""

    site: Site
    visitor: Visitor | None
    game: Game
    source: Source
    showing: int
    going: Round
    day: date
    schedule: Schedule | None

    async def posing(self, request: Request) -> "asyncio.Task[Posed]":
        site, schedule, source = self.site, self.schedule, self.source
        if self.showing > (schedule.showing(source) if schedule else 0):
            raise NotFound("That drill has not come back yet.")
        whose = self.visitor.id if self.visitor else None
        common = not (self.showing or isinstance(source, Own))
        key = self.game.id, str(source), self.showing, None if common else whose
        if task := site.drills.known(key):
            return task
        site.limiter.spend("hints", whose or address_of(request))
        if common and not isinstance(source, Own):
            way: Any = search_for(self.game, source, self.day)
        elif schedule:
            way = await site.threads.run(whose, partial(schedule.find, source))
        else:
            raise NotFound("There is no such drill among yours.")
        return site.drills.begin(key, self.game, way, self.showing, whose)

    def frame(self, posed: Posed, typed: str) -> Frame:
        scene, parts = asking(self.site, posed.position), macros("learning/drill.html")
        if typed:
            regions, words = self._answered(scene, posed, scene.state.parse(typed))
        else:
            regions, prompt = draw_scene(scene)
            lead = drill_words.origin(self.source, posed, self.showing)
            regions["coach"], words = (
                macros("room/dock.html").says(prompt, lead),
                f"{lead} {prompt}",
            )
        speed = self.visitor.preferences.speed if self.visitor else "normal"
        regions["nav"] = parts.nav(self.game, self.going.player, speed)
        return Frame(None, int(bool(typed)), f"Drill · {self.game.title}", regions, words)

    def _answered(self, scene: Scene[Any], posed: Posed, move: Move) -> tuple[dict[str, str], str]:
        advice, phrase = posed.advice, partial(board_for(self.game.id).phrase, scene)
        best, verdict, parts = advice.moves[0], posed.verdict(move), macros("learning/drill.html")
        values = [
            Value(
                phrase(it.move),
                shown(it, advice.unit),
                it.reason,
                not advice.loss(it.move),
                it.move == move,
            )
            for it in advice.moves
        ]
        few = values[:_VALUES_SHOWN]
        if not any(each.chosen for each in few):
            few[-1] = next(each for each in values if each.chosen)
        lead = drill_words.verdict(posed, move)
        better = f"Better was “{phrase(best.move)}”. " if verdict != "right" else ""
        words = better + (best.reason if better else advice.of(move).reason)
        regions, _ = draw_scene(looking_on(scene, advice))
        regions["log"] = parts.values(few)
        regions["coach"] = parts.says(words, lead, verdict)
        regions["actions"] = parts.actions(
            f"/drills/{self.game.id}?{self.going.query()}",
            self._left(),
            self._back(),
            values,
            advice,
            described(self.game, posed.original.kind),
        )
        return regions, f"{lead} {words}"

    def _left(self) -> int | None:
        """How many more there are in this round, if it has an end."""
        if self.schedule is None or self.going.series == "more":
            return None
        if self.going.series == "daily":
            return self.schedule.daily_marks().count(None)
        return len(self.schedule.due())

    def _back(self) -> str:
        answered = self.schedule.answered.get(str(self.source)) if self.schedule else None
        return drill_words.when(answered.due_day, self.day) if answered and answered.due_day else ""


async def _asked(
    site: TheSite,
    visitor: Anyone,
    zone: Zone,
    game: NamedGame,
    drill: str,
    going: TheRound,
    showing: Showing = 0,
) -> Asked:
    source, day = read_source(drill), today(zone)
    reading = partial(_schedule, site, visitor, game, going.player, day)
    schedule = await site.threads.run(visitor.id if visitor else None, reading)
    return Asked(site, visitor, game, source, showing, going, day, schedule)


TheDrill = Annotated[Asked, Depends(_asked)]


@router.get("/drills/{name}/{drill}")
async def drill_page(
    request: Request, asked: TheDrill, move: Annotated[str, Query(max_length=MOVE_LENGTH)] = ""
) -> HTMLResponse:
    site, game, task = asked.site, asked.game, await asked.posing(request)
    await asyncio.wait([task], timeout=_PATIENCE)
    shared: dict[str, Any] = {"game": game, "board": board_for(game.id), "going": asked.going}
    if not task.done():
        words = wait_words("coach", warming=True) if site.pool.warming(game.id) else ""
        return page("learning/no_drill.html", waiting=True, words=words, **shared)
    try:
        drawing = partial(asked.frame, task.result(), move)
    except NoneFound as error:
        return page("learning/no_drill.html", waiting=False, words=str(error), **shared)
    if isinstance(daily := asked.source, Daily) and daily.number < DAILY and not asked.showing:
        # The next is found while this one is thought about.
        await replace(asked, source=daily._replace(number=daily.number + 1)).posing(request)
    whose = asked.visitor.id if asked.visitor else None
    return exercise_page(game, await site.threads.run(whose, drawing))


@router.post("/api/drills/{name}/{drill}")
async def answer(request: Request, visitor: Someone, asked: TheDrill, body: Answer) -> Json:
    site, typed = asked.site, body.moves[0]
    site.limiter.spend("hints", visitor.id)
    posed = await asyncio.shield(await asked.posing(request))

    def judge() -> Frame:
        # A first answer is what makes a browser a visitor.
        schedule = asked.schedule or _schedule(site, visitor, asked.game, "", asked.day)
        assert schedule
        move = asking(site, posed.position).state.parse(typed)
        schedule.answer(asked.source, asked.showing, posed, move)
        return replace(asked, schedule=schedule).frame(posed, typed)

    frame = await site.threads.run(visitor.id, judge)
    return in_place(frame, "?" + asked.going.query(showing=asked.showing, move=typed))
