"""Between dials: the job to come, and the Fence."""

from rich.console import Group, RenderableType
from rich.table import Table as Grid
from rich.text import Text

from pipsmith.cli.boards.question import Choice, Question
from pipsmith.core.move import Move
from pipsmith.core.text import counted
from pipsmith.games.lockwork.rules import fence
from pipsmith.games.lockwork.rules.cards import RANK
from pipsmith.games.lockwork.rules.preview import KEYS
from pipsmith.games.lockwork.rules.state import Lockwork
from pipsmith.games.lockwork.terminal import pages


def draw(state: Lockwork) -> RenderableType:
    numbers = state.vault.numbers
    crack = state.crack_at(numbers[0])
    vault = (
        f"{counted(state.vault.dials, 'dial')}, numbers {numbers[0]}–{numbers[-1]}, "
        f"band {crack.band} each way, gap {crack.gap}"
    )
    lines = [*pages.job_lines(state), Text.assemble(("The vault: ", "bold"), vault)]
    if not state.offers:
        return Group(*lines)
    grid = Grid.grid(padding=(0, 1))
    grid.add_column(no_wrap=True)
    grid.add_column(no_wrap=True)
    grid.add_column(justify="right", no_wrap=True)
    for key, item in zip(KEYS, state.offers, strict=False):
        text = "A card for your deck." if item in RANK else state.house.entries[item].text
        kind = "Crew: " if item in state.house.members else "" if item in RANK else "Tool: "
        grid.add_row(
            Text(f"[{key}]", "key"),
            state.house.name(item),
            Text(str(fence.price(state, item)), "brass"),
            kind + text,
            style="quiet" if fence.against_buying(state, item) else "",
        )
    return Group(*lines, "", Text("The Fence", "title"), grid)


def ask(state: Lockwork) -> Question:
    choices = []
    for key, item in zip(KEYS, state.offers, strict=False):
        why_not = fence.against_buying(state, item)
        refusal = f"{state.house.name(item)}: {why_not}." if why_not else None
        choices.append(Choice(key, "", (Move("buy", (item,)),), refusal=refusal, on_board=True))
    choices.append(Choice("l", f"Leave for job {state.job}", (fence.LEAVE,)))
    price = fence.burn_price(state)
    which = Question(
        f"Type the card or tool to burn for {price}, as in KH or chalk.",
        read=lambda text: (f"burn {text}",),
        typing="abcdefghijklmnopqrstuvwxyz0123456789",
        board=pages.deck(state),
    )
    refusal = f"A burn costs {price} and you have {state.cut}." if price > state.cut else None
    choices.append(Choice("b", f"Burn a card for {price}", then=which, refusal=refusal))
    prompt = f"You have {state.cut} Cut. Buy by number, burn to thin the deck, or leave."
    if state.won:
        sure = Question("Retire, and end the run?", (Choice("y", "Retire", (fence.RETIRE,)),))
        choices.append(Choice("r", "Retire", then=sure))
        prompt = f"The run is won. Retire, or go on for score. You have {state.cut} Cut."
    return Question(prompt, (*choices, *pages.choices(state)))
