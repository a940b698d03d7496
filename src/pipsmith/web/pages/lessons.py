"""A game's lesson, a step at a time. Each step, and each answer to it, is a page of its own."""

from functools import partial
from typing import Annotated
from urllib.parse import urlencode

from fastapi import APIRouter, Query
from starlette.responses import HTMLResponse

from pipsmith.core.game import Game
from pipsmith.core.move import MOVE_LENGTH
from pipsmith.core.state import Json
from pipsmith.learning.lessons import lesson
from pipsmith.store.errors import NotFound
from pipsmith.web.boards import board_for
from pipsmith.web.exercises import Answer, asking, exercise_page, in_place, looking_on
from pipsmith.web.frames import Frame, draw_scene
from pipsmith.web.numbers import PASTED
from pipsmith.web.pages.games import NamedGame, quick_start
from pipsmith.web.site import Anyone, Site, TheSite
from pipsmith.web.templating import macros
from pipsmith.web.visitors import Visitor

router = APIRouter(include_in_schema=False)

StepNumber = Annotated[int, Query(ge=1), PASTED]


def _frame(site: Site, visitor: Visitor | None, game: Game, number: int, typed: str) -> Frame:
    steps, parts = lesson(game), macros("learning/lesson.html")
    if number > len(steps):
        raise NotFound(f"{game.title}'s lesson has {len(steps)} steps.")
    step = steps[number - 1]
    scene = asking(site, step.position, "lesson")
    move = scene.state.parse(typed) if typed else None
    lead, words, done = f"{step.title}.", step.say, move in step.answers
    if move and done:
        scene, lead, words = looking_on(asking(site, step.after(move), "lesson")), "", step.right
    elif move:
        wanted = board_for(game.id).phrase(scene, step.answers[0])
        lead, words = "Not this time.", f"{step.why_not(move)} Try this: {wanted}.".strip()
    regions, _ = draw_scene(scene)
    start = quick_start(site, visitor, game)
    regions["log"] = parts.progress(number, len(steps), done)
    regions["coach"] = parts.says(words, lead, number if move and not done else None)
    regions["nav"] = parts.nav(game, start, visitor.preferences.speed if visitor else "normal")
    if done:
        regions["actions"] = parts.onward(game, number, len(steps), start)
    title = f"Step {number} of {len(steps)} · Learn {game.title}"
    return Frame(None, 2 * number + done, title, regions, f"{lead} {words}".strip())


@router.get("/learn/{name}")
async def step_page(
    site: TheSite,
    visitor: Anyone,
    game: NamedGame,
    step: StepNumber = 1,
    move: Annotated[str, Query(max_length=MOVE_LENGTH)] = "",
) -> HTMLResponse:
    drawing = partial(_frame, site, visitor, game, step, move)
    return exercise_page(game, await site.threads.run(visitor.id if visitor else None, drawing))


@router.post("/api/learn/{name}")
async def answer(
    site: TheSite, visitor: Anyone, game: NamedGame, body: Answer, step: StepNumber = 1
) -> Json:
    drawing = partial(_frame, site, visitor, game, step, body.moves[0])
    frame = await site.threads.run(visitor.id if visitor else None, drawing)
    return in_place(frame, "?" + urlencode({"step": step, "move": body.moves[0]}))
