"""The best arrangement of a Cribbage Dice roll, and the others worth a look."""

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from pipsmith.cli.boards.scene import heading
from pipsmith.core.text import spaced
from pipsmith.games.crib.coach.arrangements import (
    Arrangement,
    Preference,
    best,
    highest,
    in_words,
    unbeaten,
)
from pipsmith.games.crib.rules.state import Crib
from pipsmith.games.crib.terminal.board import facts, picture

_AIMS = {"pairs": "the most pairs", "fifteens": "the most fifteens", "run": "the longest run"}


def advice_page(state: Crib, prefer: Preference | None) -> RenderableType:
    chosen, options = best(state, prefer), unbeaten(state)
    page = [arranged(state, prefer)]
    if any(way.yields != chosen.yields for way in options):
        title = Text("Nothing beats these on result and triggers together (exact):", "bold")
        page += [Text(), title, _options(options, chosen)]
    return Group(*page)


def arranged(state: Crib, prefer: Preference | None) -> RenderableType:
    """The dice after the best swaps, with what those are and why."""
    chosen = best(state, prefer)
    page = [heading("Cribbage Dice", *facts(state)), picture(chosen.state)]
    if state.augmented:
        action = f"Swap {chosen.words}." if chosen.swaps else "Keep the dice as they lie."
        page += [Text(), Text(action, "bold"), Text(_why(state, chosen, prefer))]
    return Group(*page)


def _why(state: Crib, chosen: Arrangement, prefer: Preference | None) -> str:
    target, top = state.options.target, highest(state).total
    if target is not None and not chosen.state.success:
        return f"Nothing reaches {target}, so this is the highest result."
    if prefer is None:
        return "This is the highest result."
    enough = "" if target is None else f" that reaches {target}"
    if not chosen.amount(prefer):
        return f"No arrangement{enough} has a {prefer.removesuffix('s')}, so this is the highest."
    cost = "It is also the highest." if chosen.total == top else f"The highest result is {top}."
    return f"This is {_AIMS[prefer]}{enough or ' possible'}. {cost}"


def _options(options: list[Arrangement], chosen: Arrangement) -> Table:
    table = Table(box=None, pad_edge=False, padding=(0, 1, 0, 0), header_style="quiet")
    for name in ("", "Result", "Pairs", "15s", "Run", " Crib", "Virtue", "Swaps"):
        table.add_column(name, justify="left" if name in (" Crib", "Swaps") else "right")
    for way in options:
        state, highlighted = way.state, way.yields == chosen.yields
        verdict = "" if state.options.target is None else "✓ " if state.success else "✗ "
        table.add_row(
            "›" if highlighted else " ",
            f"{verdict}{way.total:>2}",
            *(str(amount or "·") for amount in way.yields[1:]),
            f" {spaced(state.faces[:-1])}",
            str(state.faces[-1]),
            _swaps(way),
            style="bold" if highlighted else "",
        )
    return table


def _swaps(way: Arrangement) -> str:
    """Two to a line, so that none is split."""
    swaps = [in_words(way.state, (swap,)).replace("the ", "") for swap in way.swaps]
    return ",\n".join(", ".join(line) for line in (swaps[:2], swaps[2:]) if line) or "none"
