"""Lock Dice's own commands."""

from typing import Annotated

import typer

from pipsmith.cli.game_flags import HouseFile, HouseSettings, JsonFlag, house_option
from pipsmith.cli.output import new_console, print_json
from pipsmith.cli.own_commands import Commands
from pipsmith.core.errors import BadOption
from pipsmith.core.pasted import whole_number, words_of
from pipsmith.core.text import quoted

Overlift = Annotated[
    bool, typer.Option("--overlift", help="A die far below its pin ends the turn.")
]


def odds(
    pins: Annotated[
        list[str],
        typer.Argument(help="The lock, front first: up to 20 pins. Past a d10, keep them apart."),
    ],
    tool: Annotated[int, typer.Option(help="1 to 6: how many pins at once.")] = 1,
    skill: Annotated[int, typer.Option(help="1 to 6: tries for each pin.")] = 1,
    overlift: Overlift = False,
    difficulty: Annotated[
        bool, typer.Option("--difficulty", help="The lock's check is still to be passed.")
    ] = False,
    challenge: Annotated[
        bool, typer.Option("--challenge", help="Cap its difficulty as the Challenge Lock's.")
    ] = False,
    set_pins: Annotated[
        list[str] | None,
        typer.Option("--pins-set", metavar="PLACES", help="In mid-attack, as in 1,3."),
    ] = None,
    failures: Annotated[int, typer.Option(help="In mid-attack: failures at this front.")] = 0,
    house: HouseFile = None,
    settings: HouseSettings = None,
    as_json: JsonFlag = False,
) -> None:
    """Give the exact odds of a Lock Dice attack, from fresh or from mid-attack."""
    from pipsmith.games.lockdice.coach.layout import facing, read_pins, sides_in
    from pipsmith.games.lockdice.coach.survey import survey
    from pipsmith.games.lockdice.terminal.reports import odds_page

    options = {"overlift": overlift, "difficulty": difficulty}
    options |= house_option("lockdice", house, settings)
    sides = sides_in(options)
    state = facing(read_pins(" ".join(pins), sides), tool, skill, **options)
    surveyed = survey(state, None if challenge else 1, _places(set_pins or []), failures)
    if as_json:
        print_json(surveyed)
    else:
        new_console().print(odds_page(surveyed, sides))


def solve(
    challenge: Annotated[
        str,
        typer.Option(
            metavar="PINS", help="The Challenge Lock's six pins, as in 244165 or 2,4,4,1,12,5."
        ),
    ],
    lock: Annotated[
        list[str],
        typer.Option(
            metavar="PINS", help="Four pins, as published. Give it twice, the starter's lock first."
        ),
    ],
    overlift: Overlift = False,
    start_at_two: Annotated[
        bool, typer.Option("--start-at-two", help="Tool and Skill start at 2.")
    ] = False,
    super_d: Annotated[
        bool, typer.Option("--super-d", help="A lock that holds with no pin set earns 2 XP.")
    ] = False,
    house: HouseFile = None,
    settings: HouseSettings = None,
    as_json: JsonFlag = False,
) -> None:
    """Solve a two-player Lock Dice layout: who is ahead, and Tool or Skill?"""
    from pipsmith.games.lockdice.coach.layout import laid_out, read_pins, sides_in

    variants = {"overlift": overlift, "start_at_two": start_at_two, "super_d": super_d}
    variants |= house_option("lockdice", house, settings)
    sides = sides_in(variants)
    locks = (read_pins(pins, sides) for pins in lock)
    start = laid_out(read_pins(challenge, sides), locks, **variants)

    # Bad input is refused before the wait for Numba.
    from pipsmith.games.lockdice.coach.solution import solution
    from pipsmith.games.lockdice.terminal.reports import solution_page

    solved = solution(start)
    if as_json:
        print_json(solved)
    else:
        new_console().print(solution_page(solved, sides))


def _places(lists: list[str]) -> set[int]:
    places = set()
    for word in words_of(" ".join(lists)):
        if (place := whole_number(word)) is None or place < 0:
            raise BadOption(f"--pins-set takes places, as in 1,3, not {quoted(word)}.")
        places.add(place)
    return places


COMMANDS: Commands = {"odds": odds, "solve": solve}
