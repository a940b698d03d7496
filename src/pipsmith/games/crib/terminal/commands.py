"""Cribbage Dice's own commands."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, cast

import typer

from pipsmith.cli.game_flags import HouseFile, HouseSettings, JsonFlag, house_option
from pipsmith.cli.house_notice import house_notice
from pipsmith.cli.output import new_console, print_json
from pipsmith.cli.own_commands import Commands
from pipsmith.core.errors import BadOption
from pipsmith.core.game import Setup
from pipsmith.core.match import Match
from pipsmith.core.move import Move
from pipsmith.core.pasted import words_of
from pipsmith.core.registry import find
from pipsmith.core.state import Json
from pipsmith.core.text import harmless

if TYPE_CHECKING:
    from pipsmith.games.crib.rules.state import Crib

Rank = Annotated[int, typer.Option(help="The virtue's rank, 0 to 4: that many augmented dice.")]
Target = Annotated[int | None, typer.Option(help="The lowest result that succeeds.")]
Modifier = Annotated[int, typer.Option(help="Added to the result.")]
DoubleRuns = Annotated[bool, typer.Option("--double-runs", help="House rule: 3 4 4 5 is two runs.")]
Prefer = Annotated[
    str | None,
    typer.Option(
        metavar="pairs|fifteens|run", help="Take the most of this that still reaches the target."
    ),
]


def roll(
    rank: Rank = 0,
    target: Target = None,
    prefer: Prefer = None,
    modifier: Modifier = 0,
    double_runs: DoubleRuns = False,
    seed: Annotated[str | None, typer.Option(help="A number or a word.")] = None,
    house: HouseFile = None,
    settings: HouseSettings = None,
    as_json: JsonFlag = False,
) -> None:
    """Roll Cribbage Dice, and swap for the highest result or a preferred trigger."""
    from pipsmith.games.crib.coach.arrangements import best, preference
    from pipsmith.games.crib.rules.state import KEEP, ROLL, Crib
    from pipsmith.games.crib.terminal.advice_report import arranged

    trigger = None if prefer is None else preference(prefer)
    options = _options(rank, target, modifier, double_runs) | house_option("crib", house, settings)
    state = Match("crib", seed=seed, **options).play(ROLL)
    assert isinstance(state, Crib)
    if as_json:
        print_json((best(state, trigger).state.play(KEEP) if rank else state).view())
    else:
        new_console().print(*house_notice(find("crib").set_up(options)), arranged(state, trigger))


def advise(
    crib: Annotated[list[str], typer.Argument(help="The four crib dice. 0 is ten.")],
    virtue: Annotated[str, typer.Option(metavar="DIE", help="The virtue die.")],
    augmented: Annotated[
        list[str] | None, typer.Option(metavar="DICE", help="Up to four dice, as in 6,9.")
    ] = None,
    target: Target = None,
    prefer: Prefer = None,
    modifier: Modifier = 0,
    double_runs: DoubleRuns = False,
    house: HouseFile = None,
    settings: HouseSettings = None,
    as_json: JsonFlag = False,
) -> None:
    """Find the best swaps for Cribbage Dice that you have rolled."""
    from pipsmith.games.crib.coach.arrangements import advice, preference
    from pipsmith.games.crib.rules.house import CRIB_DICE, TOP_RANK
    from pipsmith.games.crib.rules.state import ROLL
    from pipsmith.games.crib.terminal.advice_report import advice_page

    trigger = None if prefer is None else preference(prefer)
    crib, virtues, augmented = _dice(crib), _dice([virtue]), _dice(augmented or [])
    if len(crib) != CRIB_DICE:
        example = "10 5 3 6 --virtue 4 --augmented 6,9"
        raise BadOption(f"A crib is {CRIB_DICE} dice, not {len(crib)}. Write it as in: {example}")
    if len(virtues) != 1:
        raise BadOption(f"There is one virtue die, not {len(virtues)}.")
    if len(augmented) > TOP_RANK:
        raise BadOption(f"There are at most {TOP_RANK} augmented dice, not {len(augmented)}.")
    setup, start = _start(_options(len(augmented), target, modifier, double_runs), house, settings)
    state = start.play(ROLL).play(Move.read(" ".join(["dice", *crib, *virtues, *augmented])))
    if as_json:
        print_json(advice(state, trigger))
    else:
        new_console().print(*house_notice(setup), advice_page(state, trigger))


def odds(
    rank: Rank = 0,
    target: Target = None,
    modifier: Modifier = 0,
    double_runs: DoubleRuns = False,
    table: Annotated[
        bool, typer.Option("--table", help="Show the game master's table of target by rank.")
    ] = False,
    chart: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also draw a chart, as .png or .svg.")
    ] = None,
    house: HouseFile = None,
    settings: HouseSettings = None,
    as_json: JsonFlag = False,
) -> None:
    """Count every Cribbage Dice roll: results, targets and triggers."""
    from pipsmith.games.crib.coach.odds import report
    from pipsmith.games.crib.terminal.odds_report import odds_page, table_page

    setup, start = _start(_options(rank, target, modifier, double_runs), house, settings)
    if chart is not None:
        from pipsmith.games.crib.terminal.chart import save_chart

        save_chart(start.options, start.house, chart)
    if as_json:
        print_json(report(start.options, start.house))
        return
    page = (table_page if table else odds_page)(start.options, start.house)
    new_console().print(*house_notice(setup), page)
    if chart is not None:
        print(harmless(f"Wrote {chart}."))


def _options(rank: int, target: int | None, modifier: int, double_runs: bool) -> Json:
    return {"rank": rank, "target": target, "modifier": modifier, "double_runs": double_runs}


def _start(options: Json, house: Path | None, settings: list[str] | None) -> tuple[Setup, "Crib"]:
    setup = find("crib").set_up(options | house_option("crib", house, settings))
    return setup, cast("Crib", setup.first_state)


def _dice(lists: list[str]) -> list[str]:
    return words_of(" ".join(lists))


COMMANDS: Commands = {"roll": roll, "advise": advise, "odds": odds}
