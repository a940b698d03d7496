"""Lockwork in the terminal."""

from dataclasses import replace

from rich.console import RenderableType

from pipsmith.cli.boards.board import Board
from pipsmith.cli.boards.question import Question
from pipsmith.cli.boards.real_dice import ask_draw
from pipsmith.core.chance import Draw
from pipsmith.core.state import CHANCE
from pipsmith.core.text import counted, listed
from pipsmith.games.lockwork.rules import events
from pipsmith.games.lockwork.rules.preview import hand_as_held, stock_as_laid_out
from pipsmith.games.lockwork.rules.state import Lockwork
from pipsmith.games.lockwork.terminal import crack, fence, summary
from pipsmith.games.lockwork.terminal.briefing import briefing
from pipsmith.tables.saved_match import SavedMatch


def _facts(state: Lockwork) -> list[str]:
    if state.on_a_job:
        where = [f"Job {state.job}" + ("" if state.won else f" of {state.house.last_job}")]
        where += [f"Dial {state.cracked + 1} of {state.vault.dials}"] if state.crack else []
    elif state.won:
        where = ["Won", f"{counted(state.job - 1, 'vault')} opened"]
    else:
        where = [f"{state.job - 1} of {counted(state.house.last_job, 'vault')} opened"]
    return [*where, f"Heat {state.heat_name}", f"Cut {state.cut}", f"Score {state.score}"]


def _draw(state: Lockwork, table: SavedMatch) -> RenderableType:
    if table.status != "live":
        return summary.draw(state, table)
    if state.crack:
        return crack.draw(state, state.crack, hand_as_held(state.crack, table.latest_events()))
    return fence.draw(state, stock_as_laid_out(table.latest_events()))


def _ask(state: Lockwork, table: SavedMatch) -> Question:
    if state.actor == CHANCE:
        return _ask_draw(state)
    if state.crack:
        return crack.ask(state, state.crack, hand_as_held(state.crack, table.latest_events()))
    return fence.ask(state, stock_as_laid_out(table.latest_events()))


def _ask_draw(state: Lockwork) -> Question:
    draw = state.chance()
    assert isinstance(draw, Draw)
    if state.phase == "deal":
        cards = counted(draw.count, "card")
        return ask_draw(draw, f"Draw {cards} and type what you drew, as in KH 10S chalk.")
    if state.phase == "number":
        return ask_draw(draw, f"Type the dial's number, from {draw.pool[0]} to {draw.pool[-1]}.")
    what = "the complication" if state.phase == "complication" else f"the Fence's {state.phase}"
    asked = ask_draw(draw, f"Type {what}, {draw.count} of: {listed(draw.pool)}.")
    if not state.won:
        return asked
    # It is typed in full, as any letter here begins a name.
    return replace(asked, choices=(*asked.choices, fence.retire(state, "retire")))


_PRIMER = """\
## Lockwork at a glance

Play cards to bring the dial into the **band**, then **call it** to be paid **Cut**. Black cards
turn the dial up and red ones down, unless crew, a tool or a complication says otherwise. A card
that **links** to the one before it, as by rank or suit, is multiplied by that link's figure, and
links in a row make a **chain** that pays more.

Just above the band is **danger**: safe, but too high to call. End a card on or past the **alarm**
line and one of your crew takes the fall; they are your lives. After **par** turns that line creeps
down. Unless previews are hidden, each card shows the chain that it would leave and, under it, where
it would leave the dial, what calling there would pay, and who has a hand in that.

Between vaults, spend Cut at the Fence on crew, tools and cards, or to burn cards that you would
rather not draw. Open the last job's vault to win: in the published game, the eighth.
"""

BOARD = Board(_facts, _draw, _ask, _PRIMER, (events.Drew, events.Offered), briefing)
