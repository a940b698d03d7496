"""Results as sentences and titled tables of text, for the terminal and the HTML report alike."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from pipsmith.core.house_rules import HEADING, house_rules
from pipsmith.core.statistics import Figure, Section
from pipsmith.core.text import harmless, listed
from pipsmith.lab import wording
from pipsmith.lab.cells import Cell, Table, cells
from pipsmith.lab.differences import ComparedFindings
from pipsmith.lab.fairness import places, seats
from pipsmith.lab.figures import SEATS, is_share
from pipsmith.lab.findings import Findings
from pipsmith.lab.intervals import Reading, is_constant
from pipsmith.lab.meanings import INTERVALS, PERCENTILES, meaning, meanings
from pipsmith.lab.significance import Difference

_SPREAD = {"10th percentile": 0.1, "Median": 0.5, "90th percentile": 0.9}
_SETTINGS_ACROSS = 3


class Page(NamedTuple):
    title: str
    summary: Sequence[str]
    facts: Sequence[str]
    warnings: Sequence[str]
    tables: Sequence[Table]
    notes: Sequence[str]
    meanings: Sequence[tuple[str, str]]
    edition: int | None
    """Of a game that has several, if it is the same throughout."""
    shares: Sequence[Table] = ()
    """In a comparison, every seat's wins."""
    spreads: Mapping[str, Table] = {}
    """In a comparison, how the minutes, turns and scores vary from game to game."""


def results_page(results: Findings) -> Page:
    plan = results._plan
    shown = [figure for figure in results._shown if figure.key not in results._lengths]
    tables = [_table(results, list(group)) for _, group in groupby(shown, lambda f: f.section)]
    place = sum(table.section.title.startswith("By ") for table in tables)
    tables[place:place] = [_lengths(results), *_scores(results)]
    seating = ", moving round a seat each game" if plan.rotate else ""
    bots = plan.names if len(set(plan.names)) > 1 else plan.names[:1]
    facts = [
        options_text(plan.setup.options.items()),
        _many_rules(HEADING, results),
        f"Played by {listed(bots)}{seating}",
    ]
    return Page(
        title=f"{plan.setup.game.title}: {wording.games(results.games)}",
        summary=results.summary,
        facts=[*filter(None, facts), _ran([results], plan.seed)],
        warnings=[*_interruption([results]), *results.warnings],
        tables=tables,
        notes=[INTERVALS, PERCENTILES],
        meanings=meanings(results._shown, plan),
        edition=_edition([results]),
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
    return Table(Section("Length"), ["Mean", "Median", "90th percentile"], rows)


def _scores(results: Findings) -> Iterator[Table]:
    if "scores" in results._spreads:
        yield _spread("scores", ["All seats"], [results])


def _spread(unit: str, names: Sequence[str], results: Sequence[Findings]) -> Table:
    """Bare values: the spread is the range that is wanted here."""
    rows = []
    for name, each in zip(names, results, strict=True):
        readings = [each._quantile(unit, share) for share in _SPREAD.values()]
        values = wording.amounts([reading.value or 0 for reading in readings])
        row = [
            Cell("–" if reading.value is None else value, "", reading, "mean")
            for value, reading in zip(values, readings, strict=True)
        ]
        rows.append((name, row))
    return Table(Section(f"Spread of {unit}"), list(_SPREAD), rows)


def comparison_page(comparison: ComparedFindings) -> Page:
    """A table for each figure that is not a constant, with a row for each setting."""
    results, names, first = comparison.results, comparison._names, comparison.results[0]._plan
    varying = [f for f in comparison._figures if not is_constant(comparison._readings(f), f.kind)]
    options = [each._plan.setup.options for each in results]
    shared = [(k, v) for k, v in options[0].items() if all(each.get(k) == v for each in options)]
    bots = "" if "bots" in comparison.settings[0] else wording.bots(first)
    seating = ", moving round a seat each game" if first.rotate else ""
    facts = [
        options_text(shared),
        *map(_many_rules, names, results),
        f"Played by {bots}{seating}" if bots else "",
    ]
    real, tested = sum(each.real for each in comparison.differences), len(comparison.differences)
    return Page(
        title=f"{first.setup.game.title}: {len(names)} settings, {wording.games(first.games)} each",
        summary=comparison.summary,
        facts=[*filter(None, facts), _ran(results, comparison._seed)],
        warnings=[*_interruption(results), *comparison.warnings],
        tables=[_compared(comparison, figure) for figure in varying if _has_a_table(figure)],
        notes=[
            f"Real differences from the first setting: {real} of {tested}, marked ▲ or ▼. "
            "Luck alone would mark any in under 5% of comparisons. The rest are luck, or need more "
            "games to show.",
            *_constants(comparison),
            INTERVALS,
            PERCENTILES,
        ],
        meanings=meanings(varying, first),
        edition=_edition(results),
        shares=list(_shares(comparison)),
        spreads={
            unit: _spread(unit, names, results)
            for unit in results[0]._spreads
            if all(unit in each._spreads for each in results)
            and any(each._varies(unit) for each in results)
        },
    )


def _has_a_table(figure: Figure) -> bool:
    """The shares are shown together."""
    return figure.headline or not is_share(figure)


def _compared(comparison: ComparedFindings, figure: Figure) -> Table:
    tests = {each.setting: each for each in comparison.differences if each.figure == figure.key}
    gaps = [tests.get(number) for number in range(len(comparison.results))]
    ranges = [Reading(gap.value, gap.low, gap.high) if gap else Reading() for gap in gaps]
    values = cells(comparison._readings(figure), figure.kind)
    pairs = zip(values, cells(ranges, figure.kind, signed=True), gaps, strict=True)
    judged = [[own, change._replace(verdict=_verdict(gap))] for own, change, gap in pairs]
    note = meaning(figure, comparison.results[0]._plan) or figure.section.note
    rows = list(zip(comparison._names, judged, strict=True))
    return Table(Section(wording.title(figure), note), ["Value", "Against the first"], rows)


def _constants(comparison: ComparedFindings) -> Iterator[str]:
    told = [
        f"{wording.subject(figure, comparison.results[0]._plan)} ({amount})"
        for figure in comparison._figures
        if is_constant(readings := comparison._readings(figure), figure.kind)
        and figure.key != "unfinished"
        and (value := readings[0].value) is not None
        for amount in wording.amounts([value], figure.kind)
    ]
    if told:
        yield f"The same in every game: {listed(told)}."


def _shares(comparison: ComparedFindings) -> Iterator[Table]:
    """A few settings go across, and more go down."""
    names, tests = comparison._names, {each[:2]: each for each in comparison.differences}
    for title, read in (("Wins by turn order", places), ("Wins by seat", seats)):
        if not (keys := max(map(read, comparison.results), key=len)):
            continue
        rows = []
        for number, results in enumerate(comparison.results):
            row = cells([results.figures.get(key, Reading()) for key in keys.values()], "rate")
            marks = [_verdict(tests.get((key, number))) for key in keys.values()]
            if len(marks) == 2 and not marks[1]:
                # Of two shares only the first is tested, as the second mirrors it.
                marks[1] = {"higher": "lower", "lower": "higher"}.get(marks[0], "")
            rows.append([it._replace(verdict=mark) for it, mark in zip(row, marks, strict=True)])
        if len(names) > _SETTINGS_ACROSS:
            yield Table(Section(title), list(keys), list(zip(names, rows, strict=True)))
        else:
            turned = zip(*rows, strict=True)
            yield Table(Section(title), names, list(zip(keys, turned, strict=True)))


def _edition(results: Sequence[Findings]) -> int | None:
    first, *others = {each.edition for each in results}
    return first if results[0]._plan.setup.game.edition > 1 and not others else None


def _verdict(gap: Difference | None) -> str:
    if gap is None or not gap.real:
        return ""
    return "higher" if gap.value > 0 else "lower"


def options_text(options: Iterable[tuple[str, object]]) -> str:
    parts = (
        key if value is True else f"{key}={value}"
        for key, value in options
        if key != "house" and value is not None and value is not False
    )
    return harmless(", ".join(parts))


def _many_rules(name: str, results: Findings) -> str:
    """All of the house rules, where the summary has room for only some."""
    changes = house_rules(results._plan.setup)
    whole = wording.clauses(changes, len(changes))
    return "" if whole == wording.clauses(changes) else f"{name}, in full. {whole}"


def _ran(results: Sequence[Findings], seed: str) -> str:
    engines = listed(sorted({f"the {each.engine}" for each in results}))
    return f"Seed {seed}. Ran on {engines} in {results[0]._seconds:.1f} s, on {results[0]._workers}"


def _interruption(results: Sequence[Findings]) -> Iterator[str]:
    played, asked = sum(each.games for each in results), sum(e._plan.games for e in results)
    if played < asked:
        yield f"Interrupted after {played:,} of {wording.games(asked)}."
