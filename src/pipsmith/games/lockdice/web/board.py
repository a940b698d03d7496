"""What the browser's table is given for Lock Dice."""

from dataclasses import fields

from pipsmith.games.lockdice.rules import events
from pipsmith.games.lockdice.rules.house import Options
from pipsmith.games.lockdice.rules.state import LockDice
from pipsmith.games.lockdice.web.picture import picture, stage
from pipsmith.games.lockdice.web.prompt import prompt
from pipsmith.games.lockdice.web.words import phrase
from pipsmith.web.boards.board import Board
from pipsmith.web.pages.set_up import Form
from pipsmith.web.scene import Scene


def _summary(scene: Scene[LockDice]) -> str:
    state = scene.state
    if state.phase == "over":
        return scene.timeline.every(events.LockOpened)[-1].tell(scene.names)
    if not (words := stage(state)):
        return "Setting up the locks."
    return f"{words}. {scene.cast.whose(state.turn, opening=True)} turn."


def _set_up(form: Form) -> tuple[Form, dict[str, str], list[int]]:
    """With the variants' titles, and the numbers of players that get no replacement locks."""
    titles = {each.name: each.metadata.get("title", "") for each in fields(Options)}
    unreplaced = [n for n in form.counts if not Options(players=n, replacement=True).replacements]
    return form, titles, unreplaced


BOARD = Board(
    name="lockdice",
    people_key="",
    caption="2–8 players",
    picture=picture,
    prompt=prompt,
    summary=_summary,
    phrase=phrase,
    setting_up=lambda scene: scene.state.setting_up,
    set_up=_set_up,
)
