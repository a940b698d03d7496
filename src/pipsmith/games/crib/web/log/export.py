"""The log as a file."""

import csv
import io
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import UTC, timedelta, timezone, tzinfo
from functools import partial

from pipsmith.core.text import inert, spaced
from pipsmith.games.crib.rules.house import CRIB_DICE
from pipsmith.games.crib.web.log.entries import Entry, Players, entry_among
from pipsmith.games.crib.web.log.shortcut import state_after
from pipsmith.store.matches import Rows
from pipsmith.tables.saved_match import DamagedMatch, SavedMatch

_HEADING = (
    *("time", "player", "character", "label", "virtue", "foe", "rank", "modifier", "target"),
    *("notes", "rolled", "augmented", "crib", "virtue_die", "result", "success"),
    *("knob", "pairs", "fifteens", "run", "triggers"),
)


# The byte order mark tells Excel that this is UTF-8.
CSV_HEADING = "\N{BYTE ORDER MARK}" + ",".join(f'"{name}"' for name in _HEADING) + "\r\n"

Writer = Callable[[Iterable[Entry], tzinfo], str]


def written(write: Writer, players: Players, rolls: Rows, secrets: bool, zone: tzinfo) -> str:
    """A stretch of the log, the earliest first, for a worker to do."""
    entries = []
    for match in sorted(rolls.heads):
        with suppress(DamagedMatch):
            roll = SavedMatch(match, partial(rolls.saved, match), state_after)
            entries.append(entry_among(players, roll, secrets=secrets))
    return write(entries, zone)


def as_text(entries: Iterable[Entry], zone: tzinfo = UTC) -> str:
    """Each line opens with its time, so none opens with a user's words."""
    return "".join(f"{_time(each, zone) or 'Undated'}  {each.line}\n" for each in entries)


def as_csv(entries: Iterable[Entry], zone: tzinfo = UTC) -> str:
    # Quotes keep a semicolon from starting a new cell.
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    for each in entries:
        row = _row(each, zone)
        writer.writerow(row + [""] * (len(_HEADING) - len(row)))
    return text.getvalue()


def _time(entry: Entry, zone: tzinfo) -> str:
    """It ends in its offset, as `UTC+13:00`, since a zone's letters can mean several."""
    if entry.at is None:
        return ""
    at = entry.at.astimezone(zone)
    return f"{at:%Y-%m-%d %H:%M:%S} {timezone(at.utcoffset() or timedelta())}"


def _row(entry: Entry, zone: tzinfo) -> list[object]:
    state, faces, found = entry.state, entry.state.faces, entry.state.combinations
    target = "hidden" if entry.hidden and entry.target is None else entry.target
    typed = (entry.player, entry.character, entry.label, entry.virtue, entry.foe)
    row: list[object] = [_time(entry, zone), *map(inert, typed)]
    notes = ". ".join(filter(None, [*entry.tags, entry.corrections]))
    row += [state.options.rank, state.options.modifier, target, notes]
    if state.rolled:
        row += map(spaced, (state.rolled, state.augmented, faces[:CRIB_DICE]))
        row += [faces[-1], state.total, {True: "yes", False: "no", None: ""}[entry.success]]
        row += [int(found.knob), found.pairs, found.fifteens, found.run, found.effects()]
    return row
