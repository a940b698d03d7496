"""The `pipsmith` command."""

import sys
from collections.abc import Sequence
from importlib.metadata import version
from typing import Annotated, NoReturn

import typer

from pipsmith.cli.commands import coach, crib, lab, lockdice, lockin, lockwork, play, records, serve
from pipsmith.cli.output import complain, prepare_streams
from pipsmith.core.errors import BadOption, PipsmithError

BAD_INPUT = 2

EXAMPLES = """Examples:

\b
  pipsmith
  pipsmith play lockin --seats Ada,Ben,casual
  pipsmith play lockdice --players 4 --auto
  pipsmith play lockwork --resume
  pipsmith roll crib --rank 2 --target 12
  pipsmith review game.json
  pipsmith solve lockin --players 2
  pipsmith sim lockin --games 1000000 --bots best,casual
"""

app = typer.Typer(
    epilog=EXAMPLES,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)


@app.callback(invoke_without_command=True)
def home(
    context: typer.Context,
    show_version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False,
    public_url: serve.PublicUrl = None,
) -> None:
    """Play Lock In, Lock Dice, Lockwork and Cribbage Dice. With no command, in the browser."""
    if show_version:
        print(f"pipsmith {version('pipsmith')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        serve.open_tables(public_url)
    elif public_url:
        raise BadOption("Give --public-url to a bare pipsmith, or after serve.")


GROUPS = {
    "roll": "Make a role-playing game's roll.",
    "advise": "Give the best move, for dice and cards or at the end of a record.",
    "odds": "Work out exact odds.",
    "solve": "Solve a game exactly.",
    "career": "Show your unlocks, feats and best scores.",
}

app.add_typer(play.play, name="play")
app.add_typer(lab.sim, name="sim")
app.add_typer(lab.compare, name="compare")
app.command()(lab.house)
for command in (play.resume, records.rules, records.replay, records.history, records.export):
    app.command()(command)
app.command()(coach.review)
app.command()(serve.serve)
app.command()(serve.backup)
for verb, summary in GROUPS.items():
    group = typer.Typer(help=summary, subcommand_metavar="GAME [OPTIONS]")
    if verb == "advise":
        group = typer.Typer(help=summary, subcommand_metavar="GAME|FILE", cls=coach.GameOrRecord)
        group.command(coach.ON_A_RECORD)(coach.advise)
    for game in (lockin, lockdice, lockwork, crib):
        if verb in game.COMMANDS:
            group.command(game.__name__.rpartition(".")[2])(game.COMMANDS[verb])
    app.add_typer(group, name=verb)


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    prepare_streams()
    try:
        sys.exit(app(arguments, prog_name="pipsmith", standalone_mode=False) or 0)
    except typer.TyperException as error:
        context = getattr(error, "ctx", None)
        see = f" See: {context.command_path} --help" if context else ""
        complain(error.format_message().rstrip(".") + "." + see)
    except PipsmithError as error:
        complain(str(error))
    sys.exit(BAD_INPUT)
