"""Cribbage Dice's odds in the terminal."""

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from pipsmith.cli.boards.scene import heading
from pipsmith.core.text import percent
from pipsmith.games.crib.coach.odds import (
    TRIGGERS,
    Odds,
    odds,
    odds_by_rank,
    target_table,
    trigger_odds,
)
from pipsmith.games.crib.rules.house import House, Options

BAR_WIDTH = 44


def conditions(options: Options) -> list[str]:
    return [
        *([f"Modifier {options.modifier:+}"] if options.modifier else []),
        *(["Double runs"] if options.double_runs else []),
    ]


def odds_page(options: Options, house: House) -> RenderableType:
    results, target = odds(options, house), options.target
    swapping = ", swapping for the highest" if options.rank else ""
    page: list[RenderableType] = [
        heading("Cribbage Dice", f"Rank {options.rank}", *conditions(options)),
        Text(f"Exact over all {results.total:,} rolls{swapping}. Mean {results.mean:.4f}."),
    ]
    if target is not None:
        chance = percent(results.reaching(target), 2)
        page.append(Text(f"Chance to reach {target}: {chance}", "bold"))
    return Group(*page, Text(), _bars(results, target), Text(), _triggers(options, house))


def table_page(options: Options, house: House) -> RenderableType:
    """The game master's table."""
    ranks = odds_by_rank(options, house)
    table = _columns("Target", *(f"Rank {rank}" for rank in range(len(ranks))))
    for target, chances in target_table(options, house).items():
        label, style = (f"› {target}", "bold") if target == options.target else (str(target), "")
        table.add_row(label, *(percent(each, 2) for each in chances), style=style)
    table.add_row("Mean", *(f"{each.mean:.2f}" for each in ranks), style="brass")
    return Group(
        heading("Cribbage Dice", *conditions(options)),
        Text("The exact chance to reach each target, swapping for the highest."),
        Text(),
        table,
    )


def _columns(*names: str) -> Table:
    table = Table(box=None, pad_edge=False, header_style="quiet")
    for name in names:
        table.add_column(name, justify="right", no_wrap=True)
    return table


def _bars(results: Odds, target: int | None) -> Table:
    table = _columns("Result", "Exactly", "At least")
    table.add_column(overflow="crop")
    tallest = max(results.counts.values())
    for result in results.span:
        length = round(BAR_WIDTH * results.counts.get(result, 0) / tallest)
        fails = target is not None and result < target
        table.add_row(
            f"› {result}" if result == target else str(result),
            percent(results.chance(result), 2),
            percent(results.reaching(result), 2),
            Text("░" * length, "quiet") if fails else Text("█" * length, "brass"),
        )
    return table


def _triggers(options: Options, house: House) -> Table:
    # With no swaps to choose from, a trigger that is possible is there.
    columns = {"possible": "If you go for it" if options.rank else "Chance"}
    if options.rank:
        columns["free"] = "With the highest result"
    if options.target is not None:
        columns["with_success"] = f"With {options.target} or more"
    table = _columns("Trigger", *columns.values())
    for trigger in TRIGGERS:
        chances = trigger_odds(options, house, trigger)._asdict()
        table.add_row(trigger.replace("_", " "), *(percent(chances[key], 2) for key in columns))
    return table
