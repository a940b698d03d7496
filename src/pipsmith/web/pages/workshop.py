"""The workshop's page, and what it asks of a draft. These routes are not public."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, TypeVar

from fastapi import APIRouter, Path, Query, Request
from pydantic import Field
from starlette.responses import HTMLResponse

from pipsmith.core.editions import typed_edition
from pipsmith.core.errors import BadOption
from pipsmith.core.game import Game
from pipsmith.core.names import read_name
from pipsmith.core.state import Json
from pipsmith.store.schema import LARGEST_ID
from pipsmith.web.api.shapes import Body, Name
from pipsmith.web.pages.games import NamedGame
from pipsmith.web.site import Anyone, Site, Someone, TheSite
from pipsmith.web.templating import macros, page
from pipsmith.web.visitors import Visitor
from pipsmith.web.workshop import files, layout
from pipsmith.web.workshop.bench import Bench
from pipsmith.web.workshop.draft import Draft, new_id, typed_for
from pipsmith.web.workshop.shelf import PUBLISHED, Shelf, page_link
from pipsmith.web.workshop.trial_options import as_query
from pipsmith.web.workshop.tried import earlier_trials

router = APIRouter(include_in_schema=False)

Place = Annotated[str, Field(max_length=200)]

_T = TypeVar("_T")


class Typed(Body):
    edition: int
    house: Place = ""
    """The label of the one that the page opened."""
    name: Name = ""
    typed: dict[Place, str] = Field(default_factory=dict)


class NewEntry(Body):
    to: Place
    name: Name


class Looking(Typed):
    opened: list[Place] = Field(default_factory=list)
    add: NewEntry | None = None


def bench_for(game: Game, body: Typed) -> Bench:
    return Bench(game, game.read_edition(body.edition), body.typed)


async def off_the_loop(site: Site, visitor: Visitor | None, work: Callable[[], _T]) -> _T:
    if visitor:
        site.limiter.spend("moves", visitor.id)
    return await site.threads.run(visitor.id if visitor else None, work)


def _shelf(site: Site, visitor: Visitor | None, game: Game, edition: int) -> Shelf:
    return Shelf(site.database, visitor.id if visitor else None, game, game.read_edition(edition))


@router.get("/workshop/{name}")
async def workshop(
    site: TheSite, visitor: Anyone, game: NamedGame, edition: str | None = None, house: str = ""
) -> HTMLResponse:
    number = game.edition if edition is None else typed_edition(game, edition)

    def draw() -> HTMLResponse:
        shelf = _shelf(site, visitor, game, number)
        opened = shelf.find(house)
        typed = typed_for(game, number, opened.changes)
        bench = Bench(game, number, typed)
        return page(
            "workshop/workshop.html",
            game=game,
            edition=number,
            shelf=shelf,
            house=opened,
            start={"edition": number, "house": house, "name": opened.name, "typed": typed},
            bench=bench,
            sections=layout.sections(bench.draft, ()),
            earlier=earlier_trials(site.trials, visitor.id if visitor else None, game, number),
            link=partial(page_link, "workshop", game),
        )

    answer = await off_the_loop(site, visitor, draw)
    site.trials.warm(game, number)
    return answer


@router.post("/api/workshop/{name}/check")
async def check(site: TheSite, visitor: Anyone, game: NamedGame, body: Looking) -> Json:
    return await off_the_loop(site, visitor, partial(_check, site, visitor, game, body))


def _check(site: Site, visitor: Visitor | None, game: Game, body: Looking) -> Json:
    bench, added = bench_for(game, body), {}
    if body.add:
        if not (name := read_name(body.add.name)):
            raise BadOption("Give it a name first.")
        added = {"place": f"{body.add.to}.{new_id(bench.draft, name)}", "name": name}
        body.typed[f"{added['place']}.name"] = name
        body.opened.append(added["place"])
        bench = bench_for(game, body)
    house = _shelf(site, visitor, game, body.edition).get(body.house) or PUBLISHED
    changed = bench.draft.changes != _as_typed(game, body.edition, house.changes)
    edited = changed or bool(bench.draft.problems) or body.name.strip() != house.name
    parts = macros("workshop/form.html")
    regions = {
        "rules": parts.rules(bench.draft, layout.sections(bench.draft, set(body.opened))),
        "differences": parts.differences(bench, house, edited),
        "trial-options": parts.trial_options(bench),
        "status": parts.status(bench),
        "keeping": parts.keeping(house, body.name.strip(), changed),
        "earlier": parts.earlier(
            earlier_trials(site.trials, visitor.id if visitor else None, game, body.edition)
        ),
    }
    return {"regions": regions, "problems": bench.problems, "added": added}


def _as_typed(game: Game, edition: int, changes: Json) -> Json:
    """A file can say the same as the form in other words."""
    return Draft(game, edition, typed_for(game, edition, changes)).changes if changes else {}


@router.post("/api/workshop/{name}/keep")
async def keep(site: TheSite, visitor: Someone, game: NamedGame, body: Typed) -> Json:
    def work() -> Json:
        changes, name = bench_for(game, body).changes(), read_name(body.name)
        if not name:
            raise BadOption("Give your house a name first.")
        label = _shelf(site, visitor, game, body.edition).keep(name, changes, body.house)
        return {"page": page_link("workshop", game, body.edition, label)}

    return await off_the_loop(site, visitor, work)


@router.post("/api/workshop/{name}/play")
async def play(site: TheSite, visitor: Someone, game: NamedGame, body: Typed) -> Json:
    """The set-up page, with this house chosen."""

    def work() -> Json:
        bench, shelf = bench_for(game, body), _shelf(site, visitor, game, body.edition)
        label = shelf.for_play(read_name(body.name), bench.playable_changes())
        options = {} if game.one_roll else as_query(game, bench.options)
        return {"page": page_link("new", game, body.edition, label, **options)}

    return await off_the_loop(site, visitor, work)


@router.post("/api/workshop/{name}/file")
async def download(site: TheSite, visitor: Anyone, game: NamedGame, body: Typed) -> Json:
    def work() -> Json:
        changes = bench_for(game, body).changes()
        return files.house_file(game, body.edition, read_name(body.name), changes)._asdict()

    return await off_the_loop(site, visitor, work)


@router.post("/api/workshop/{name}/upload")
async def upload(
    request: Request,
    site: TheSite,
    visitor: Someone,
    game: NamedGame,
    edition: int,
    file: Annotated[str, Query(max_length=255)] = "",
) -> Json:
    content = await request.body()

    def work() -> Json:
        house = files.uploaded(game, game.read_edition(edition), file, content)
        label = _shelf(site, visitor, game, house.edition).add(house.name, house.changes)
        return {"page": page_link("workshop", game, house.edition, label)}

    return await off_the_loop(site, visitor, work)


@router.delete("/api/workshop/{name}/{edition}/{house}")
async def delete(
    site: TheSite,
    visitor: Someone,
    game: NamedGame,
    edition: int,
    house: Annotated[int, Path(ge=1, le=LARGEST_ID)],
) -> Json:
    await off_the_loop(site, visitor, lambda: _shelf(site, visitor, game, edition).delete(house))
    return {"page": page_link("workshop", game, edition)}
