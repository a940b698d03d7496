"""The log as a file."""

import csv
import io
from collections.abc import Iterable

from pipsmith.core.text import inert, spaced
from pipsmith.games.crib.house import CRIB_DICE
from pipsmith.web.boards.crib.entries import Entry

_HEADING = (
    *("time", "player", "character", "label", "virtue", "foe", "rank", "modifier", "target"),
    *("notes", "rolled", "augmented", "crib", "virtue_die", "result", "success"),
    *("knob", "pairs", "fifteens", "run", "triggers"),
)


def as_text(entries: Iterable[Entry]) -> str:
    """Each line opens with its time, so none opens with a user's words."""
    return "".join(f"{_time(each) or 'Undated'}  {each.line}\n" for each in entries)


def as_csv(entries: Iterable[Entry]) -> str:
    # The mark tells Excel that this is UTF-8. Quotes keep a semicolon from starting a new cell.
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(_HEADING)
    for each in entries:
        row = _row(each)
        writer.writerow([inert(cell) for cell in row] + [""] * (len(_HEADING) - len(row)))
    return f"\N{BYTE ORDER MARK}{text.getvalue()}"


def _time(entry: Entry) -> str:
    return f"{entry.at:%Y-%m-%d %H:%M:%S} UTC" if entry.at else ""


def _row(entry: Entry) -> list[object]:
    state, found = entry.state, entry.state.combinations
    target = "hidden" if entry.hidden and entry.target is None else entry.target
    row: list[object] = [_time(entry), entry.player, entry.character, entry.label, entry.virtue]
    row += [entry.foe, state.options.rank, state.options.modifier, target, ". ".join(entry.marks)]
    if state.rolled:
        row += map(spaced, (state.rolled, state.augmented, state.faces[:CRIB_DICE]))
        row += [state.faces[-1], state.total, {True: "yes", False: "no", None: ""}[entry.success]]
        row += [int(found.knob), found.pairs, found.fifteens, found.run, found.effects()]
    return row
