"""Between dials: the job to come, and the Fence."""

from functools import partial

from rich.console import Group, RenderableType
from rich.table import Table as Grid
from rich.text import Text

from pipsmith.cli.boards.question import Choice, Moves, Question
from pipsmith.core.move import Move
from pipsmith.core.text import counted
from pipsmith.games.lockwork.rules import fence
from pipsmith.games.lockwork.rules.cards import RANK, count_cards
from pipsmith.games.lockwork.rules.notation import spelled
from pipsmith.games.lockwork.rules.preview import (
    KEYS,
    against_taking,
    burn_totals,
    may_make_room,
    retirement,
    room_left_by,
)
from pipsmith.games.lockwork.rules.state import Lockwork
from pipsmith.games.lockwork.terminal import pages

_ON_A_PAGE = 6
"""As many offers as always fit on the screen."""
_CARDS_IN_A_ROW = 3
_BURNS_PRICED = 6
_CREW_KEYS = "abcdehijklmopstvyz90"
"""None of them opens the question, so a key pressed twice lets nobody go."""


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
    later = [state.house.name(it) for it in stock[first + len(shown) :] if it in state.offers]
    more = [Text.assemble(("More: ", "bold"), ", ".join(later))] if later else []
    if len(shown) <= _ON_A_PAGE:
        return Group(*lines, "", Text("The Fence", "title"), _wares(state, shown), *more)
    cards = [_card(state, key, item) for key, item in shown.items() if item in RANK]
    others = {key: item for key, item in shown.items() if item not in RANK}
    row = Text.assemble(Text("   ").join(cards), "   Cards for your deck.")
    return Group(*lines, Text("The Fence", "title"), _wares(state, others), row)


def _page(stock: list[str], first: int) -> dict[str, str]:
    """The offers from this one on, by their keys. Cards share a row if that makes one page."""
    cards = count_cards(stock)
    if cards <= _CARDS_IN_A_ROW and len(stock) - cards < _ON_A_PAGE:
        return dict(zip(KEYS, stock, strict=False))
    return dict(zip(KEYS, stock[first : first + _ON_A_PAGE], strict=False))


def _card(state: Lockwork, key: str, card: str) -> Text:
    name, price = state.house.name(card), str(fence.price(state, card))
    if card not in state.offers:
        return Text(f"{name} ✓ Bought", "quiet")
    style = "quiet" if against_taking(state, card) else ""
    return Text.assemble((f"[{key}]", "key"), f" {name} for ", (price, "brass"), style=style)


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
            style="quiet" if against_taking(state, item) else "",
        )
    return grid


def _buying(state: Lockwork, stock: list[str], first: int = 0) -> list[Choice]:
    choices, shown = [], _page(stock, first)
    for key, item in shown.items():
        why_not = against_taking(state, item) if item in state.offers else "you have it"
        refusal = f"{state.house.name(item)}: {why_not}." if why_not else None
        if may_make_room(state, item):
            choices.append(Choice(key, "", then=_making_room(state, item), on_board=True))
        else:
            buy = (Move("buy", (item,)),)
            choices.append(Choice(key, "", buy, refusal=refusal, on_board=True))
    if (later := first + len(shown)) < len(stock):
        more = Question(
            f"You have {state.cut} Cut. Buy by number.",
            tuple(_buying(state, stock, later)),
            board=draw(state, stock, later),
        )
        choices.append(Choice("m", "More offers", then=more))
    return choices


def _making_room(state: Lockwork, recruit: str | None = None) -> Question:
    """Who is let go. With a recruit, both moves are made at once."""
    buy = (Move("buy", (recruit,)),) if recruit else ()
    choices = (
        Choice(key, "", (Move("dismiss", (member,)), *buy), on_board=True)
        for key, member in zip(_CREW_KEYS, state.crew, strict=False)
    )
    joins = []
    if recruit:
        entry, price = state.house.members[recruit], fence.price(state, recruit)
        joins = [Text(f"{entry.name} joins, for {price} Cut", "title"), Text(f"{entry.text}\n")]
    crew = pages.rail(state, _CREW_KEYS, refunds=False)
    return Question(
        "Who makes room? They are gone for the run, and give no Cut back.",
        tuple(choices),
        board=Group(*joins, Text("The rail is full. You would lose one of these", "title"), crew),
    )


def _burning(state: Lockwork) -> Choice:
    price, totals = fence.burn_price(state), burn_totals(state)[:_BURNS_PRICED]
    costs = ", ".join(f"{count} for {total}" for count, total in enumerate(totals, 1))
    which = Question(
        "Type the cards or tools to burn, as in KH QD chalk.",
        read=partial(_burns, state),
        typing="abcdefghijklmnopqrstuvwxyz0123456789",
        board=Group(pages.deck(state), f"You have {state.cut} Cut. Burn {costs}."),
    )
    refusal = f"A burn costs {price} and you have {state.cut}." if price > state.cut else None
    return Choice("b", f"Burn cards, from {price}", then=which, refusal=refusal)


def _burns(state: Lockwork, text: str) -> Moves:
    """They stand or fall together, so a slip in typing burns nothing."""
    items = spelled(tuple(text.replace(",", " ").split()), state.house)
    return tuple(f"burn {item}" for item in items) or ("burn",)


def retire(state: Lockwork, key: str) -> Choice:
    sure = Question("Retire, and end the run?", (Choice("y", "Retire", retirement(state)),))
    return Choice(key, f"Retire with {state.score}", then=sure)


def ask(state: Lockwork, stock: list[str]) -> Question:
    choices = _buying(state, stock)
    choices.append(Choice("l", f"Leave for job {state.job}", (fence.LEAVE,)))
    choices.append(_burning(state))
    if any(not fence.against_dismissing(state, member) for member in state.crew):
        choices.append(Choice("g", "Let one go", then=_making_room(state)))
    prompt = f"You have {state.cut} Cut. Buy by number, burn to thin the deck, or leave."
    if state.won:
        choices.append(retire(state, "r"))
        prompt = f"The run is won. Retire, or go on for score. You have {state.cut} Cut."
    if gone := room_left_by(state):
        prompt = f"{state.house.name(gone)} has gone, so there is room. You have {state.cut} Cut."
    return Question(prompt, (*choices, *pages.choices(state)))
