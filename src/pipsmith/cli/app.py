"""The `pipsmith` command."""

import sys
from collections.abc import Sequence
from importlib.metadata import version
from typing import Annotated, NoReturn

import typer

from pipsmith.cli.commands import (
    backups,
    coach,
    lab,
    learning,
    play,
    postgresql,
    records,
    serve,
    tournament,
)
from pipsmith.cli.examples import examples
from pipsmith.cli.mistakes import Verbs, explained
from pipsmith.cli.output import complain, prepare_streams
from pipsmith.cli.own_commands import OwnCommands
from pipsmith.cli.reports.compiling import compile_notice
from pipsmith.core.errors import BadOption, PipsmithError

BAD_INPUT = 2

app = typer.Typer(
    cls=Verbs,
    epilog=examples(),
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)


@app.callback(invoke_without_command=True)
def home(
    context: typer.Context,
    show_version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False,
    public_url: serve.PublicUrl = None,
    bots: serve.Bots = None,
) -> None:
    """Play Lock In, Lock Dice, Lockwork and Cribbage Dice. With no command, in the browser."""
    if show_version:
        print(f"pipsmith {version('pipsmith')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        serve.open_tables(public_url, bots or ())
    elif public_url or bots:
        flag = "--public-url" if public_url else "--bot"
        raise BadOption(f"Give {flag} to a bare pipsmith, or after serve.")


GROUPS = {
    "roll": "Make a role-playing game's roll.",
    "advise": "Give the best move, for dice and cards or at the end of a record.",
    "odds": "Work out exact odds.",
    "solve": "Solve a game exactly.",
    "career": "Show your unlocks, feats and best scores.",
}

for verb, group in (
    ("play", play.play),
    ("sim", lab.sim),
    ("compare", lab.compare),
    ("tournament", tournament.tournament),
):
    app.add_typer(group, name=verb, epilog=examples(verb))
for command in (
    *(lab.house, play.resume, records.rules, records.replay, records.history, records.export),
    *(
        coach.review,
        learning.progress,
        learning.drill,
        serve.serve,
        backups.backup,
        backups.restore,
        postgresql.copy_to_postgresql,
        postgresql.change_secret,
    ),
):
    app.command(epilog=examples(command.__name__.replace("_", "-")))(command)
for verb, summary in GROUPS.items():
    group = typer.Typer(help=summary, subcommand_metavar="GAME [OPTIONS]", cls=OwnCommands)
    if verb == "advise":
        group = typer.Typer(help=summary, subcommand_metavar="GAME|FILE", cls=coach.GameOrRecord)
        group.command(coach.ON_A_RECORD, epilog=examples(verb, coach.ON_A_RECORD))(coach.advise)
    app.add_typer(group, name=verb, epilog=examples(verb))


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    prepare_streams()
    try:
        with compile_notice():
            sys.exit(app(arguments, prog_name="pipsmith", standalone_mode=False) or 0)
    except typer.TyperException as error:
        complain(explained(error))
    except PipsmithError as error:
        complain(" ".join([str(error), *getattr(error, "__notes__", ())]))
    sys.exit(BAD_INPUT)
