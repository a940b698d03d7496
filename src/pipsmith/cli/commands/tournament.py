"""`tournament`."""

import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

import typer

from pipsmith.cli.commands import lab as shared
from pipsmith.cli.editions import edition_on_refusal, note_edition
from pipsmith.cli.game_flags import JsonFlag, for_each_game
from pipsmith.cli.output import complain, new_console, print_json
from pipsmith.core.game import Game
from pipsmith.core.state import Json

if TYPE_CHECKING:
    from pipsmith.lab import Tournament

WITHDRAWN = 1

Bots = Annotated[
    list[str] | None,
    typer.Option(
        metavar="NAMES",
        help="2 to 32 of the game's own bots, or yours as my_module:choose. Default: the game's.",
    ),
]
Games = Annotated[
    int | None,
    typer.Option(
        help="For each pair, rounded up to an even number. In a solo game, for each bot. "
        "Default: 1000."
    ),
]
MoveSeconds = Annotated[
    float | None,
    typer.Option(metavar="SECONDS", help="Withdraw your bot if a move takes longer. Default: 10."),
]


def play_tournament(
    game: Game,
    options: Json,
    *,
    bots: Bots = None,
    games: Games = None,
    seed: shared.Seed = None,
    cap: shared.Cap = None,
    move_seconds: MoveSeconds = None,
    no_kernel: shared.NoKernel = False,
    workers: shared.Workers = None,
    cluster: shared.Cluster = None,
    as_json: JsonFlag = False,
    csv: shared.Csv = None,
    html: shared.Html = None,
) -> None:
    shared.check_outputs(as_json, csv, html)
    from pipsmith import lab

    how = shared.given(bots=shared.joined(bots), games=games, seed=seed, cap=cap)
    where = shared.given(
        kernel=not no_kernel, workers=workers, cluster=cluster, move_seconds=move_seconds
    )
    with (
        edition_on_refusal(game, by_default="edition" not in options),
        shared.watched() as progress,
        _withdrawals_told(),
    ):
        found = lab.tournament(game.id, progress=progress, **how, **where, **options)
    # Hours of games must outlast either failure: a closed pipe, or a file that cannot be written.
    try:
        _show(found, as_json, str(csv) == "-")
    finally:
        for file, form in ((csv, "csv"), (html, "html")):
            if file and str(file) != "-":
                found._save(file, form)
    note_edition(game, found._plan.edition)
    if found.interrupted or found.withdrawn:
        raise typer.Exit(shared.INTERRUPTED if found.interrupted else WITHDRAWN)


class _Complaints(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        complain(record.getMessage())


@contextmanager
def _withdrawals_told() -> Iterator[None]:
    """Once and at once, even if a bot's module has set up logging its own way."""
    from pipsmith.lab.tournaments.round_robin import LOG

    LOG.addHandler(handler := _Complaints())
    LOG.propagate = False
    try:
        yield
    finally:
        LOG.propagate = True
        LOG.removeHandler(handler)


def _show(found: "Tournament", as_json: bool, as_csv: bool) -> None:
    from pipsmith.cli.reports.lab import results_text

    if as_json:
        print_json(found.to_dict())
    elif as_csv:
        sys.stdout.buffer.write(found._csv().encode())
    else:
        new_console().print(results_text(found._page()))


tournament = typer.Typer(
    cls=for_each_game(play_tournament),
    help="Have bots play a round-robin, and rate them.",
    subcommand_metavar="GAME [OPTIONS]",
)
