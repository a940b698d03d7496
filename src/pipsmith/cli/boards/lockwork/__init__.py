"""Lockwork in the terminal."""

from rich.console import RenderableType

from pipsmith.cli.boards.board import Board
from pipsmith.cli.boards.lockwork import crack, fence, pages
from pipsmith.cli.boards.lockwork.briefing import briefing
from pipsmith.cli.boards.real_dice import ask_draw
from pipsmith.cli.terminal.question import Question
from pipsmith.core.chance import Draw
from pipsmith.core.state import CHANCE
from pipsmith.core.text import counted, listed
from pipsmith.games.lockwork.house import HEATS
from pipsmith.games.lockwork.rules import Lockwork
from pipsmith.tables.table import Table


def _facts(state: Lockwork) -> list[str]:
    job = f"Job {state.job}" + ("" if state.won else f" of {state.house.last_job}")
    dial = [f"Dial {state.cracked + 1} of {state.vault.dials}"] if state.crack else []
    return [job, *dial, f"Heat {HEATS[state.heat - 1]}", f"Cut {state.cut}", f"Score {state.score}"]


def _draw(state: Lockwork, table: Table) -> RenderableType:
    if state.phase == "over":
        return pages.summary(state)
    return crack.draw(state, state.crack) if state.crack else fence.draw(state)


def _ask(state: Lockwork, table: Table) -> Question:
    if state.actor == CHANCE:
        return _ask_draw(state)
    return crack.ask(state, state.crack) if state.crack else fence.ask(state)


def _ask_draw(state: Lockwork) -> Question:
    draw = state.chance()
    assert isinstance(draw, Draw)
    if state.phase == "deal":
        cards = counted(draw.count, "card")
        return ask_draw(draw, f"Draw {cards} and type what you drew, as in KH 10S chalk.")
    if state.phase == "number":
        return ask_draw(draw, f"Type the dial's number, from {draw.pool[0]} to {draw.pool[-1]}.")
    what = "the complication" if state.phase == "complication" else f"the Fence's {state.phase}"
    return ask_draw(draw, f"Type {what}, {draw.count} of: {listed(draw.pool)}.")


BOARD = Board(_facts, _draw, _ask, briefing)
