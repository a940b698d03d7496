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
"""Seconds to wait before saying how far a running trial has got."""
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


def _so_far(trying: Trying) -> Json:
    parts, done = macros("workshop/trial.html"), None if trying.running else trying.finished
    stage = trying.stage or (trying.finished and trying.finished[0])
    shown = parts.verdict(tried(trying), *done) if done else parts.progress(stage)
    return {"trial": trying.seed, "done": bool(done), "html": shown}


@router.post("/api/workshop/{name}/trials")
async def start(site: TheSite, visitor: Someone, game: NamedGame, body: Typed) -> Json:
    question = await off_the_loop(site, visitor, partial(_question, game, body))
    return _so_far(await site.trials.start(visitor.id, question))


@router.post("/api/trials/{trial}")
async def watch(site: TheSite, visitor: Someone, trial: str) -> Json:
    return _so_far(await site.trials.watch(visitor.id, trial, _PATIENCE))


@router.delete("/api/trials/{trial}")
async def cancel(site: TheSite, visitor: Someone, trial: str) -> Json:
    await site.trials.stop(visitor.id, trial)
    return {}


@router.post("/api/trials/{trial}/more")
async def more_games(site: TheSite, visitor: Someone, trial: str) -> Json:
    return _so_far(await site.trials.go_on(visitor.id, trial))


@router.get("/trials/{trial}")
async def full_report(site: TheSite, visitor: Anyone, trial: str) -> HTMLResponse:
    report = await site.trials.report(visitor.id if visitor else None, trial)
    return HTMLResponse(report, headers={"content-security-policy": _REPORT_POLICY})
