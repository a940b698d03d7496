"""`rules`, `replay`, `history` and `export`."""

import sys
from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer

from pipsmith.cli.editions import note_edition, with_edition
from pipsmith.cli.game_flags import JsonFlag
from pipsmith.cli.house_notice import house_notice
from pipsmith.cli.output import new_console, print_json
from pipsmith.cli.saved import check_destination, record_named, saved_games
from pipsmith.core import match
from pipsmith.core.registry import find, game_ids, shelf
from pipsmith.core.state import Json
from pipsmith.core.text import counted, listed

GameName = Annotated[
    str,
    typer.Argument(metavar="GAME", help=f"{listed(game_ids(), 'or')}.", autocompletion=game_ids),
]
RecordFile = Annotated[
    Path, typer.Argument(metavar="FILE", help="A record, or a saved game's number.")
]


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
    record = record_named(file)
    state, story = record.setup.first_state, []
    for number, (_, state) in enumerate(match.replay(record), 1):
        if state.events and not as_json:
            story.append(f"{number:>5}  {' '.join(e.tell(record.names) for e in state.events)}")
    if as_json:
        print_json({"game": record.setup.game.id, "view": state.view(), "result": state.result()})
    else:
        ending = "finished" if state.result() else "unfinished"
        moves = counted(len(record.moves), "move")
        for notice in house_notice(record.setup):
            new_console().print(notice)
        print(*story, f"{record.setup.game.title}: {ending} after {moves}.", sep="\n")
    note_edition(record.setup.game, record.setup.edition, has_flag=False)


def history(
    limit: Annotated[int, typer.Option(min=1, max=10_000, help="How many to list.")] = 20,
    as_json: JsonFlag = False,
) -> None:
    """List your saved games, the latest first."""
    from pipsmith.cli.summaries import summaries

    with saved_games() as matches:
        listings = matches.recent(limit)
        known = summaries(matches, listings)
    games: list[Json] = []
    for each in listings:
        played_at = datetime.fromtimestamp(each.played_at).astimezone().isoformat()
        facts = {"id": each.id, "game": each.game, "status": each.status, "played_at": played_at}
        games.append(facts | {"summary": known.get(each.id, "damaged"), "edition": each.edition})
    if as_json:
        print_json({"games": games})
        return
    working = [game.id for game in shelf()]
    for game in games:
        status = "unfinished" if game["status"] == "live" else game["status"]
        day = game["played_at"][:10]
        words = game["summary"]
        if game["game"] in working:
            words = with_edition(words, find(game["game"]), game["edition"])
        print(f"{game['id']:>4}  {day}  {game['game']:<8} {status:<11}{words}")
    if not games:
        print("No games yet. Start one with: pipsmith play")


def export(
    number: Annotated[int, typer.Argument(min=1, max=10**9, help="As `history` lists it.")],
    file: Annotated[Path | None, typer.Argument(help="Standard output if left out.")] = None,
) -> None:
    """Write a saved game as a record."""
    from pipsmith.tables.table import Table

    with saved_games() as matches:
        record = Table(matches, number).record()
    if file:
        check_destination(file)
        record.save(file)
    else:
        sys.stdout.buffer.write(record.encode())
