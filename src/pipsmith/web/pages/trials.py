"""Trying a house in the lab: its progress, its verdict and its full report."""

from functools import partial

from fastapi import APIRouter
from starlette.responses import HTMLResponse

from pipsmith.core.errors import BadOption
from pipsmith.core.game import Game
from pipsmith.core.state import Json
from pipsmith.web.pages.games import NamedGame
from pipsmith.web.pages.workshop import Typed, bench_for, off_the_loop
from pipsmith.web.site import Anyone, Someone, TheSite
from pipsmith.web.templating import macros
from pipsmith.web.workshop.trial_jobs import Question
from pipsmith.web.workshop.trials import Trying
from pipsmith.web.workshop.tried import tried

router = APIRouter(include_in_schema=False)

_PATIENCE = 0.3
"""Seconds to wait for the verdict, before answering with the progress."""
_REPORT_POLICY = (
    "default-src 'none'; img-src data:; style-src 'unsafe-inline'; frame-ancestors 'none'"
)
"""The report is one file, with its pictures and styles inside it."""


def _question(game: Game, body: Typed) -> Question:
    bench = bench_for(game, body)
    if not (changes := bench.playable_changes()):
        raise BadOption("Change a rule first: a trial sets your house beside the published game.")
    try:
        game.set_up(bench.options, body.edition)
    except BadOption as error:
        raise BadOption(f"The published game cannot be tried with these options. {error}") from None
    return Question(game.id, body.edition, bench.options, changes)


async def _so_far(trying: Trying, seconds: float) -> Json:
    await trying.wait(seconds)
    parts, done = macros("workshop/trial.html"), None if trying.running else trying.finished
    shown = parts.verdict(tried(trying), *done) if done else parts.progress(trying.stage)
    return {"trial": trying.seed, "done": bool(done), "html": shown}


@router.post("/api/workshop/{name}/trials")
async def start(site: TheSite, visitor: Someone, game: NamedGame, body: Typed) -> Json:
    question = await off_the_loop(site, visitor, partial(_question, game, body))
    return await _so_far(site.trials.start(visitor.id, question), 0)


@router.post("/api/trials/{trial}")
async def watch(site: TheSite, visitor: Someone, trial: str) -> Json:
    return await _so_far(site.trials.find(visitor.id, trial), _PATIENCE)


@router.delete("/api/trials/{trial}")
async def cancel(site: TheSite, visitor: Someone, trial: str) -> Json:
    site.trials.find(visitor.id, trial).stop()
    return {}


@router.post("/api/trials/{trial}/more")
async def more_games(site: TheSite, visitor: Someone, trial: str) -> Json:
    trying = site.trials.find(visitor.id, trial)
    site.trials.go_on(trying)
    return await _so_far(trying, 0)


@router.get("/trials/{trial}")
async def full_report(site: TheSite, visitor: Anyone, trial: str) -> HTMLResponse:
    trying = site.trials.find(visitor.id if visitor else None, trial)
    await site.limiter.spend_exactly("exports", visitor and visitor.id)
    return HTMLResponse(await trying.report(), headers={"content-security-policy": _REPORT_POLICY})
