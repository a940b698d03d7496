"""The page that `solve lockin` prints."""

from collections.abc import Iterator

from rich import box
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from pipsmith.core.state import Json
from pipsmith.core.text import counted, listed, percent


def solution_page(solved: Json) -> Group:
    title = f"Lock In: {counted(solved['players'], 'player')}, {counted(solved['rounds'], 'round')}"
    return Group(
        Text(title, "title"),
        "",
        *_values(solved),
        "",
        Text("Strategy card", "title"),
        *_instructions(solved),
        _card(solved["card"]),
        *_costs(solved),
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
        yield "against the rivals' likely totals. Ask it with: pipsmith advise FILE"


def _instructions(solved: Json) -> Iterator[str]:
    stop_at = solved["card"]["stop_at"]
    unless = f", unless you have {listed(stop_at, 'or')} aside" if stop_at else ""
    yield f"After a hit, roll again{unless}. After a miss, look up whether to spend a chip."
    yield "A number means: spend if your discard holds at most that many chips."
    if solved["players"] > 1:
        yield "On the game's very last turn, ignore the card: spend if stopping would lose."


def _card(card: Json) -> Table:
    table = Table(box=box.ROUNDED, border_style="quiet", header_style="brass")
    table.add_column("Dice aside", justify="center")
    for column in card["columns"]:
        first, last = column["rounds"]
        heading = f"Round {last}" if first == last else f"Rounds {first}–{last}"
        table.add_column(heading, justify="center")
    limits = [column["spend_below_discard"] for column in card["columns"]]
    for aside in limits[0]:
        table.add_row(aside, *(_cell(column[aside], card["chips"]) for column in limits))
    return table


def _cell(limit: int, chips: int) -> Text:
    if not limit:
        return Text("stop", "bad")
    return Text("spend", "good") if limit == chips else Text(str(limit - 1))


def _costs(solved: Json) -> Iterator[str]:
    card = solved["card"]
    yield f"The card averages {card['points_cost']:.3f} points below the highest average (exact)."
    if card["win_cost"]:
        first, second = (100 * cost for cost in card["win_cost"])
        yield f"Against a perfect rival it gives up {first:.2f} points of win chance in seat 1,"
        yield f"and {second:.2f} in seat 2 (exact)."
    if solved["players"] > 1:
        yield "It ignores the score: spend more when behind, and less when ahead."
