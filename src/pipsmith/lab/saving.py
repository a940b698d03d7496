"""Results as a file: JSON, CSV or an HTML report."""

import csv
import io
import json
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from pipsmith.core.errors import BadOption
from pipsmith.core.record import FilePath
from pipsmith.core.state import Json
from pipsmith.core.text import cannot, inert, quoted
from pipsmith.lab.differences import ComparedFindings
from pipsmith.lab.figures import applies
from pipsmith.lab.findings import Findings
from pipsmith.lab.wording import title

_READING = ("value", "low", "high", "stderr")
_DIFFERENCE = ("difference", "difference_low", "difference_high", "p", "real")


def save(found: Findings | ComparedFindings, path: FilePath, form: str | None = None) -> None:
    def html() -> str:
        from pipsmith.lab.report import report

        return report(found)

    write(path, form, html=html, table=lambda: as_csv(found), data=found.to_dict)


def write(
    path: FilePath,
    form: str | None,
    *,
    html: Callable[[], str],
    table: Callable[[], str],
    data: Callable[[], Json],
) -> None:
    """Only the form that is wanted is made. Unless it is given, it is the file's ending."""
    form = form or Path(path).suffix.lower().removeprefix(".")
    if form == "html":
        content = html().encode()
    elif form == "csv":
        # Excel reads UTF-8 only after a byte-order mark. Plain ASCII needs none.
        text = table()
        content = text.encode("ascii" if text.isascii() else "utf-8-sig")
    elif form == "json":
        content = f"{json.dumps(data(), indent=2)}\n".encode()
    else:
        raise BadOption(f"A file of results ends in .json, .csv or .html, not {quoted(form)}.")
    try:
        Path(path).write_bytes(content)
    except (OSError, ValueError) as error:
        raise BadOption(cannot("write", path, error)) from None


def as_csv(found: Findings | ComparedFindings) -> str:
    """A row for each figure, and in a comparison for each setting."""
    return csv_text(_with_edition(found))


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows([inert(cell) for cell in row] for row in rows)
    return text.getvalue()


def _with_edition(found: Findings | ComparedFindings) -> list[list[object]]:
    """In a last column, unless it is varied or is 1, whose columns programs count on."""
    heading, *rows = _rows(found)
    edition = (found if isinstance(found, Findings) else found.results[0]).edition
    if edition == 1 or "edition" in heading:
        return [heading, *rows]
    return [[*heading, "edition"], *([*row, edition] for row in rows)]


def _rows(found: Findings | ComparedFindings) -> Iterator[list[object]]:
    heading: list[object] = ["figure", "title", *_READING, "games"]
    if isinstance(found, Findings):
        yield heading
        yield from _figure_rows(found)
        return
    yield ["setting", *found.settings[0], *heading, *_DIFFERENCE]
    tests = {(each.figure, each.setting): each[2:] for each in found.differences}
    for number, (setting, results) in enumerate(zip(found.settings, found.results, strict=True)):
        for row in _figure_rows(results):
            test = tests.get((str(row[0]), number), (None,) * len(_DIFFERENCE))
            yield [found._labels[number], *setting.values(), *row, *test]


def _figure_rows(results: Findings) -> Iterator[list[object]]:
    for figure in results._figures:
        if not applies(results._plan, figure):
            continue
        yield [figure.key, title(figure), *results[figure.key][:4], results.games]
        for name, reading in results._lengths.get(figure.key, {}).items():
            if name != "mean":
                yield [f"{figure.key}.{name}", f"{figure.row}: {name}", *reading[:4], results.games]
