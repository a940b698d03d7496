"""What a player can look at during a run: the crew, the deck and the summary."""

from itertools import groupby

from rich.console import Group, RenderableType
from rich.table import Table as Grid
from rich.text import Text

from pipsmith.cli.boards.pieces import one_line
from pipsmith.cli.boards.question import Choice
from pipsmith.core.text import counted, listed
from pipsmith.games.lockwork.rules.cards import RANK, is_red, pictured, suit
from pipsmith.games.lockwork.rules.catalogue import by_id
from pipsmith.games.lockwork.rules.state import Lockwork


def choices(state: Lockwork) -> tuple[Choice, ...]:
    return Choice("d", "Deck", page=deck(state)), Choice("i", "Crew and tools", page=_kit(state))


def job_lines(state: Lockwork) -> list[Text]:
    crew = ", ".join(state.house.name(member).removeprefix("The ") for member in state.crew)
    lines = [one_line(Text.assemble(("Crew: ", "bold"), crew))]
    if state.complication:
        entry = state.house.entries[state.complication]
        lines.append(Text.assemble((f"{entry.name}: ", "warning"), entry.text))
    return lines


def rail(state: Lockwork, keys: str = "") -> Grid:
    grid = Grid.grid(padding=(0, 1))
    for number, member in enumerate(state.rail):
        entry, refund = state.house.members[member.id], state.refund(member)
        grid.add_row(
            *([Text(f"[{keys[number]}]", "key")] if keys else []),
            Text(entry.name, "bold"),
            entry.text + (f" Refunds {refund}." if refund else ""),
        )
    return grid


def deck(state: Lockwork) -> RenderableType:
    items = state.crack.deck if state.crack else state.deck
    title = "Left in the deck" if state.crack else "The deck"
    rows = [Text(f"{title}: {counted(len(items), 'card')}", "title")]
    for _, suited in groupby((item for item in items if item in RANK), suit):
        cards = list(suited)
        rows.append(Text(" ".join(map(pictured, cards)), "bad" if is_red(cards[0]) else ""))
    rows.append(Text(", ".join(state.house.name(i) for i in items if i not in RANK), "cyan"))
    return Group(*rows)


def _kit(state: Lockwork) -> RenderableType:
    tools = Grid.grid(padding=(0, 1))
    for tool in state.house.tools:
        if tool.id in state.deck:
            tools.add_row(Text(tool.name, "bold"), tool.text)
    links = state.house.links
    return Group(
        Text("The crew, who are also your lives", "title"),
        rail(state),
        Text("\nLinks to the card before", "title"),
        f"Twin, the same rank, ×{links.twin}. Smooth, the same suit, ×{links.smooth}.",
        Text("\nTools in the deck", "title"),
        tools if tools.rows else "None.",
    )


def summary(state: Lockwork) -> RenderableType:
    feats = by_id(state.house.feats)
    fallen = [f"{state.house.name(member)} (job {job})" for member, job, _ in state.falls]
    grid = Grid.grid(padding=(0, 2))
    grid.add_row("Score", Text(str(state.score), "bold"))
    grid.add_row("Vaults opened", str(state.job - 1))
    grid.add_row("Still standing", listed(map(state.house.name, state.crew)) or "nobody")
    grid.add_row("Took the fall", listed(fallen) or "nobody")
    grid.add_row("Feats", listed(feats[feat].name for feat in state.feats) or "none")
    verdict, style = ("won", "bold green") if state.won else ("lost", "bad")
    return Group("", Text(f"The run is {verdict}.", style), "", grid, "")
