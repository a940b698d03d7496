"""The strategy card in words, the same in the terminal and on paper."""

from collections.abc import Iterator
from typing import NamedTuple

from pipsmith.core.state import Json
from pipsmith.core.text import counted, listed

SPEND, STOP = "spend", "stop"


class CardWords(NamedTuple):
    instructions: tuple[str, ...]
    headings: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    """The dice aside, and then for each column `SPEND`, `STOP` or a number."""
    costs: tuple[str, ...]


def card_words(solved: Json) -> CardWords:
    """From what `solution` gives."""
    card = solved["card"]
    limits = [column["spend_below_discard"] for column in card["columns"]]
    return CardWords(
        instructions=tuple(_instructions(solved)),
        headings=("Dice aside", *(_heading(*column["rounds"]) for column in card["columns"])),
        rows=tuple(
            (aside, *(_cell(column[aside], card["chips"]) for column in limits))
            for aside in limits[0]
        ),
        costs=tuple(_costs(solved)),
    )


def _instructions(solved: Json) -> Iterator[str]:
    stop_at = solved["card"]["stop_at"]
    unless = f", unless you have {listed(stop_at, 'or')} aside" if stop_at else ""
    yield f"After a hit, roll again{unless}. After a miss, look up whether to spend a chip."
    if example := next(_examples(solved["card"]), None):
        yield "A number means: spend if your discard holds at most that many chips."
        yield example
    if solved["players"] > 1:
        yield (
            "Against rivals, whoever takes the game's very last turn ignores the card, "
            "and spends if stopping would lose."
        )


def _examples(card: Json) -> Iterator[str]:
    """Each number on the card, read out."""
    for column in card["columns"]:
        for aside, limit in column["spend_below_discard"].items():
            if _cell(limit, card["chips"]) not in (SPEND, STOP):
                dice = counted(int(aside), "die", "dice")
                held = f"holds {limit - 1} or fewer" if limit > 1 else "is empty"
                yield (
                    f"So in round {column['rounds'][0]} with {dice} aside, "
                    f"spend if your discard {held}, and otherwise stop."
                )


def _heading(first: int, last: int) -> str:
    return f"Round {last}" if first == last else f"Rounds {first}–{last}"


def _cell(limit: int, chips: int) -> str:
    if not limit:
        return STOP
    return SPEND if limit == chips else str(limit - 1)


def _costs(solved: Json) -> Iterator[str]:
    card = solved["card"]
    cost = round(card["points_cost"], 3)
    below = f"{cost:.3f} points below" if cost else "as much as"
    yield f"The card averages {below} perfect solo play (exact)."
    if card["win_cost"]:
        first, second = (100 * cost for cost in card["win_cost"])
        yield (
            f"Against one perfect rival it wins {first:.2f} fewer games in 100 than perfect play "
            f"does from the first seat, and {second:.2f} fewer from the second (exact)."
        )
    if solved["players"] > 1:
        yield "It ignores the score: spend more when behind, and less when ahead."
