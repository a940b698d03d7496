"""A run that has ended."""

from rich.console import Group, RenderableType
from rich.table import Table as Grid
from rich.text import Text

from pipsmith.core.text import listed
from pipsmith.games.lockwork.rules.catalogue import by_id
from pipsmith.games.lockwork.rules.daily_result import LEGEND, daily_result
from pipsmith.games.lockwork.rules.state import Lockwork
from pipsmith.tables.saved_match import SavedMatch
from pipsmith.tables.table import Table


def draw(state: Lockwork, table: SavedMatch) -> RenderableType:
    feats = by_id(state.house.feats)
    fallen = [f"{state.house.name(member)} (job {job})" for member, job, _ in state.falls]
    tags = {"With hints": table.hinted, "Previews hidden": state.options.hide_previews}
    played = [f"Edition {table.setup.edition}", *(tag for tag, holds in tags.items() if holds)]
    grid = Grid.grid(padding=(0, 2))
    grid.add_column(no_wrap=True)
    grid.add_row("Score", Text(str(state.score), "bold"))
    grid.add_row("Vaults opened", str(state.job - 1))
    grid.add_row("Still standing", listed(map(state.house.name, state.crew)) or "nobody")
    grid.add_row("Took the fall", listed(fallen) or "nobody")
    if state.dismissed:
        grid.add_row("Let go", listed(map(state.house.name, state.dismissed)))
    grid.add_row("Feats", listed(feats[feat].name for feat in state.feats) or "none")
    grid.add_row("Played", " · ".join(played))
    lost = "abandoned" if table.status == "abandoned" else "lost"
    verdict = (
        Text("The run is won.", "bold green") if state.won else Text(f"The run is {lost}.", "bad")
    )
    # Only a table has the database, which knows how often the day's seed has been tried.
    if not isinstance(table, Table) or not table.daily or table.real_dice:
        return Group("", verdict, "", grid, "")
    result = daily_result(
        table.setup, state, table.daily, hinted=table.hinted, try_number=table.try_number
    )
    return Group(
        verdict, grid, "", Text.assemble(("To share  ", "title"), (LEGEND, "quiet")), result
    )
