"""A lesson's or a drill's position at the real table. No room or match is saved for it."""

from dataclasses import replace
from typing import Annotated, Any, NoReturn

from pydantic import Field
from starlette.responses import HTMLResponse

from pipsmith.coach.advice import Advice
from pipsmith.core.dealer import Dealer
from pipsmith.core.game import Game
from pipsmith.core.move import MOVE_LENGTH
from pipsmith.core.record import Record
from pipsmith.core.state import Json
from pipsmith.store.errors import NotFound
from pipsmith.store.matches import Seat
from pipsmith.store.people import People
from pipsmith.store.rooms import RoomSettings, SavedRoom
from pipsmith.tables.room import Room
from pipsmith.tables.saved_match import status_of
from pipsmith.tables.timeline import Timeline
from pipsmith.web.api.shapes import Body
from pipsmith.web.boards import board_for
from pipsmith.web.frames import Frame
from pipsmith.web.scene import Exercise, Scene
from pipsmith.web.site import Site
from pipsmith.web.templating import page

_LEARNER = 0
"""A member's number that no profile has."""


class Answer(Body):
    """As a table sends its moves. Of several, the first is the choice."""

    moves: list[Annotated[str, Field(max_length=MOVE_LENGTH)]] = Field(min_length=1, max_length=10)
    after: int = 0


class _NoRoom(Room):
    """Every board is given a room. This one has nobody else in it, and no games."""

    def shown_to(self, member: int) -> None:
        return None

    def move_to_device(self, giver: int, device: int, seat: str | None) -> NoReturn:
        raise NotFound("There is no seat to move here.")


def asking(site: Site, position: Record, exercise: Exercise) -> Scene[Any]:
    setup, bots = position.setup, position.bots or ()
    people = People().named(_LEARNER, "").playing_on(_LEARNER, _LEARNER)
    room = _NoRoom(site.database, 0, SavedRoom(RoomSettings(_LEARNER, setup.game.id), people))
    timeline = Timeline(setup.first_state, Dealer(""))
    for move in position.moves:
        timeline.take(move, "record")
    seats = tuple(
        Seat(name, bot, None if bot else _LEARNER)
        for name, bot in zip(position.names, bots, strict=True)
    )
    status = status_of(timeline.state)
    scene: Scene[Any] = Scene(setup, timeline, seats, position.names, status, False, room, _LEARNER)
    return replace(scene, mine=frozenset([bots.index(None)]), exercise=exercise)


def looking_on(scene: Scene[Any], advice: Advice | None = None) -> Scene[Any]:
    """Once the move is made, the table takes no other."""
    return replace(scene, mine=frozenset(), replay=True, advice=advice)


def exercise_page(game: Game, frame: Frame) -> HTMLResponse:
    board = board_for(game.id)
    return page("room/table.html", room=None, exercise=True, game=game, board=board, frame=frame)


def in_place(frame: Frame, url: str) -> Json:
    """For `static/js/exercise.js` to show. `url` is the page that draws the same."""
    shown = {"title": frame.title, "regions": frame.regions, "say": frame.words}
    return {"number": frame.number, "url": url, **shown}
