"""The pages that `odds lockdice` and `solve lockdice` print."""

from collections.abc import Iterator
from itertools import groupby

from rich import box
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from pipsmith.core.state import Json
from pipsmith.core.text import counted, percent, spaced
from pipsmith.games.lockdice.rules.house import PUBLISHED_SIDES

_ENDINGS = {"none": "No pin is set", "some": "A pin is set, but it holds", "open": "It opens"}
_STAGES = {
    "locks_standing": "While both personal locks stand",
    "challenge_open": "Once the Challenge Lock can be attacked",
}
_STYLES = {"tool": "brass", "skill": "key", "either": "quiet"}


def odds_page(surveyed: Json, sides: int) -> Group:
    levels = f"Tool {surveyed['tool']}, Skill {surveyed['skill']}"
    overlift = ", with over-lifting" if surveyed["overlift"] else ""
    endings = Table.grid(padding=(0, 2))
    endings.add_column()
    endings.add_column(justify="right", style="key")
    for ending, words in _ENDINGS.items():
        endings.add_row(f"  {words}", percent(surveyed[ending], 4))
    return Group(
        Text(f"Lock {spaced(surveyed['pins'])} at {levels}{overlift} (exact)", "title"),
        *_dice(sides),
        *_conditions(surveyed),
        endings,
        "",
        Text("Chance that a fresh attack opens it", "title"),
        _by_level(surveyed),
    )


def _dice(sides: int) -> list[str]:
    return [] if sides == PUBLISHED_SIDES else [f"The dice have {sides} sides."]


def _conditions(surveyed: Json) -> Iterator[str]:
    if check := surveyed["check"]:
        yield f"Difficulty {check['difficulty']}: the check is passed {percent(check['pass'], 2)}."
    if any(surveyed["set"]) or surveyed["failures"]:
        pins = zip(surveyed["pins"], surveyed["set"], strict=True)
        bracketed = spaced(f"[{pin}]" if is_set else pin for pin, is_set in pins)
        failures = counted(surveyed["failures"], "failure")
        yield f"From {bracketed}, with set pins in brackets and {failures} at the front."


def _grid(skills: list[int]) -> Table:
    table = Table(box=box.ROUNDED, border_style="quiet", header_style="brass")
    table.add_column("Tool", justify="center")
    for skill in skills:
        table.add_column(f"Skill {skill}", justify="right")
    return table


def _by_level(surveyed: Json) -> Table:
    rows, asked = surveyed["open_by_tool_and_skill"], (surveyed["tool"], surveyed["skill"])
    table = _grid(list(range(1, len(rows) + 1)))
    for tool, row in enumerate(rows, 1):
        cells = [
            Text(f"›{words}", "key") if (tool, skill) == asked else Text(words)
            for skill, words in enumerate((percent(each, 2) for each in row), 1)
        ]
        table.add_row(str(tool), *cells)
    return table


def solution_page(solved: Json, sides: int) -> Group:
    own, other = map(spaced, solved["locks"])
    loose = "No real game has this layout: a lock's first pin is not in its owner's share."
    page: list[RenderableType] = [
        Text(f"Lock Dice: Challenge Lock {spaced(solved['challenge'])}", "title"),
        *_dice(sides),
        f"The starter's lock is {own}, and the rival's is {other}.",
        *([] if solved["anchored"] else [Text(loose, "warning")]),
        Text.assemble("The starter wins ", (percent(solved["value"], 4), "key"), " (exact)."),
        "",
        Text("Tool or Skill?", "title"),
        "What the starter should raise, and the points of win chance that it gains over",
        "the other choice. The rival has the same levels, no XP, and the next turn.",
    ]
    for stage, words in _STAGES.items():
        page += ["", words, _raises(solved["raises"][stage])]
    habits = Table.grid(padding=(0, 2))
    habits.add_column(justify="right", style="key")
    for each in solved["habits"]:
        habits.add_row(f"  {100 * each['cost']:.2f}", each["habit"])
    title = "Points of win chance that a habit costs the starter, against perfect play"
    return Group(*page, "", Text(title, "title"), habits)


def _raises(choices: list[Json]) -> Table:
    table = _grid(sorted({each["skill"] for each in choices}))
    for tool, row in groupby(choices, lambda each: each["tool"]):
        table.add_row(str(tool), *(_choice(each["raise"], each["gain"]) for each in row))
    return table


def _choice(what: str, gain: float) -> Text:
    return Text(f"{what.capitalize()} {100 * gain:4.1f}", _STYLES[what])
