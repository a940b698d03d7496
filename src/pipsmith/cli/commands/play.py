"""`play` and `resume`."""

from pathlib import Path
from typing import Annotated

import typer

from pipsmith.cli.game_flags import for_each_game
from pipsmith.core.errors import BadOption
from pipsmith.core.game import Game
from pipsmith.core.state import Json
from pipsmith.core.text import listed

PACE = 0.7
_FOR_ANY_SITTING = {"resume", "auto", "pace", "save", "plain", "ascii_only"}
"""The flags that say nothing of the game itself, and so hold for a resumed one."""

Pace = Annotated[
    float, typer.Option(min=0, max=10, help="Seconds to show each move that plays itself.")
]
Auto = Annotated[bool, typer.Option("--auto", help="Forced moves play themselves.")]
Plain = Annotated[bool, typer.Option("--plain", help="Print lines and read lines: no full screen.")]
Ascii = Annotated[bool, typer.Option("--ascii", help="Draw without Unicode.")]
Save = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Also write the game's record here on leaving.")
]
Resume = Annotated[bool, typer.Option("--resume", help="Go on with the latest unfinished game.")]


def play_game(
    game: Game,
    options: Json,
    *,
    context: typer.Context,
    seats: Annotated[
        str | None,
        typer.Option(help="People and bots in seat order, as in Ada,Ben,casual,mybots:thrifty."),
    ] = None,
    seed: Annotated[
        str | None, typer.Option(help="A number or a word. The same seed deals the same game.")
    ] = None,
    real_dice: Annotated[
        bool, typer.Option("--real-dice", help="You roll and draw; pipsmith keeps the score.")
    ] = False,
    resume: Resume = False,
    auto: Auto = False,
    pace: Pace = PACE,
    save: Save = None,
    plain: Plain = False,
    ascii_only: Ascii = False,
) -> None:
    from pipsmith.cli.terminal.menu import Plan
    from pipsmith.cli.terminal.visit import Visit

    visit = Visit(pace, auto, plain, ascii_only, save)
    if not resume:
        edition = None if game.has_edition_option else options.pop("edition", None)
        visit.start(Plan(game, options, seats, seed, real_dice, edition))
    elif fixed := _fixed_at_the_start(context):
        raise BadOption(
            f"A resumed game keeps its own options, seats and seed. Leave out {listed(fixed)}."
        )
    else:
        visit.resume(game=game.id, real_dice=real_dice)


def _fixed_at_the_start(context: typer.Context) -> list[str]:
    """The flags given that no resumed game can take. Whether --real-dice fits depends on it."""
    given = {name for name, value in context.params.items() if value not in (None, (), [])}
    fixed = given - _FOR_ANY_SITTING - {"real_dice"}
    flags = (each for each in context.command.params if each.name in fixed)
    return ["/".join([*each.opts, *each.secondary_opts]) for each in flags]


def menu(context: typer.Context, resume: Resume = False, ascii_only: Ascii = False) -> None:
    """Play in the terminal. With no game named, choose from a menu."""
    if context.invoked_subcommand:
        if resume or ascii_only:
            raise BadOption(
                f"Put flags after the game: play {context.invoked_subcommand} --resume."
            )
        return
    from pipsmith.cli.terminal.visit import Visit

    visit = Visit(PACE, ascii_only=ascii_only)
    if resume:
        visit.resume()
    else:
        visit.choose()


def resume(
    saved: Annotated[
        Path | None,
        typer.Argument(help="A number from `history`, or a record. Else the latest unfinished."),
    ] = None,
    auto: Auto = False,
    pace: Pace = PACE,
    save: Save = None,
    plain: Plain = False,
    ascii_only: Ascii = False,
) -> None:
    """Go on with a saved game."""
    from pipsmith.cli.terminal.visit import Visit

    Visit(pace, auto, plain, ascii_only, save).resume(saved=saved)


play = typer.Typer(cls=for_each_game(play_game), subcommand_metavar="GAME [OPTIONS]")
play.callback(invoke_without_command=True)(menu)
