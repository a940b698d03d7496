"""Puts the routes together."""

import asyncio
import mimetypes
from collections.abc import AsyncIterator, Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from functools import partial
from importlib import resources
from importlib.metadata import version
from typing import Any

from fastapi import FastAPI
from fastapi.staticfiles import StaticFiles

from pipsmith.core.parts import has_part
from pipsmith.core.registry import shelf
from pipsmith.web.api import ROUTERS, describe
from pipsmith.web.boards import board_for
from pipsmith.web.clearing import keep_clear
from pipsmith.web.guard import Guard
from pipsmith.web.pages import (
    drill_list,
    drills,
    home,
    lessons,
    progress,
    review,
    table,
    trials,
    workshop,
)
from pipsmith.web.refusals import answer_errors
from pipsmith.web.site import Site

_THREADS = 48
"""Threads for moves. Most wait for the same commit, so there can be many more than cores."""

_Job = Callable[[], Coroutine[Any, Any, None]]

# Windows takes these from its registry, where they are often wrong.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("text/css", ".css")


def _static_files() -> StaticFiles:
    """Ours and those of each game whose board has any, served as one folder."""
    boards = [game.package for game in shelf() if has_part(game.package, "web board")]
    games = [each for each in boards if (resources.files(each) / "web" / "static").is_dir()]
    return StaticFiles(packages=[(__package__, "static"), *((g, "web/static") for g in games)])


def make_app(site: Site, *, measured: bool = False, clear_after: int | None = None) -> FastAPI:
    jobs: list[_Job] = [
        site.peers.run,
        site.live_rooms.maintain,
        site.pool.watch_memory,
        site.load.watch,
    ]
    if clear_after:
        jobs.append(partial(keep_clear, site, clear_after))

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(_THREADS, "table"))
        await site.peers.join()
        upkeep = [asyncio.create_task(job()) for job in jobs]
        yield
        for task in upkeep:
            task.cancel()
        await asyncio.gather(*upkeep, return_exceptions=True)
        await site.close()

    # The interactive documentation would load its scripts from another site.
    app = FastAPI(
        title="pipsmith",
        version=version("pipsmith"),
        docs_url=None,
        redoc_url=None,
        lifespan=lifespan,
        redirect_slashes=False,
    )
    app.state.site = site
    boards = (board_for(game.id).routes for game in shelf())
    pages = (home, table, review, lessons, progress, drill_list, drills, workshop, trials)
    for router in (*ROUTERS, *filter(None, boards), *(each.router for each in pages)):
        app.include_router(router)
    app.mount("/static", _static_files())
    app.add_middleware(Guard, address=site.address)
    answer_errors(app)
    describe(app)
    if measured:
        from pipsmith.web.metrics.figures import Figures

        figures = Figures(site)
        figures.attach(app)
        jobs.append(figures.keep_sampling)
    return app
