"""Draws a room for one person, as keyed regions that a page swaps in."""

from collections.abc import Callable
from dataclasses import replace
from datetime import tzinfo
from itertools import islice
from typing import Any, NamedTuple

from pipsmith.coach.advice import Advice
from pipsmith.core.dealer import Dealer
from pipsmith.core.state import State
from pipsmith.store.keepers import kept_in
from pipsmith.store.matches import Seat
from pipsmith.store.rooms import Rooms
from pipsmith.tables.game_room import GameRoom
from pipsmith.tables.holders import names_for
from pipsmith.tables.in_play import in_play
from pipsmith.tables.room import Room
from pipsmith.tables.table import Table
from pipsmith.tables.timeline import Timeline
from pipsmith.web.boards import board_for
from pipsmith.web.practice import practice_at
from pipsmith.web.room_view import RoomView
from pipsmith.web.scene import Action, Prompt, Scene
from pipsmith.web.templating import macros, remembered
from pipsmith.web.visitors import Coaching

_LOG_LINES = 3


class Notices(NamedTuple):
    """What a live room has to tell, beyond what is saved."""

    trouble: str
    waiting: str
    """What the viewer is waiting for, once it has taken a while."""
    seconds_left: float | None
    own_bot: str
    """What has gone wrong with a bot of the host's own."""


class Frame(NamedTuple):
    match: int | None
    number: int
    title: str
    regions: dict[str, str]
    words: str = ""
    """What the viewer is asked, for a screen reader."""
    scene: Scene[Any] | None = None

    @property
    def position(self) -> tuple[int | None, int]:
        return self.match, self.number


class Surround:
    """The regions around one room's board. Few moves change them, so each viewer's are kept.

    One cache for the whole server would hold none for long once its rooms outnumbered it.
    """

    def __init__(self) -> None:
        self._latest: dict[object, tuple[object, str]] = {}

    def regions(self, room: Room, view: RoomView, notices: Notices) -> dict[str, str]:
        table = room.shown_to(view.viewer)
        surround, actor = macros("room/surround.html"), table.state.actor if table else None
        again = practice_at(scene_of(room, table, view.viewer)) if table else None
        practice = surround.practice(again, view, _original_kept(room, view)) if again else ""
        differences = in_play(table.setup) if table and not view.game.one_roll else ()
        return {
            "nav": self._drawn(surround.nav, view, board_for(view.game.id).people_key),
            "people": self._drawn(macros("room/people.html").people, view),
            "menu": self._drawn(surround.menu, view, differences),
            "notice": self._drawn(surround.notice, view, notices, actor, practice),
        }

    def _drawn(self, macro: Callable[..., str], view: RoomView, *others: object) -> str:
        place, arguments = (macro, view.viewer), (view, *others)
        if place not in self._latest or self._latest[place][0] != arguments:
            self._latest[place] = arguments, macro(*arguments)
        return self._latest[place][1]


def _original_kept(room: Room, view: RoomView) -> bool:
    """Whether the viewer of a practice table can still open the game that it came from."""
    again = Rooms(room.database).again(room.id) if view.hosting else None
    kept = kept_in(room.database, again["room"], again["match"]) if again else ()
    return any(each.device == view.viewer for each in kept)


def scene_of(
    room: Room, table: Table, viewer: int, coach: Coaching = "off", advice: Advice | None = None
) -> Scene[Any]:
    return Scene(
        table.setup,
        table.timeline,
        table.seats,
        names_for(viewer, table.seats),
        table.status,
        table.real_dice,
        room,
        viewer,
        table,
        room.actors_of(viewer, table),
        coach,
        advice,
    )


def _before_a_roll(room: Room, viewer: int, coach: Coaching) -> Scene[State]:
    options = {**(board_for(room.game.id).first_roll or {}), "house": room.house}
    setup, name = room.game.set_up(options), room.name(viewer)
    timeline = Timeline(setup.first_state, Dealer(""))
    return Scene(setup, timeline, (Seat(name),), (name,), "live", False, room, viewer, coach=coach)


def draw(
    room: Room,
    view: RoomView,
    around: dict[str, str],
    advice: Advice | None,
    invite: str,
    zone: tzinfo | None,
) -> Frame:
    table = room.shown_to(view.viewer)
    if table is None and isinstance(room, GameRoom):
        return _lobby(view, invite, around)
    if table:
        scene = scene_of(room, table, view.viewer, view.coach, advice)
        scene = scene if view.plays_here else replace(scene, mine=frozenset())
    else:
        scene = _before_a_roll(room, view.viewer, view.coach)
    regions, words = draw_scene(replace(scene, zone=zone))
    number = table.number if table else 0
    return Frame(view.match, number, _title(scene, view), regions | around, words, scene)


def _lobby(view: RoomView, invite: str, around: dict[str, str]) -> Frame:
    lobby = macros("room/lobby.html")
    words = lobby.words(view)
    regions = {
        "facts": "Gathering",
        "board": lobby.board(view, invite, board_for(view.game.id).macros.art()),
        "log": "",
        "coach": words,
        "actions": lobby.actions(view),
    }
    return Frame(None, 0, f"Gathering · {_place(view)}", regions | around, words.striptags())


def draw_scene(scene: Scene[Any]) -> tuple[dict[str, str], str]:
    """The regions that show a position, and the words of its prompt."""
    board, dock = board_for(scene.setup.game.id), macros("room/dock.html")
    if board.no_advice(scene):
        scene = replace(scene, advice=None, coach="off")
    picture = board.picture(scene)
    prompt = board.prompt(scene, picture)
    if scene.status == "abandoned":
        prompt = Prompt("This game was abandoned.")
    actions = [_with_advice(scene, action) for action in prompt.actions] if scene.asked else []
    if scene.exercise:
        # One move is asked for, after words that a second tap must not skip.
        actions = [each._replace(routine=False) for each in actions if not each.held]
    if scene.exercise == "drill":
        actions = [each._replace(primary=False) for each in actions]
    controls = getattr(board.macros, "controls", None)
    latest = [each.tell(scene.names) for each in islice(scene.timeline.latest_events(), _LOG_LINES)]
    best, words, hint_url = "", prompt.words, ""
    if scene.advice:
        first = scene.advice.moves[0]
        best, words = f"{board.phrase(scene, first.move)}.", first.reason
    elif scene.deciding and scene.coach == "ask" and not any(each.primary for each in actions):
        hint_url = f"/api{scene.url}/hint"
    regions = {
        "facts": board.macros.facts(scene, picture),
        "board": board.macros.board(scene, picture),
        "log": dock.log(scene.url if scene.table else "", latest[::-1]),
        "coach": remembered(dock.coach, words, best, hint_url),
        "actions": dock.actions(
            scene, actions, controls(scene, picture) if controls else "", board
        ),
    }
    spoken = f"{best} {words}" if best else words
    return {key: html.strip() for key, html in regions.items()}, spoken


def _with_advice(scene: Scene[Any], action: Action) -> Action:
    """With advice, each choice shows its worth and the best is the primary one."""
    if scene.advice is None:
        return action
    # A button of several moves also says what real dice showed, which no coach may choose.
    move = action.moves[0] if len(action.moves) == 1 and not action.held else None
    if (appraisal := scene.appraisal(move)) is None:
        return action._replace(primary=False)
    worth = board_for(scene.setup.game.id).worth(appraisal, scene.advice)
    return action._replace(detail=worth, primary=scene.is_best(move))


def _place(view: RoomView) -> str:
    return f"{view.title} · {view.game.title}" if view.title else view.game.title


def _title(scene: Scene[Any], view: RoomView) -> str:
    place, actor = _place(view), scene.state.actor
    if view.game.one_roll:
        return place
    if scene.status != "live":
        return f"Game over · {place}"
    whose = scene.cast.whose(actor, opening=True) if isinstance(actor, int) else ""
    if scene.asked:
        return f"● {whose if whose and len(scene.mine) > 1 else 'Your'} turn · {place}"
    return f"{whose} turn · {place}" if whose else place
