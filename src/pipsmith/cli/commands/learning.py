"""`progress` and `drill`."""

import time
from pathlib import Path
from typing import Annotated

import typer

from pipsmith.cli.commands.play import Ascii, Plain
from pipsmith.cli.commands.records import GameName
from pipsmith.cli.game_flags import JsonFlag
from pipsmith.cli.output import complain, new_console, prepare_streams, print_json
from pipsmith.core.errors import BadOption
from pipsmith.core.registry import find

PlayerFlag = Annotated[
    str | None, typer.Option(metavar="NAME", help="Someone else who has shared this screen.")
]


def progress(
    name: GameName,
    files: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="FILE",
            help="Records or saved games' numbers, in the order played. Else all your games.",
        ),
    ] = None,
    seat: Annotated[
        int | None,
        typer.Option(metavar="N", help="Whose play to follow in each FILE, counting from 1."),
    ] = None,
    player: PlayerFlag = None,
    as_json: JsonFlag = False,
) -> None:
    """See your error, luck and habits over many games."""
    game = find(name)
    if seat is not None and not files:
        raise BadOption("--seat is for a FILE. Among your saved games, choose with --player NAME.")
    if player is not None and files:
        raise BadOption("--player is for your saved games. With a FILE, choose with --seat N.")
    if seat is not None and seat < 1:
        raise BadOption("Seats count from 1, so the first is --seat 1.")
    from pipsmith.cli.progress_sources import from_files, from_saved_games
    from pipsmith.cli.reports.progress_page import progress_page, progress_report
    from pipsmith.learning.progress import Progress, by_unit

    try:
        found = from_files(game, files, seat) if files else from_saved_games(game, player or "")
    except KeyboardInterrupt:
        complain("Stopped. The reviews made so far are kept, so next time it goes on from here.")
        raise
    units = [Progress(game, played, time.time()) for played in by_unit(found.games).values()]
    if as_json:
        print_json(progress_report(game, units))
    else:
        new_console().print(progress_page(game, units, found))


def drill(
    name: GameName,
    daily: Annotated[
        bool, typer.Option("--daily", help="Only today's five, the same for everyone.")
    ] = False,
    kind: Annotated[
        str | None,
        typer.Option("--kind", metavar="KIND", help="One kind of mistake, as `progress` names it."),
    ] = None,
    player: PlayerFlag = None,
    plain: Plain = False,
    ascii_only: Ascii = False,
) -> None:
    """Practise your own mistakes, and five positions a day."""
    game = find(name)
    if daily and kind is not None:
        raise BadOption("Today's five are of any kind. Give --daily or --kind, not both.")
    from pipsmith.cli.terminal.drilling import practise
    from pipsmith.learning.kinds import kind_named

    if ascii_only:
        prepare_streams(ascii_only=True)
    wanted = "" if kind is None else kind_named(game, kind)
    practise(game, player or "", daily=daily, kind=wanted, plain=plain)
