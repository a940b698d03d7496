"""Draws a room for one person, as keyed regions that a page swaps in."""

import time
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any, NamedTuple

from pipsmith.coach.advice import Advice
from pipsmith.core.dealer import Dealer
from pipsmith.core.state import State
from pipsmith.store.matches import Seat
from pipsmith.tables.game_room import GameRoom
from pipsmith.tables.holders import names_for
from pipsmith.tables.room import Room
from pipsmith.tables.table import Table
from pipsmith.tables.timeline import Timeline
from pipsmith.web.boards import board_for
from pipsmith.web.scene import Action, Prompt, Scene
from pipsmith.web.templating import macros
from pipsmith.web.visitors import Coaching, Visitor

_LOG_LINES = 3


@dataclass(frozen=True)
class Presence:
    """What a live room knows beyond what is saved."""

    online: frozenset[int] = frozenset()
    advice: Advice | None = None
    """Only if the viewer is to see it."""
    trouble: str = ""
    deadline: float | None = None
    """When the timer runs out, by the monotonic clock."""
    invite: str = ""
    reachable: bool = False
    waiting: str = ""
    """What the viewer is waiting for, once it has taken a while."""

    @property
    def seconds_left(self) -> float:
        return round(max(0, (self.deadline or 0) - time.monotonic()), 1)


class Frame(NamedTuple):
    match: int | None
    number: int
    title: str
    regions: dict[str, str]
    words: str = ""
    """What the viewer is asked, for a screen reader."""
    scene: Scene[Any] | None = None
    basis: object = None
    """All that the links, the people and the menu depend on. Few moves change it."""
    moment: object = None
    """Likewise for the notices."""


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
    setup, name = room.game.set_up(board_for(room.game.id).first_roll or {}), room.name(viewer)
    timeline = Timeline(setup.first_state, Dealer(""))
    return Scene(setup, timeline, (Seat(name),), (name,), "live", False, room, viewer, coach=coach)


def draw(
    room: Room, viewer: int, visitor: Visitor, presence: Presence, last: Frame | None = None
) -> Frame:
    """`last` is an earlier frame for the same visitor, of which parts may still hold."""
    table, parts = room.shown_to(viewer), macros("room/surround.html")
    coach = visitor.preferences.coach if room.settings.coach else "off"
    place = table and (table.id, table.status, table.seats)
    company = (room.people, presence.online, room.shared and room.host_away, presence.reachable)
    basis = (room.settings, company, place, visitor.preferences)
    if last and last.basis == basis:
        around = {key: last.regions[key] for key in ("nav", "people", "menu")}
    else:
        around = {
            "nav": parts.nav(room, viewer, visitor, coach, presence.online),
            "people": macros("room/people.html").people(room, viewer, visitor, presence.online),
            "menu": parts.menu(room, table, viewer, visitor),
        }
    news = table and (table.state.actor, table.note and table.number)
    seconds_left = presence.deadline and presence.seconds_left
    moment = (basis, news, presence.trouble, presence.waiting, seconds_left)
    same = last and last.moment == moment and last.regions
    around["notice"] = (
        same["notice"] if same else parts.notice(room, table, viewer, visitor, presence)
    )
    if isinstance(room, GameRoom) and room.lobby:
        return _lobby(room, viewer, visitor, presence, around)
    if table:
        scene = scene_of(room, table, viewer, coach, presence.advice)
        scene = scene if room.plays_on(visitor.id) else replace(scene, mine=frozenset())
    else:
        scene = _before_a_roll(room, viewer, coach)
    regions, words = draw_scene(scene)
    match, number = (table.id, table.number) if table else (None, 0)
    return Frame(match, number, _title(scene), regions | around, words, scene, basis, moment)


def _lobby(
    room: GameRoom, viewer: int, visitor: Visitor, presence: Presence, around: dict[str, str]
) -> Frame:
    lobby = macros("room/lobby.html")
    words = lobby.words(room, viewer)
    regions = {
        "facts": "Gathering",
        "board": lobby.board(room, viewer, visitor, presence, board_for(room.game.id).macros.art()),
        "log": "",
        "coach": words,
        "actions": lobby.actions(room, viewer),
    }
    return Frame(None, 0, f"Gathering · {room.game.title}", regions | around, words.striptags())


def draw_scene(scene: Scene[Any]) -> tuple[dict[str, str], str]:
    """The regions that show a position, and the words of its prompt."""
    board, dock = board_for(scene.setup.game.id), macros("room/dock.html")
    if board.no_advice(scene):
        scene = replace(scene, advice=None, coach="off")
    picture = board.picture(scene)
    prompt = board.prompt(scene, picture)
    if scene.status == "abandoned":
        prompt = Prompt("This game was abandoned.")
    actions = [_coached(scene, action) for action in prompt.actions] if scene.asked else []
    controls = getattr(board.macros, "controls", None)
    latest = islice(scene.timeline.latest_events(), _LOG_LINES)
    advice = advice_in_words(scene)
    regions = {
        "facts": board.macros.facts(scene, picture),
        "board": board.macros.board(scene, picture),
        "log": dock.log(scene, [event.tell(scene.names) for event in latest][::-1]),
        "coach": dock.coach(scene, prompt.words, advice, any(each.primary for each in actions)),
        "actions": dock.actions(scene, actions, controls(scene, picture) if controls else ""),
    }
    words = " ".join(advice) if advice else prompt.words
    return {key: html.strip() for key, html in regions.items()}, words


def advice_in_words(scene: Scene[Any]) -> tuple[str, str] | None:
    """The best move, and why."""
    if scene.advice is None:
        return None
    best = scene.advice.moves[0]
    return f"{board_for(scene.setup.game.id).phrase(scene, best.move)}.", best.reason


def _coached(scene: Scene[Any], action: Action) -> Action:
    """With advice, each choice shows its worth and the best is the primary one."""
    move = action.moves[0] if action.moves and not action.held else None
    if scene.advice is None:
        return action
    if (appraisal := scene.appraisal(move)) is None:
        return action._replace(primary=False)
    worth = board_for(scene.setup.game.id).worth(appraisal, scene.advice)
    return action._replace(detail=worth, primary=scene.is_best(move))


def _title(scene: Scene[Any]) -> str:
    game, actor = scene.setup.game, scene.state.actor
    if game.one_roll:
        return game.title
    if scene.status != "live":
        return f"Game over · {game.title}"
    if scene.asked:
        named = isinstance(actor, int) and len(scene.mine) > 1
        return f"● {scene.cast.whose(actor, opening=True) if named else 'Your'} turn · {game.title}"
    if isinstance(actor, int):
        return f"{scene.cast.whose(actor, opening=True)} turn · {game.title}"
    return game.title
