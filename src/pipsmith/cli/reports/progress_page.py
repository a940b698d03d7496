"""A player's progress, as a page and as JSON."""

import shlex
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Table as Grid
from rich.text import Text

from pipsmith.cli.boards import board_for
from pipsmith.cli.boards.scene import heading
from pipsmith.cli.reports.rate_graph import rate_graph
from pipsmith.core.game import Game
from pipsmith.core.names import YOU
from pipsmith.core.state import Json
from pipsmith.core.text import listed
from pipsmith.learning import progress_words as words
from pipsmith.learning.players import Assessed
from pipsmith.learning.progress import MONTH_DAYS, Progress

_HABITS_SHOWN = _NAMES_SHOWN = 3
_TABLES = {"win": "against rivals", "points": "alone"}
_NO_GAMES: Json = {
    **{"unit": None, "exact": True, "games": 0, "decisions": 0, "luck": 0.0, "error": 0.0},
    **{"rate": None, "bots": {}, "periods": [], "trend": "too few"},
    **{"results": None, "month": None, "mistakes": []},
}


class Found(NamedTuple):
    """The games that a page is about, and whose they are."""

    games: list[Assessed]
    names: Sequence[str]
    """What the seats that were followed are called."""
    player: str = ""
    """The name to give to `--player`, if one is needed."""
    others: Sequence[str] = ()
    """Who else has played this game at this screen."""
    left_out: str = ""
    """In words."""
    from_files: bool = False


def progress_report(game: Game, units: Sequence[Progress]) -> Json:
    first, *rest = [each.report() for each in units] or [_NO_GAMES]
    return {"game": game.id, **first, **({"other": rest[0]} if rest else {})}


def progress_page(game: Game, units: Sequence[Progress], found: Found) -> RenderableType:
    whose = "" if list(found.names) == [YOU] else listed(found.names, most=_NAMES_SHOWN)
    drill = f"pipsmith drill {game.id}"
    drill += f" --player {shlex.quote(found.player)}" if found.player else ""
    parts: list[RenderableType] = []
    for each in units:
        table = _TABLES[each.unit] if units[1:] else ""
        parts += [heading(game.title, "progress", whose, table), *_sections(each, drill), ""]
    if not units:
        parts += [heading(game.title, "progress", whose), *_invitation(game, drill), ""]
    return Group(*parts, *(Text(note, "quiet") for note in _notes(game, units, found)))


def _invitation(game: Game, drill: str) -> Iterator[RenderableType]:
    yield "No games to go by yet. Finish one, and see here what was luck and what was you."
    grid = Grid.grid(padding=(0, 2))
    grid.add_row("Play:", Text(f"pipsmith play {game.id}", "key"))
    grid.add_row("Or try today's five drills:", Text(drill, "key"))
    yield grid


def _sections(progress: Progress, drill: str) -> Iterator[RenderableType]:
    yield Text(words.rate(progress))
    if progress.decided:
        yield Text.assemble((words.headline(progress), "bold"), " ", words.trend(progress))
        label = "exact" if progress.exact else "estimated"
        yield from _title(f"Error for each decision, in {words.measure(progress.unit)}, {label}")
        yield rate_graph(progress)
    if progress.fortune:
        yield from _title("Luck")
        yield _luck(progress)
    if progress.habits:
        yield from _title(f"Costliest mistakes, {words.habits_scope(progress).lower()}")
        yield _habits(progress, drill)


def _title(title: str) -> tuple[str, Text]:
    return "", Text(title, "title")


def _luck(progress: Progress) -> Grid:
    month = f"Last {MONTH_DAYS} days"
    spans = {month: progress.month, "In all": progress.fortune}
    if progress.month == progress.fortune:
        del spans["In all"]
    grid = Grid.grid(padding=(0, 2))
    grid.add_column(no_wrap=True, style="quiet")
    for span, each in spans.items():
        if each:
            verdict = (words.luck_verdict(each), "bold")
            grid.add_row(span, Text.assemble(words.fortune(progress, each), " ", verdict))
    return grid


def _habits(progress: Progress, drill: str) -> Group:
    parts: list[RenderableType] = []
    for rank, each in enumerate(progress.habits[:_HABITS_SHOWN], 1):
        cost = Text(f"{words.habit(progress, each)} {each.tip}".strip())
        command = Text(f"{drill} --kind {shlex.quote(each.kind)}", "key")
        below = Padding(Group(cost, command), (0, 0, 0, 3), expand=False)
        parts += [Text(f"{rank}. {each.words}", "bold"), below]
    return Group(*parts)


def _notes(game: Game, units: Sequence[Progress], found: Found) -> Iterator[str]:
    if units and (counting := board_for(game.id).counting):
        yield counting
    if not found.from_files or any(each.match for each in found.games):
        yield words.NOT_COUNTED
    if found.left_out:
        yield found.left_out
    if changed := sum(each.assessment.house_rules for each in found.games):
        yield f"House rules were in play in {changed:,} of these, which count as you named them."
    if any(each.match is None for each in found.games):
        yield "A record does not say where hints were given, so all its moves count."
    if found.others:
        others = listed(found.others, most=_NAMES_SHOWN)
        yield f"{others} played here too: add --player {shlex.quote(found.others[0])}"
