"""The arithmetic of a Lockwork hand in the terminal."""

from rich.console import Group, RenderableType
from rich.table import Table as Grid
from rich.text import Text

from pipsmith.core.state import Json
from pipsmith.games.lockwork.terminal.dial import ZONE_STYLES

_ZONES = {"under": "under", "in": "✓ in the band", "danger": "! danger", "alarm": "! at the line"}


def reckoning_page(report: Json) -> RenderableType:
    number, band = report["number"], report["band"]
    grid = Grid(box=None, padding=(0, 2, 0, 0), header_style="quiet")
    grid.add_column("Move", no_wrap=True)
    for title in ("Moves", "Dial", "Alarm", "Chain"):
        grid.add_column(title, justify="right", no_wrap=True)
    grid.add_column("Link")
    grid.add_column("Zone")
    for each in report["moves"]:
        grid.add_row(
            each["move"],
            f"{each['moved']:+}" if each["moved"] else "0",
            *(str(each[key]) for key in ("dial", "alarm", "chain")),
            f"{each['link'].title()} ×{each['multiplier']}" if each["link"] else "",
            Text(_zone(each, number), ZONE_STYLES[each["zone"]]),
        )
    heading = (
        f"Number {number} · Band {number - band}–{number + band} · Alarm {report['alarm']} · "
        f"Dial {report['dial']} · Turns {report['turns']}, par {report['par']}"
    )
    return Group(Text(heading, "title"), grid)


def _zone(outcome: Json, number: int) -> str:
    if outcome["trips"]:
        return "✗ trips the alarm"
    exact = outcome["zone"] == "in" and outcome["dial"] == number
    return "✓✓ on the number" if exact else _ZONES[outcome["zone"]]
