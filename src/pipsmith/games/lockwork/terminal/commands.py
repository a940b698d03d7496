"""Lockwork's own commands."""

from typing import Annotated

import typer

from pipsmith.cli.editions import EditionFlag, note_edition
from pipsmith.cli.game_flags import HouseFile, HouseSettings, JsonFlag, house_option
from pipsmith.cli.output import new_console, print_json
from pipsmith.cli.own_commands import Commands
from pipsmith.cli.saved import saved_games
from pipsmith.core.editions import typed_edition
from pipsmith.core.pasted import plain
from pipsmith.core.settings import read
from pipsmith.games.lockwork import GAME, first_state
from pipsmith.games.lockwork.rules.career import Progress


def career(edition: EditionFlag = None, as_json: JsonFlag = False) -> None:
    """Show your Lockwork unlocks and feats, and an edition's best scores."""
    from pipsmith.games.lockwork.terminal.briefing import records

    shown = typed_edition(GAME, edition)
    with saved_games() as matches:
        progress = Progress.of(matches.career_so_far("lockwork"), shown)
    house = first_state({}, shown).house
    if as_json:
        print_json(progress.report(house))
    else:
        new_console().print(records(house, progress))
    note_edition(GAME, shown)


def advise(
    number: Annotated[int, typer.Option(help="The dial's number.")],
    band: Annotated[int, typer.Option(help="The vault's ± at this Heat, before crew and tools.")],
    gap: Annotated[int, typer.Option(help="The vault's gap, before crew and tools.")],
    hand: Annotated[list[str], typer.Option(metavar="CARDS", help="As in KH,9S,chalk.")],
    dial: Annotated[int | None, typer.Option(help="Its reading, if not where it starts.")] = None,
    turns: Annotated[int, typer.Option(help="Turns taken so far.")] = 0,
    last: Annotated[str, typer.Option(metavar="CARD", help="The line's last card, if any.")] = "",
    chain: Annotated[int, typer.Option(help="Links fired in a row.")] = 0,
    slipped: Annotated[int, typer.Option(help="Cards slipped in this crack.")] = 0,
    crew: Annotated[
        list[str] | None, typer.Option(metavar="NAMES", help="From the left, as in muscle,cat.")
    ] = None,
    armed: Annotated[
        list[str] | None, typer.Option(metavar="TOOLS", help="Armed, or in force.")
    ] = None,
    complication: Annotated[str, typer.Option(metavar="NAME", help="As in sticky-dial.")] = "",
    edition: EditionFlag = None,
    house: HouseFile = None,
    settings: HouseSettings = None,
    as_json: JsonFlag = False,
) -> None:
    """Work out where each card of a real Lockwork hand would take the dial."""
    from pipsmith.games.lockwork.coach.reckoning import Told, crack_of, reckoned
    from pipsmith.games.lockwork.terminal.reports import reckoning_page

    played = typed_edition(GAME, edition)
    first = first_state(house_option("lockwork", house, settings, played), played)
    told = {
        "number": number,
        "band": band,
        "gap": gap,
        "hand": _joined(hand),
        "dial": dial,
        "turns": turns,
        "chain": chain,
        "slipped": slipped,
        "last": plain(last),
        "crew": _joined(crew),
        "armed": _joined(armed),
        "complication": plain(complication),
    }
    report = reckoned(crack_of(read(Told, told), first.house))
    if as_json:
        print_json(report)
    else:
        new_console().print(reckoning_page(report))
    note_edition(GAME, played)


def _joined(lists: list[str] | None) -> str:
    return plain(",".join(lists or ()))


COMMANDS: Commands = {"career": career, "advise": advise}
