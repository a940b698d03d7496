"""What is shown of a match, whoever is playing it: its scene, its log and its rules."""

from rich.console import Group
from rich.markdown import Markdown
from rich.text import Text

from pipsmith.cli.boards import board_for
from pipsmith.cli.boards.scene import Scene, heading
from pipsmith.cli.house_notice import house_notice
from pipsmith.core.game import Setup
from pipsmith.core.house_rules import HEADING, house_rules
from pipsmith.tables.in_play import OVERRIDING, in_play
from pipsmith.tables.saved_match import SavedMatch

_LOG_STEPS = 60


def scene_of(table: SavedMatch, seen: int) -> Scene:
    """The moves after the first `seen` are news."""
    board, first = board_for(table.setup.game.id), max(0, len(table.steps) - _LOG_STEPS)
    return Scene(
        heading=heading_of(table),
        board=board.draw(table.state, table),
        log=log_of(table, first),
        fresh=len(log_of(table, max(first, seen))),
    )


def heading_of(table: SavedMatch) -> Text:
    game, house = table.setup.game, HEADING if house_rules(table.setup) else ""
    return heading(game.title, *board_for(game.id).facts(table.state), house)


def log_of(table: SavedMatch, first: int = 0) -> list[str]:
    """A line for each move from this one on, without what the board shows anyway."""
    names, shown = table.names, board_for(table.setup.game.id).on_board
    lines = (
        " ".join(event.tell(names) for event in step.events if not isinstance(event, shown))
        for step in table.steps[first:]
    )
    return list(filter(None, lines))


def rules_page(setup: Setup) -> Group:
    book = Markdown(f"{board_for(setup.game.id).primer}\n\n{setup.game.rulebook()}")
    lines = [Text.assemble((f"{title}. ", "bold"), words) for title, words in in_play(setup)]
    in_this_game = [Text("In this game", "title"), *lines, Text()] if lines else []
    return Group(*house_notice(setup, OVERRIDING), *in_this_game, book)
