"""One drill at the table. Each answer to it is also a page of its own."""

import asyncio
from dataclasses import dataclass, replace
from datetime import date
from functools import partial
from typing import Annotated, Any, NamedTuple

from fastapi import APIRouter, Depends, Query, Request
from starlette.responses import HTMLResponse

from pipsmith.coach.advice import Advice, shown
from pipsmith.coach.mistakes import described
from pipsmith.core.evaluation import Appraisal
from pipsmith.core.game import Game
from pipsmith.core.house_rules import house_rules
from pipsmith.core.move import MOVE_LENGTH, Move
from pipsmith.core.state import Json
from pipsmith.learning import drill_words
from pipsmith.learning.drills import Drill, Posed, Search
from pipsmith.learning.positions import state_of
from pipsmith.learning.schedule import Schedule, search_for
from pipsmith.learning.sources import DAILY, Daily, Own, Source, read_source
from pipsmith.store.errors import NotFound
from pipsmith.web.boards import board_for
from pipsmith.web.drills import NoneFound
from pipsmith.web.exercises import Answer, asking, exercise_page, in_place, looking_on
from pipsmith.web.frames import Frame, draw_scene
from pipsmith.web.numbers import PASTED
from pipsmith.web.pages.drill_rounds import Round, TheRound, schedule_of
from pipsmith.web.pages.games import NamedGame
from pipsmith.web.pages.rules import rules_page
from pipsmith.web.scene import Scene
from pipsmith.web.site import Anyone, Site, Someone, TheSite, address_of
from pipsmith.web.templating import macros, page
from pipsmith.web.thinker import wait_words
from pipsmith.web.visitors import Visitor
from pipsmith.web.workers.pool import Stopping
from pipsmith.web.zones import Zone, today

router = APIRouter(include_in_schema=False)

_PATIENCE = 2.0
"""Seconds to wait for a drill before saying that it is being looked for."""
_VALUES_SHOWN = 3

Showing = Annotated[int, Query(ge=0, le=10**6), PASTED]


class Value(NamedTuple):
    words: str
    value: str
    reason: str
    right: bool
    chosen: bool


def _worth(advice: Advice, appraisal: Appraisal) -> str:
    """Points may count more than the score does, so only their gaps mean anything to a player."""
    if advice.unit == "win":
        return shown(appraisal, advice.unit)
    if loss := advice.loss(appraisal.move):
        return f"{max(loss, 0.1):,.1f} less"
    return "best" if appraisal is advice.moves[0] else "as good"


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

    @property
    def url(self) -> str:
        return f"/drills/{self.game.id}/{self.source}"

    async def posing(self, request: Request) -> "asyncio.Task[Posed]":
        site, schedule, source = self.site, self.schedule, self.source
        if self.showing > (schedule.showing(source) if schedule else 0):
            raise NotFound("That drill has not come back yet.")
        whose = self.visitor.id if self.visitor else None
        same_for_all = not (self.showing or isinstance(source, Own))
        key = self.game.id, str(source), self.showing, None if same_for_all else whose
        if not site.drills.known(key):
            site.limiter.spend("hints", whose or address_of(request))
        # Even a known drill is looked up, as the game that it is from may have been deleted.
        way: partial[Drill] | Search
        if not (self.showing or isinstance(source, Own)):
            way = search_for(self.game, source, self.day)
        elif schedule:
            way = await site.threads.run(whose, partial(schedule.find, source))
        else:
            raise NotFound("There is no such drill among yours.")
        return site.drills.begin(key, self.game, way, self.showing, whose)

    def frame(self, posed: Posed, typed: str) -> Frame:
        scene, parts = asking(self.site, posed.position, "drill"), macros("learning/drill.html")
        if typed:
            regions, words = self._answered(scene, posed, scene.state.parse(typed))
        else:
            regions, prompt = draw_scene(scene)
            lead = drill_words.origin(self.source, posed, self.showing)
            regions["coach"] = macros("room/dock.html").says(prompt, lead)
            words = f"{lead} {prompt}"
        speed = self.visitor.preferences.speed if self.visitor else "normal"
        rules = f"{self.url}/rules?{self.going.query(showing=self.showing)}"
        regions["nav"] = parts.nav(self.game, scene.house_rules, rules, self.going.player, speed)
        return Frame(None, int(bool(typed)), f"Drill · {self.game.title}", regions, words)

    def _answered(self, scene: Scene[Any], posed: Posed, move: Move) -> tuple[dict[str, str], str]:
        advice, phrase = posed.advice, partial(board_for(self.game.id).phrase, scene)
        best, verdict, parts = advice.moves[0], posed.verdict(move), macros("learning/drill.html")
        values = [
            Value(
                phrase(it.move),
                _worth(advice, it),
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
    reading = partial(schedule_of, site, visitor, game, going.player, day)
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
    # While the server restarts, the page goes on asking.
    if not task.done() or isinstance(task.exception(), Stopping):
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


@router.get("/drills/{name}/{drill}/rules")
async def drill_rules(request: Request, asked: TheDrill) -> HTMLResponse:
    posed = await asyncio.shield(await asked.posing(request))
    back = f"{asked.url}?{asked.going.query(showing=asked.showing)}"
    return rules_page(asked.game, house_rules(posed.position.setup), back)


@router.post("/api/drills/{name}/{drill}")
async def answer(request: Request, visitor: Someone, asked: TheDrill, body: Answer) -> Json:
    site, typed = asked.site, body.moves[0]
    site.limiter.spend("hints", visitor.id)
    posed = await asyncio.shield(await asked.posing(request))

    def judge() -> Frame:
        # A first answer is what makes a browser a visitor.
        schedule = asked.schedule or schedule_of(site, visitor, asked.game, "", asked.day)
        assert schedule
        move = state_of(posed.position).parse(typed)
        schedule.answer(asked.source, asked.showing, posed, move)
        return replace(asked, schedule=schedule).frame(posed, typed)

    frame = await site.threads.run(visitor.id, judge)
    return in_place(frame, "?" + asked.going.query(showing=asked.showing, move=typed))
