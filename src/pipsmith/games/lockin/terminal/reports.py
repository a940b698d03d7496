"""The page that `solve lockin` prints."""

from collections.abc import Iterator

from rich import box
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from pipsmith.core.state import Json
from pipsmith.core.text import counted, percent
from pipsmith.games.lockin.coach.card_words import SPEND, STOP, CardWords, card_words

_CELL_STYLES = {SPEND: "good", STOP: "bad"}


def solution_page(solved: Json) -> Group:
    title = f"Lock In: {counted(solved['players'], 'player')}, {counted(solved['rounds'], 'round')}"
    card = card_words(solved)
    return Group(
        Text(title, "title"),
        "",
        *_values(solved),
        "",
        Text("Strategy card", "title"),
        *card.instructions,
        _card(card),
        *card.costs,
    )


def _values(solved: Json) -> Iterator[RenderableType]:
    if solved["unit"] == "points":
        yield f"The best play averages {solved['value']:.6f} points (exact)."
        return
    exact = solved["exact"]
    yield f"Share of the win with the best play ({'exact' if exact else 'estimated'}):"
    for seat, each in enumerate(solved["seats"], 1):
        error = "" if exact else f" ±{max(0.1, 100 * each['stderr']):.1f}"
        share = percent(each["value"], 4 if exact else 1).rjust(6)
        yield Text.assemble(f"  Seat {seat}  ", (share, "key"), error)
    if not exact:
        yield "Exact answers are for --players 1 or 2. With more, the coach plays to win"
        yield "against the rivals' likely totals. Ask it with: pipsmith advise lockin"


def _card(card: CardWords) -> Table:
    table = Table(box=box.ROUNDED, border_style="quiet", header_style="brass")
    for heading in card.headings:
        table.add_column(heading, justify="center")
    for row in card.rows:
        table.add_row(*(Text(cell, _CELL_STYLES.get(cell, "")) for cell in row))
    return table
