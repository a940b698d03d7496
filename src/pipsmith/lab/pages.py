"""Results as titled tables of text, for the terminal and the HTML report alike."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from math import floor, log10
from typing import NamedTuple

from pipsmith.core.statistics import Figure, Section
from pipsmith.core.text import counted, harmless, listed
from pipsmith.lab.differences import ComparedFindings
from pipsmith.lab.figures import SEATS
from pipsmith.lab.findings import Findings
from pipsmith.lab.intervals import Reading
from pipsmith.lab.significance import Difference
from pipsmith.lab.wording import title

_LENGTH = Section("Length")
_SETTINGS_TOLD = 6


class Cell(NamedTuple):
    value: str
    interval: str
    reading: Reading
    kind: str
    verdict: str = ""
    """In a comparison, "higher" or "lower" where the difference is real."""


class Table(NamedTuple):
    section: Section
    columns: Sequence[str]
    rows: Sequence[tuple[str, Sequence[Cell]]]


class Page(NamedTuple):
    title: str
    facts: Sequence[str]
    warnings: Sequence[str]
    tables: Sequence[Table]
    notes: Sequence[str]
    edition: int | None
    """Of a game that has several, if it is the same throughout."""


def cells(readings: Sequence[Reading], kind: str, *, signed: bool = False) -> list[Cell]:
    """A column, with the decimals that its middling interval can bear."""
    factor, unit = (1, "") if kind == "mean" else (100, "%")
    shown = [reading.scaled(factor) for reading in readings]
    widths = sorted(r.high - r.low for r in shown if r.low is not None and r.high is not None)
    widths = [width for width in widths if width]
    places = min(max(-floor(log10(widths[len(widths) // 2] / 4)), 1), 3) if widths else 1
    sign = "+" if signed or kind == "effect" else ""
    if signed or kind == "effect":
        unit = " pts" if unit else ""

    def number(value: float) -> str:
        return f"{value:{sign}z,.{places}f}".replace("-", "−")

    def interval(each: Reading) -> str:
        if each.low is None or each.high is None or each.low == each.high:
            return ""
        return f"{number(each.low)}{' to ' if sign or each.low < 0 else '–'}{number(each.high)}"

    return [
        Cell("–" if each.value is None else number(each.value) + unit, interval(each), exact, kind)
        for each, exact in zip(shown, readings, strict=True)
    ]


def results_page(results: Findings) -> Page:
    plan = results._plan
    shown = [figure for figure in results._shown if figure.key not in results._lengths]
    tables = [_table(results, list(group)) for _, group in groupby(shown, lambda f: f.section)]
    place = sum(table.section.title.startswith("By ") for table in tables)
    tables.insert(place, _lengths(results))
    seating = ", moving round a seat each game" if plan.rotate else ""
    bots = plan.names if len(set(plan.names)) > 1 else plan.names[:1]
    facts = [_options(plan.setup.options.items()), f"Played by {listed(bots)}{seating}"]
    return Page(
        f"{plan.setup.game.title}: {_games(results.games)}",
        [*filter(None, facts), _ran([results], plan.seed)],
        list(_warnings([results])),
        tables,
        ["Ranges are 95% intervals.", _pace(results)],
        _edition([results]),
    )


def _table(results: Findings, figures: Sequence[Figure]) -> Table:
    section, names = figures[0].section, list(dict.fromkeys(f.column for f in figures))
    rows = [figure.row for figure in figures if figure.column == names[0]]
    if section == SEATS and not results._plan.rotate:
        rows = [f"{row}: {bot}" for row, bot in zip(rows, results._plan.names, strict=True)]
    if names == [""]:
        columns = [[cells([results[f.key]], f.kind)[0] for f in figures]]
    else:
        groups = [[figure for figure in figures if figure.column == name] for name in names]
        columns = [cells([results[f.key] for f in group], group[0].kind) for group in groups]
    return Table(section, names, list(zip(rows, zip(*columns, strict=True), strict=True)))


def _lengths(results: Findings) -> Table:
    rows = [
        (unit.capitalize(), [cells([reading], "mean")[0] for reading in readings.values()])
        for unit, readings in results._lengths.items()
    ]
    return Table(_LENGTH, ["Mean", "Median", "90th percentile"], rows)


def comparison_page(comparison: ComparedFindings) -> Page:
    """A table for each figure, with a row for each setting."""
    results, first = comparison.results, comparison.results[0]._plan
    tests = {(each.figure, each.setting): each for each in comparison.differences}
    tables = []
    for figure in comparison._figures:
        readings = comparison._readings(figure)
        if figure.key == "unfinished" and not any(each.value for each in readings):
            continue
        gaps = [tests.get((figure.key, number)) for number in range(len(results))]
        ranges = [Reading(gap.value, gap.low, gap.high) if gap else Reading() for gap in gaps]
        pairs = zip(
            cells(readings, figure.kind), cells(ranges, figure.kind, signed=True), gaps, strict=True
        )
        judged = [[own, change._replace(verdict=_verdict(gap))] for own, change, gap in pairs]
        rows = list(zip(comparison._labels, judged, strict=True))
        tables.append(Table(Section(title(figure)), ["Value", "Against the first"], rows))
    options = [each._plan.setup.options for each in results]
    shared = [(k, v) for k, v in options[0].items() if all(each.get(k) == v for each in options)]
    bots = "" if "bots" in comparison.settings[0] else listed(dict.fromkeys(first.names))
    seating = ", moving round a seat each game" if first.rotate else ""
    facts = [_options(shared), f"Played by {bots}{seating}" if bots else ""]
    real = sum(each.real for each in comparison.differences)
    return Page(
        f"{first.setup.game.title}: {len(results)} settings, {_games(first.games)} each",
        [*filter(None, facts), _ran(results, comparison._seed)],
        list(_warnings(results)),
        tables,
        [
            f"Real differences from the first setting: {real} of {len(tests)}, marked ▲ or ▼. "
            "Luck alone would mark any in under 5% of comparisons. The rest are luck, or need more "
            "games to show.",
            "Ranges are 95% intervals.",
            _pace(results[0]),
        ],
        _edition(results),
    )


def _edition(results: Sequence[Findings]) -> int | None:
    first, *others = {each.edition for each in results}
    return first if results[0]._plan.setup.game.edition > 1 and not others else None


def _verdict(gap: Difference | None) -> str:
    if gap is None or not gap.real:
        return ""
    return "higher" if gap.value > 0 else "lower"


def _games(count: int) -> str:
    return f"{count:,} game{'' if count == 1 else 's'}"


def _pace(results: Findings) -> str:
    return f"Minutes allow {results._plan.pace:g} seconds for each roll, draw or real decision."


def _options(options: Iterable[tuple[str, object]]) -> str:
    parts = []
    for key, value in options:
        if key == "house":
            changes = list(_flattened(value, ""))
            untold = len(changes) - _SETTINGS_TOLD
            more = f" and {untold} more" if untold > 0 else ""
            parts.append(f"house changes: {', '.join(changes[:_SETTINGS_TOLD])}{more}")
        elif value is not None and value is not False:
            parts.append(key if value is True else f"{key}={value}")
    return harmless(", ".join(parts))


def _flattened(changes: object, key: str) -> Iterator[str]:
    if isinstance(changes, dict):
        for part, change in changes.items():
            yield from _flattened(change, f"{key}.{part}" if key else part)
    else:
        yield f"{key}={changes}" if len(str(changes)) <= 60 else key


def _ran(results: Sequence[Findings], seed: str) -> str:
    engines = listed(sorted({f"the {each.engine}" for each in results}))
    return f"Seed {seed}. Ran on {engines} in {results[0]._seconds:.1f} s, on {results[0]._workers}"


def _warnings(results: Sequence[Findings]) -> Iterator[str]:
    played, asked = sum(each.games for each in results), sum(e._plan.games for e in results)
    if played < asked:
        yield f"Interrupted after {played:,} of {_games(asked)}."
    if unfinished := sum(each._tally.of("unfinished").total for each in results):
        yield (
            f"{_games(unfinished)} unfinished, cut off at {counted(results[0]._plan.cap, 'turn')}: "
            "such a game has no winner or score, and its length is too short."
        )
