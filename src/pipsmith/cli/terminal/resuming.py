"""What a person is asked before a saved game or a record goes on in the terminal."""

import sys
from dataclasses import replace
from pathlib import Path

from rich.console import Group
from rich.table import Table as Grid
from rich.text import Text

from pipsmith.cli.boards.question import ENTER, ESCAPE, Choice
from pipsmith.cli.boards.scene import Scene, Terminal, heading
from pipsmith.core.errors import BadOption
from pipsmith.core.record import Record
from pipsmith.core.registry import find
from pipsmith.core.text import listed
from pipsmith.store.matches import Matches, NoSuchMatch
from pipsmith.store.rooms import Rooms
from pipsmith.tables.records import ambiguous, doubt, go_on_from, guessed
from pipsmith.tables.table import Table
from pipsmith.tables.timeline import Past


class HasGuests(BadOption):
    def __init__(self, table: Table) -> None:
        super().__init__(f"Game {table.id} has guests, so it goes on in the browser. Run: pipsmith")


def latest_unfinished(
    matches: Matches, game: str | None = None, *, real_dice: bool = False
) -> Table:
    """With `real_dice`, it must be a game that has them."""
    for listing in matches.recent(1, game=game, status="live"):
        if real_dice and not listing.real_dice:
            raise BadOption(
                f"Game {listing.id}, the latest unfinished, is dealt by pipsmith and stays so."
                " Leave out --real-dice, or resume another by its number in: pipsmith history"
            )
        return Table(matches, listing.id)
    what = f"game of {find(game).title}" if game else "game"
    raise NoSuchMatch(f"There is no unfinished {what} to resume.")


def may_play(table: Table, terminal: Terminal, matches: Matches) -> bool:
    """The terminal moves for every person at a table, so they should all be its owner."""
    host = Rooms(matches.database).read(table.room).settings.host
    people = table.holders or {host}
    if people == {matches.profile}:
        return True
    if people != {host}:
        raise HasGuests(table)
    if table.status != "live" and not table.can_undo():
        return True
    warning = f"Game {table.id} is another visitor's, and your moves would count as theirs."
    if not terminal.interactive:
        raise BadOption(f"{warning} To play on a copy, export it and resume the file.")
    top, choices = heading(table.setup.game.title, "not your game"), [Choice("y", "Play it anyway")]
    scene = Scene(top, Group("", warning), "Go on with it?", choices, [("q", "Quit")])
    return terminal.ask(scene).lower() == "y"


def from_record(file: Path, terminal: Terminal, matches: Matches) -> Table | None:
    """None if the person goes back."""
    record = Record.open(file)
    past = Past.of(record)
    if ambiguous(record, past):
        why, record = doubt(record), guessed(record)
        if not terminal.interactive:
            _announce_guess(record, why)
        while terminal.interactive and (key := terminal.ask(_question(record, why))) != ENTER:
            if key in (ESCAPE, "q"):
                return None
            record = _changed(record, key)
    return go_on_from(matches, record, past)


def _announce_guess(record: Record, why: str) -> None:
    bots = [name for name, bot in zip(record.names, record.bots or (), strict=True) if bot]
    print(
        f"The record {why}. Going on with"
        f" {'real' if record.real_dice else 'dealt'} dice and"
        f" {f'a bot as {listed(bots)}' if bots else 'no bot'}."
        ' To change that, give it "bots" and "real_dice".',
        file=sys.stderr,
    )


def _question(record: Record, why: str) -> Scene:
    players = enumerate(zip(record.names, record.bots or (), strict=True), 1)
    rows = [(str(n), name, f"bot: {bot}" if bot else "a person") for n, (name, bot) in players]
    rows.append(("r", "Real dice", "on" if record.real_dice else "off"))
    grid = Grid.grid(padding=(0, 2))
    for key, name, value in rows:
        grid.add_row(Text(f"[{key}]", "key"), Text(name), Text(value, "bold"))
    return Scene(
        heading(record.setup.game.title, "from a record"),
        Group("", grid),
        f"The record {why}. Is this right?",
        [Choice(ENTER, "Go on"), *(Choice(row[0], "", on_board=True) for row in rows)],
        [("q", "Quit")],
    )


def _changed(record: Record, key: str) -> Record:
    """A seat's key steps through a person and each level of bot."""
    if key == "r":
        return replace(record, real_dice=not record.real_dice)
    players = [None, *record.setup.game.bots()]
    following = dict(zip(players, [*players[1:], None], strict=True))
    bots = (following[bot] if key == str(n) else bot for n, bot in enumerate(record.bots or (), 1))
    return replace(record, bots=tuple(bots))
