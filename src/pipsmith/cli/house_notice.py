"""How a game's house differs from the published one, for the terminal."""

from rich.console import Group
from rich.table import Table as Grid
from rich.text import Text

from pipsmith.core.game import Setup
from pipsmith.core.house_rules import HEADING, house_rules


def house_notice(setup: Setup, words: str = "") -> list[Group]:
    """To go before whatever else is shown. The published game has none."""
    if not (changes := house_rules(setup)):
        return []
    grid = Grid.grid(padding=(0, 1))
    grid.add_column(style="quiet")
    grid.add_column(overflow="fold")
    for change in changes:
        grid.add_row("•", Text(str(change)))
    return [Group(Text(HEADING, "title"), *([Text(words)] if words else []), grid, "")]
