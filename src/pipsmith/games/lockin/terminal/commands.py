"""Lock In's own commands."""

from typing import Annotated

import typer

from pipsmith.cli.game_flags import HouseFile, HouseSettings, JsonFlag, house_option
from pipsmith.cli.output import new_console, print_json
from pipsmith.cli.own_commands import Commands
from pipsmith.core.errors import BadOption
from pipsmith.core.pasted import whole_number, words_of
from pipsmith.core.registry import new
from pipsmith.core.text import quoted
from pipsmith.games.lockin.rules.house import MOST_PLAYERS

Players = Annotated[int, typer.Option(help="1 or 2 for exact values; 3 to 8 are estimated.")]
Rounds = Annotated[int, typer.Option(help="The length of the game, 1 to 20.")]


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


def advise(
    round: Annotated[int, typer.Option(help="The round being played, from 1.")],
    scores: Annotated[
        list[str],
        typer.Option(
            metavar="NUMBERS",
            help="Each player's points from finished turns, in seat order, as in 21,25. "
            "Count any head start, and leave out what chips are worth.",
        ),
    ],
    chips: Annotated[
        list[str], typer.Option(metavar="NUMBERS", help="Each player's chips in play, as in 6,7.")
    ],
    aside: Annotated[int, typer.Option(help="Dice set aside this turn.")],
    seat: Annotated[int, typer.Option(help="Whose turn it is, from 1.")] = 1,
    starter: Annotated[
        int | None,
        typer.Option(help="The seat that started this round. Needed only if the leader starts."),
    ] = None,
    rounds: Rounds = 5,
    reserve: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NUMBERS",
            help="Each player's chips in reserve. Default: as many as can still be there.",
        ),
    ] = None,
    hit: Annotated[
        bool, typer.Option("--hit", help="The last roll hit. Without this, it missed.")
    ] = False,
    spent: Annotated[
        bool,
        typer.Option("--spent", help="A chip was spent this turn. It matters only with --hit."),
    ] = False,
    house: HouseFile = None,
    settings: HouseSettings = None,
    as_json: JsonFlag = False,
) -> None:
    """Say whether to spend a chip or stop, at a real Lock In table."""
    from pipsmith.cli.reports.coach import advice_page
    from pipsmith.coach import advice
    from pipsmith.games.lockin import GAME
    from pipsmith.games.lockin.coach.coverage import SOLVERS
    from pipsmith.games.lockin.coach.outlook import check_solvable
    from pipsmith.games.lockin.coach.typed_position import Typed, position
    from pipsmith.games.lockin.rules.state import LockIn
    from pipsmith.games.lockin.terminal.position_report import restated

    typed = Typed(
        round=round,
        seat=seat,
        scores=_numbers("--scores", scores),
        chips=_numbers("--chips", chips),
        reserve=_numbers("--reserve", reserve) if reserve else None,
        aside=aside,
        hit=hit,
        spent=spent,
        starter=starter,
    )
    changes = house_option("lockin", house, settings)
    start = new("lockin", players=len(typed.scores), rounds=rounds, **changes)
    assert isinstance(start, LockIn)
    # The coach would turn to rollouts, but a typed position says nothing of a new rule's state.
    SOLVERS.require("Lock In's solver", start.options, start.house)
    check_solvable(start)
    state = position(start, typed)
    given = advice.advise(GAME, state)
    if as_json:
        print_json(given.report())
    else:
        new_console().print(restated(state), advice_page(given))


def _numbers(flag: str, lists: list[str]) -> tuple[int, ...]:
    """One for each player."""
    numbers = []
    for word in words_of(" ".join(lists)):
        if (number := whole_number(word)) is None:
            raise BadOption(f"{flag} takes whole numbers with commas between, not {quoted(word)}.")
        numbers.append(number)
    if not 1 <= len(numbers) <= MOST_PLAYERS:
        raise BadOption(
            f"{flag} needs a number for each of 1 to {MOST_PLAYERS} players, "
            f"but has {len(numbers)}."
        )
    return tuple(numbers)


COMMANDS: Commands = {"solve": solve, "advise": advise}
