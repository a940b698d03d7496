"""Lock In's own commands."""

from typing import Annotated

import typer

from pipsmith.cli.game_flags import HouseFile, HouseSettings, JsonFlag, house_option
from pipsmith.cli.output import new_console, print_json
from pipsmith.cli.own_commands import Commands
from pipsmith.core.registry import new

Players = Annotated[int, typer.Option(help="1 or 2 for exact values; 3 to 8 are estimated.")]
Rounds = Annotated[int, typer.Option(help="1 to 20.")]


def solve(
    players: Players = 2,
    rounds: Rounds = 5,
    house: HouseFile = None,
    settings: HouseSettings = None,
    as_json: JsonFlag = False,
) -> None:
    """Solve Lock In, and print a strategy card for a real table."""
    from pipsmith.games.lockin.coach.solution import solution
    from pipsmith.games.lockin.rules.state import LockIn
    from pipsmith.games.lockin.terminal.reports import solution_page

    start = new("lockin", players=players, rounds=rounds, **house_option("lockin", house, settings))
    assert isinstance(start, LockIn)
    solved = solution(start)
    if as_json:
        print_json(solved)
    else:
        new_console().print(solution_page(solved))


COMMANDS: Commands = {"solve": solve}
