"""What a game supplies for its table in the browser.

Beside the Python here, it has `web/static/<game>.css` and `web/templates/board.html`, with the
macros `art()`, `defs()`, `facts(scene, picture)` and `board(scene, picture)`. It may add
`controls(scene, picture)` to the dock, and `options(form)` in place of the plain set-up fields.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from fastapi import APIRouter

from pipsmith.coach.advice import Advice, shown
from pipsmith.core.evaluation import Appraisal
from pipsmith.core.move import Move
from pipsmith.core.state import Json
from pipsmith.web.scene import Prompt, Scene
from pipsmith.web.templating import macros


def plain_worth(appraisal: Appraisal, advice: Advice) -> str:
    """
    >>> plain_worth(Appraisal(Move("stop"), 0.56, 0.0, ""), Advice("win", 0, ()))
    '56.0% to win'
    """
    if advice.unit == "points":
        return f"{shown(appraisal, advice.unit)} points"
    return f"{shown(appraisal, advice.unit)} to win"


class Way(NamedTuple):
    """One more way into a game, for the home page: a page, or a request for a new table."""

    label: str
    page: str = ""
    table: Json | None = None


SET_UP = Way("Set up", "/new/{game}")
FRIENDS = Way("Friends", "/new/{game}?way=friends")
REAL_DICE = Way("Real dice", "/new/{game}?way=dice")


@dataclass(frozen=True, kw_only=True)
class Board:
    name: str
    """Of its folder of templates, and its style sheet."""
    caption: str
    """Who it is for, as in "1–8 players"."""
    picture: Callable[[Scene[Any]], object]
    """Works out whatever the templates draw, so that they hold no arithmetic."""
    prompt: Callable[[Scene[Any], Any], Prompt]
    """Takes the scene and its picture. Actions count only while the viewer is asked."""
    summary: Callable[[Scene[Any]], str]
    """Where a game stands, for lists."""
    phrase: Callable[[Scene[Any], Move], str] = lambda scene, move: str(move).capitalize()
    """A legal move in a player's words."""
    worth: Callable[[Appraisal, Advice], str] = plain_worth
    no_advice: Callable[[Scene[Any]], bool] = lambda scene: False
    """Whether no move can be better than another, so that the coach has nothing to say."""
    setting_up: Callable[[Scene[Any]], bool] = lambda scene: not scene.timeline.steps
    """Whether play has yet to begin, so that there is nothing to review."""
    first_roll: Json | None = None
    """The options that a room of rolls offers to someone who has yet to roll."""
    set_up: Callable[[Any], object] = lambda form: form
    """Works out what the macro `options` is given, from the set-up form."""
    graphed: str = ""
    counting: str = ""
    """For a review whose points are not the score: what its line is, and how it counts."""
    ways: tuple[Way, ...] = (SET_UP, FRIENDS, REAL_DICE)
    real: str = "Real dice"
    """What a physical table plays with."""
    printouts: tuple[Way, ...] = ()
    """Pages to print for a physical table, which the set-up screen links to."""
    editions: tuple[str, ...] = ()
    """What sets each apart, from edition 1 on, in a few words for the set-up screen."""
    people_key: str = "P"
    """Opens the list of people. Empty where one of the game's own moves has that letter."""
    script: bool = False
    """Whether it has a `static/js/<game>.js`."""
    routes: APIRouter | None = None

    @property
    def macros(self) -> Any:
        return macros(f"{self.name}/board.html")
