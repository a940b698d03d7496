"""Between dials: the job to come, and the Fence."""

from rich.console import Group, RenderableType
from rich.table import Table as Grid
from rich.text import Text

from pipsmith.cli.boards.question import Choice, Question
from pipsmith.core.move import Move
from pipsmith.core.text import counted
from pipsmith.games.lockwork.rules import fence
from pipsmith.games.lockwork.rules.cards import RANK
from pipsmith.games.lockwork.rules.preview import KEYS, retirement
from pipsmith.games.lockwork.rules.state import Lockwork
from pipsmith.games.lockwork.terminal import pages

_ON_A_PAGE = 6
"""As many offers as always fit on the screen."""


def draw(state: Lockwork, stock: list[str], first: int = 0) -> RenderableType:
    numbers = state.vault.numbers
    crack = state.crack_at(numbers[0])
    vault = (
        f"{counted(state.vault.dials, 'dial')}, numbers {numbers[0]}–{numbers[-1]}, "
        f"band {crack.band} each way, gap {crack.gap}"
    )
    title = "The vault: " if state.on_a_job else f"Next, job {state.job}: "
    lines = [*pages.job_lines(state), Text.assemble((title, "bold"), vault)]
    if not stock or state.on_a_job:
        return Group(*lines)
    shown = _page(stock, first)
    later = [state.house.name(it) for it in stock[first + _ON_A_PAGE :] if it in state.offers]
    more = [Text.assemble(("More: ", "bold"), ", ".join(later))] if later else []
    return Group(*lines, "", Text("The Fence", "title"), _wares(state, shown), *more)


def _page(stock: list[str], first: int) -> dict[str, str]:
    """The offers from this one on, by their keys."""
    return dict(zip(KEYS, stock[first : first + _ON_A_PAGE], strict=False))


def _wares(state: Lockwork, shown: dict[str, str]) -> Grid:
    grid = Grid.grid(padding=(0, 1))
    grid.add_column(no_wrap=True)
    grid.add_column(no_wrap=True)
    grid.add_column(justify="right", no_wrap=True)
    for key, item in shown.items():
        if item not in state.offers:
            grid.add_row("", state.house.name(item), "", "✓ Bought", style="quiet")
            continue
        text = "A card for your deck." if item in RANK else state.house.entries[item].text
        kind = "Crew: " if item in state.house.members else "" if item in RANK else "Tool: "
        grid.add_row(
            Text(f"[{key}]", "key"),
            state.house.name(item),
            Text(str(fence.price(state, item)), "brass"),
            kind + text,
            style="quiet" if fence.against_buying(state, item) else "",
        )
    return grid


def _buying(state: Lockwork, stock: list[str], first: int = 0) -> list[Choice]:
    choices = []
    for key, item in _page(stock, first).items():
        why_not = fence.against_buying(state, item) if item in state.offers else "you have it"
        refusal = f"{state.house.name(item)}: {why_not}." if why_not else None
        choices.append(Choice(key, "", (Move("buy", (item,)),), refusal=refusal, on_board=True))
    if (later := first + _ON_A_PAGE) < len(stock):
        more = Question(
            f"You have {state.cut} Cut. Buy by number.",
            tuple(_buying(state, stock, later)),
            board=draw(state, stock, later),
        )
        choices.append(Choice("m", "More offers", then=more))
    return choices


def retire(state: Lockwork, key: str) -> Choice:
    sure = Question("Retire, and end the run?", (Choice("y", "Retire", retirement(state)),))
    return Choice(key, f"Retire with {state.score}", then=sure)


def ask(state: Lockwork, stock: list[str]) -> Question:
    choices = _buying(state, stock)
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
        choices.append(retire(state, "r"))
        prompt = f"The run is won. Retire, or go on for score. You have {state.cut} Cut."
    return Question(prompt, (*choices, *pages.choices(state)))
