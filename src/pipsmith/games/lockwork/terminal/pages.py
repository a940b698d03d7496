"""What a player can look at during a run: the crew and the deck."""

from itertools import groupby

from rich.console import Group, RenderableType
from rich.table import Table as Grid
from rich.text import Text

from pipsmith.cli.boards.pieces import one_line
from pipsmith.cli.boards.question import Choice
from pipsmith.core.text import counted
from pipsmith.games.lockwork.rules.cards import RANK, is_red, pictured, suit
from pipsmith.games.lockwork.rules.links import JOINS_IN_WORDS
from pipsmith.games.lockwork.rules.preview import links_in_force
from pipsmith.games.lockwork.rules.state import Lockwork


def choices(state: Lockwork) -> tuple[Choice, ...]:
    return Choice("d", "Deck", page=deck(state)), Choice("i", "Crew and tools", page=_kit(state))


def short_name(state: Lockwork, item: str) -> str:
    return state.house.name(item).removeprefix("The ")


def job_lines(state: Lockwork) -> list[Text]:
    crew = ", ".join(short_name(state, member) for member in state.crew)
    lines = [one_line(Text.assemble(("Crew: ", "bold"), crew))]
    if state.complication:
        entry = state.house.entries[state.complication]
        lines.append(Text.assemble((f"{entry.name}: ", "warning"), entry.text))
    return lines


def rail(state: Lockwork, keys: str = "", *, refunds: bool = True) -> Grid:
    grid = Grid.grid(padding=(0, 1))
    for number, member in enumerate(state.rail):
        entry, refund = state.house.members[member.id], state.refund(member)
        grid.add_row(
            *([Text(f"[{keys[number]}]", "key")] if keys else []),
            Text(entry.name, "bold"),
            entry.text + (f" Refunds {refund}." if refund and refunds else ""),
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
    links = Grid.grid(padding=(0, 1))
    for link in links_in_force(state.crack or state.crack_at(0)):
        links.add_row(Text(str(link), "bold"), JOINS_IN_WORDS[link.id])
    return Group(
        Text("The crew, who are also your lives", "title"),
        rail(state),
        Text("\nLinks to the card before, of which the highest fires", "title"),
        links,
        Text("\nTools in the deck", "title"),
        tools if tools.rows else "None.",
    )
