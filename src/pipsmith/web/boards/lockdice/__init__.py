"""Lock Dice in the browser."""

from pipsmith.games.lockdice import events
from pipsmith.games.lockdice.rules import LockDice
from pipsmith.web.boards.board import Board
from pipsmith.web.boards.lockdice.picture import picture, stage
from pipsmith.web.boards.lockdice.prompt import prompt
from pipsmith.web.boards.lockdice.words import phrase
from pipsmith.web.scene import Scene


def _summary(scene: Scene[LockDice]) -> str:
    state = scene.state
    if state.phase == "over":
        return scene.course.every(events.LockOpened)[-1].tell(scene.names)
    if not (words := stage(state)):
        return "Setting up the locks."
    return f"{words}. {scene.cast.whose(state.turn, opening=True)} turn."


BOARD = Board(
    name="lockdice",
    caption="2–8 players",
    picture=picture,
    prompt=prompt,
    summary=_summary,
    phrase=phrase,
)
