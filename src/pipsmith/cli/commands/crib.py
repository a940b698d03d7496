"""Cribbage Dice's own commands."""

from typing import Annotated

import typer

from pipsmith.cli.game_flags import Commands, JsonFlag
from pipsmith.cli.output import new_console, print_json
from pipsmith.core.match import Match

Rank = Annotated[int, typer.Option(help="The virtue's rank, 0 to 4: that many augmented dice.")]
Target = Annotated[int | None, typer.Option(help="The lowest result that succeeds.")]
Modifier = Annotated[int, typer.Option(help="Added to the result.")]
DoubleRuns = Annotated[bool, typer.Option("--double-runs", help="House rule: 3 4 4 5 is two runs.")]


def roll(
    rank: Rank = 0,
    target: Target = None,
    modifier: Modifier = 0,
    double_runs: DoubleRuns = False,
    seed: Annotated[str | None, typer.Option(help="A number or a word.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Roll Cribbage Dice, and swap for the highest result."""
    from pipsmith.cli.boards.crib import facts, picture
    from pipsmith.cli.terminal.scene import heading
    from pipsmith.games.crib.arrangements import highest
    from pipsmith.games.crib.rules import KEEP, ROLL, Crib

    match = Match(
        "crib", seed=seed, rank=rank, target=target, modifier=modifier, double_runs=double_runs
    )
    state = match.play(ROLL)
    assert isinstance(state, Crib)
    if rank:
        state = highest(state).state.play(KEEP)
    if as_json:
        print_json(state.view())
    else:
        new_console().print(heading("Cribbage Dice", *facts(state)), picture(state))


COMMANDS: Commands = {"roll": roll}
