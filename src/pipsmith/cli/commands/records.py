"""`rules`, `replay`, `history` and `export`."""

import sys
from contextlib import closing
from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer

from pipsmith.cli.game_flags import JsonFlag
from pipsmith.cli.output import new_console, print_json
from pipsmith.core import match
from pipsmith.core.record import Record
from pipsmith.core.registry import find, game_ids
from pipsmith.core.text import counted

GameName = Annotated[str, typer.Argument(metavar="GAME", autocompletion=game_ids)]
RecordFile = Annotated[Path, typer.Argument(metavar="FILE", help="A record, in JSON.")]


def rules(name: GameName, as_json: JsonFlag = False) -> None:
    """Show a game's rulebook."""
    from rich.markdown import Markdown

    game = find(name)
    if as_json:
        print_json({"game": game.id, "title": game.title, "rulebook": game.rulebook()})
    else:
        new_console().print(Markdown(game.rulebook()))


def replay(file: RecordFile, as_json: JsonFlag = False) -> None:
    """Check a record and tell its game, move by move."""
    record = Record.open(file)
    state, story = record.setup.first_state, []
    for number, (_, state) in enumerate(match.replay(record), 1):
        if state.events and not as_json:
            story.append(f"{number:>5}  {' '.join(e.tell(record.names) for e in state.events)}")
    if as_json:
        print_json({"game": record.setup.game.id, "view": state.view(), "result": state.result()})
        return
    ending = "finished" if state.result() else "unfinished"
    print(*story, sep="\n", end="\n" if story else "")
    print(f"{record.setup.game.title}: {ending} after {counted(len(record.moves), 'move')}.")


def history(
    limit: Annotated[int, typer.Option(min=1, max=10_000, help="How many to list.")] = 20,
    as_json: JsonFlag = False,
) -> None:
    """List your saved games, the latest first."""
    from pipsmith.store.database import Database
    from pipsmith.store.matches import Matches

    with closing(Database()) as database:
        listings = Matches(database).recent(limit)
    played = [datetime.fromtimestamp(each.played_at).astimezone() for each in listings]
    if as_json:
        rows = zip(listings, played, strict=True)
        print_json({"games": [each._asdict() | {"played_at": at.isoformat()} for each, at in rows]})
        return
    for each, at in zip(listings, played, strict=True):
        status = "unfinished" if each.status == "live" else each.status
        print(f"{each.id:>5}  {each.game:<10}{status:<12}{at:%Y-%m-%d %H:%M}")
    if not listings:
        print("No games yet. Start one with: pipsmith play")


def export(
    number: Annotated[int, typer.Argument(help="As `history` lists it.")],
    file: Annotated[Path | None, typer.Argument(help="Standard output if left out.")] = None,
) -> None:
    """Write a saved game as a record."""
    from pipsmith.store.database import Database
    from pipsmith.store.matches import Matches
    from pipsmith.tables.table import Table

    with closing(Database()) as database:
        record = Table(Matches(database), number).record()
    if file:
        record.save(file)
    else:
        sys.stdout.buffer.write(record.encode())
