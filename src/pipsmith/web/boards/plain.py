"""A table for any game, such as one from another package: its view, and a button for each move."""

from pipsmith.core.state import Json, State
from pipsmith.core.text import counted
from pipsmith.web.boards.board import Board
from pipsmith.web.scene import Action, Prompt, Scene


def _prompt(scene: Scene[State], _: Json) -> Prompt:
    actor, moves = scene.state.actor, scene.state.legal_moves()
    if not isinstance(actor, int):
        return Prompt("Type the dice or the draw." if actor else "The game is over.")
    actions = (
        Action(str(move).capitalize(), (move,), str(key) if key < 10 else "", primary=not moves[1:])
        for key, move in enumerate(moves, 1)
    )
    return Prompt(f"{scene.cast.whose(actor, opening=True)} move.", tuple(actions))


BOARD = Board(
    name="plain",
    caption="",
    picture=lambda scene: scene.state.view(),
    prompt=_prompt,
    summary=lambda scene: f"{counted(len(scene.timeline.steps), 'move')} made.",
)
