"""The pages outside a room: home, set-up, the list of games and the rulebooks."""

from datetime import date, tzinfo
from functools import lru_cache, partial
from typing import Annotated, Literal, NamedTuple

from fastapi import APIRouter, Query, Request
from starlette.responses import HTMLResponse

from pipsmith.core.editions import edition_tag
from pipsmith.core.errors import PipsmithError
from pipsmith.core.game import Game
from pipsmith.core.house_rules import HEADING, house_rules
from pipsmith.core.names import YOU, together
from pipsmith.core.registry import find, shelf
from pipsmith.core.text import dated
from pipsmith.learning.lessons import has_lesson
from pipsmith.learning.players import Players
from pipsmith.learning.schedule import Schedule
from pipsmith.store.database import Database
from pipsmith.store.keepers import Place, places
from pipsmith.store.matches import Listing, Matches, Status
from pipsmith.store.rooms import RoomListing, Rooms
from pipsmith.tables.game_room import GameRoom
from pipsmith.tables.rooms import open_room
from pipsmith.tables.table import Table
from pipsmith.web.boards import board_for
from pipsmith.web.frames import scene_of
from pipsmith.web.guard import log
from pipsmith.web.numbers import PASTED
from pipsmith.web.pages import own_data
from pipsmith.web.pages.games import NamedGame, quick_start
from pipsmith.web.pages.rules import rules_page
from pipsmith.web.pages.set_up import set_up_form
from pipsmith.web.refusals import BUG
from pipsmith.web.site import Anyone, Site, TheSite
from pipsmith.web.templating import page
from pipsmith.web.visitors import Visitor
from pipsmith.web.zones import Zone, day_at, today

router = APIRouter(include_in_schema=False)
router.include_router(own_data.router)

_ON_HOME = 6
_ON_A_PAGE = 30
_LOOKED_AT = 200
_LINES_KEPT = 4096


class WayOut(NamedTuple):
    """A link to the question that comes before a line is deleted."""

    label: str
    url: str


class Line(NamedTuple):
    """A table in a list."""

    game: Game
    url: str
    summary: str
    people: str
    tags: tuple[str, ...] = ()
    damaged: bool = False
    name: str = ""
    way_out: WayOut | None = None


Dated = tuple[Line, date]
"""With the day that it was last played, by the viewer's clock."""


def _line(site: Site, device: int, game: str, room: int, match: int | None) -> Line:
    """From the database, so that a list brings no room into memory."""
    url = f"/rooms/{room}"
    try:
        opened = open_room(site.database, room)
        viewer = opened.people.devices[device]
        if not isinstance(opened, GameRoom):
            summary = "The group's rolls."
        elif match is None:
            summary = "Gathering players."
        else:
            saved = Matches(site.database).fingerprint(match)
            return _match_line(site.database, room, match, viewer, saved)
        names = (YOU if each == viewer else opened.name(each) for each in opened.members)
        people, tags = (
            together(names) if opened.shared else "",
            (HEADING,) if opened.house_rules else (),
        )
        return Line(opened.game, url, summary, people, tags)
    except PipsmithError:
        return Line(find(game), url, "This game is damaged.", "", damaged=True)
    except Exception:
        log.exception("Table %d cannot be listed", room)
        return Line(find(game), url, BUG, "", damaged=True)


def _placed(line: Line, room: int, place: Place, ended: int | None) -> Line:
    """With what is its room's. A match that has `ended` can be removed, and a table deleted."""
    way_out = None
    if ended:
        way_out = WayOut("Remove from your history", f"/rooms/{room}/matches/{ended}/remove")
    elif place.hosting:
        way_out = WayOut("Delete the table", f"/rooms/{room}/delete")
    return line._replace(name=place.name, way_out=way_out)


@lru_cache(maxsize=_LINES_KEPT)
def _match_line(database: Database, room: int, match: int, viewer: int, fingerprint: int) -> Line:
    """It takes a replay. `fingerprint` is here so that a match that has changed gets another."""
    opened = open_room(database, room)
    scene = scene_of(opened, table := opened.table(viewer, match), viewer)
    url = f"/rooms/{room}" if scene.status == "live" else f"{scene.url}/review"
    people = together(scene.names) if len(scene.names) > 1 else ""
    summary = board_for(opened.game.id).summary(scene)
    return Line(opened.game, url, summary, people, _tags(table))


def _tags(table: Table) -> tuple[str, ...]:
    practice, daily = table.again is not None, table.daily
    older = edition_tag(table.setup.game, table.setup.edition)
    tags = {
        "In play": table.status == "live",
        "Abandoned": table.status == "abandoned",
        f"Daily of {dated(daily)}" if daily else "": daily,
        older: older,
        HEADING: house_rules(table.setup),
        "Practice": practice,
        "From a record": not practice and any(step.by == "record" for step in table.steps[:1]),
    }
    return tuple(tag for tag, holds in tags.items() if holds)


def _played(
    site: Site,
    visitor: Visitor,
    zone: tzinfo | None,
    limit: int,
    status: Status | None = None,
    skip: int = 0,
) -> list[Dated]:
    working, rolls = [game.id for game in shelf()], [game.id for game in shelf() if game.one_roll]
    listings = Matches(site.database, visitor.id).recent(limit, but=rolls, status=status, skip=skip)
    rooms = places(site.database, visitor.id, {each.room for each in listings})

    def dated_line(each: Listing) -> Dated:
        line = _line(site, visitor.id, each.game, each.room, each.id)
        place, ended = rooms.get(each.room, Place()), None if each.status == "live" else each.id
        return _placed(line, each.room, place, ended), day_at(each.played_at, zone)

    return [dated_line(each) for each in listings if each.game in working]


@router.get("/")
async def home(request: Request, site: TheSite, visitor: Anyone, zone: Zone) -> HTMLResponse:
    drawing = partial(_home, site, visitor, zone)
    answer = await site.threads.run(visitor.id if visitor else None, drawing)
    if visitor:
        site.give_cookie(request, answer)
        site.backlog.want(visitor.id)
    return answer


def _home(site: Site, visitor: Visitor | None, zone: tzinfo | None) -> HTMLResponse:
    games = {game.id: game for game in shelf()}
    unfinished: list[Dated] = []
    finished: list[Dated] = []
    groups: list[Dated] = []
    has_history, due = False, 0
    if visitor:
        rooms, viewer = Rooms(site.database), visitor.id

        def line(room: RoomListing) -> Dated:
            match = None if room.gathering else room.match
            bare = _line(site, viewer, room.game, room.id, match)
            placed = _placed(bare, room.id, Place(room.title, room.hosting), None)
            return placed, day_at(room.played_at, zone)

        for game in (game for game in games.values() if game.one_roll):
            of_game = rooms.of(viewer, _LOOKED_AT, game=game.id)
            groups += [line(room) for room in of_game if room.title or not room.solitary]
        whole_games = {game.id for game in games.values() if not game.one_roll}
        latest = (room for room in rooms.of(viewer, _LOOKED_AT) if room.game in whole_games)
        live = [room for room in latest if room.gathering or room.status == "live"]
        unfinished = list(map(line, live[:_ON_HOME]))
        finished = _played(site, visitor, zone, _ON_HOME, status="finished")
        has_history = bool(finished or _played(site, visitor, zone, 1))
        players = Players(site.database, viewer)
        schedules = (Schedule(players, players.named(""), it, today(zone)) for it in games.values())
        due = sum(len(each.due()) for each in schedules)
    return page(
        "home.html",
        tiles=[(it, board_for(it.id), quick_start(site, visitor, it)) for it in games.values()],
        boards={name: board_for(name) for name in games},
        unfinished=unfinished,
        finished=finished,
        groups=groups,
        has_history=has_history,
        lessons={name for name, game in games.items() if has_lesson(game)},
        due=due,
    )


@router.get("/games")
async def history(
    site: TheSite,
    visitor: Anyone,
    zone: Zone,
    skip: Annotated[int, Query(ge=0, le=10**9), PASTED] = 0,
) -> HTMLResponse:
    lines = []
    if visitor:
        listing = partial(_played, site, visitor, zone, _ON_A_PAGE + 1, skip=skip)
        lines = await site.threads.run(visitor.id, listing)
    return page(
        "history.html",
        lines=lines[:_ON_A_PAGE],
        boards={game.id: board_for(game.id) for game in shelf()},
        later=max(0, skip - _ON_A_PAGE) if skip else None,
        earlier=skip + _ON_A_PAGE if len(lines) > _ON_A_PAGE else None,
    )


@router.get("/new/{name}")
def set_up(
    request: Request,
    site: TheSite,
    visitor: Anyone,
    game: NamedGame,
    way: Literal["", "friends", "dice"] = "",
    seed: Annotated[str, Query(max_length=100)] = "",
) -> HTMLResponse:
    form = set_up_form(site, visitor, game, way, seed, request.query_params)
    return page("set_up.html", game=game, board=board_for(game.id), form=form)


@router.get("/rules/{name}")
def rules(game: NamedGame) -> HTMLResponse:
    return rules_page(game)


@router.get("/enter")
async def enter(visitor: Anyone) -> HTMLResponse:
    return page("enter.html", seat=False, someone=visitor is not None and not visitor.owner)


@router.get("/seat")
async def take_seat() -> HTMLResponse:
    return page("enter.html", seat=True, someone=False)
