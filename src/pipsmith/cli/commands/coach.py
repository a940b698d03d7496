"""`advise FILE` and `review FILE`."""

from difflib import get_close_matches
from os.path import exists
from typing import Any

from pipsmith.cli.commands.records import RecordFile
from pipsmith.cli.editions import note_edition
from pipsmith.cli.game_flags import JsonFlag
from pipsmith.cli.house_notice import house_notice
from pipsmith.cli.output import new_console, print_json
from pipsmith.cli.own_commands import OwnCommands
from pipsmith.cli.saved import record_named, to_review
from pipsmith.core.errors import BadOption
from pipsmith.core.match import replay
from pipsmith.core.registry import game_ids

ON_A_RECORD = "record"


class GameOrRecord(OwnCommands):
    """Takes whatever does not look like a game's name for a record."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        word = args[0].lower() if args else ""
        known = word in ctx.help_option_names or self.get_command(ctx, word)
        if not (known or ctx.resilient_parsing):
            if args and (exists(args[0]) or not _is_like_a_game(word)):  # noqa: PTH110
                args = [ON_A_RECORD, *args]
            elif not args or word in game_ids():
                raise BadOption(
                    "Give advise a record, a saved game's number, or "
                    f"{self._choices(ctx)} with your position. At a table, ! gives a hint."
                )
        return super().parse_args(ctx, args)


def _is_like_a_game(word: str) -> bool:
    return word.replace("-", "").isalpha() and bool(get_close_matches(word, game_ids(), 1, 0.7))


def advise(file: RecordFile, as_json: JsonFlag = False) -> None:
    """Value every move at the end of a record. `pipsmith advise FILE` is short for this."""
    from pipsmith.cli.reports.coach import advice_page
    from pipsmith.coach import advice

    record = record_named(file)
    state = record.setup.first_state
    for _, following in replay(record):
        state = following
    given = advice.advise(record.setup.game, state)
    if as_json:
        print_json(given.report())
    else:
        mover = f"{record.names[given.seat]} to move."
        new_console().print(*house_notice(record.setup), mover, advice_page(given))
    note_edition(record.setup.game, record.setup.edition, has_flag=False)


def review(file: RecordFile, as_json: JsonFlag = False) -> None:
    """Split a game into luck and error, with its turning points."""
    from rich.console import Console
    from rich.progress import Progress

    from pipsmith.cli.boards import board_for
    from pipsmith.cli.reports.coach import review_page

    errors = Console(stderr=True)
    with (
        to_review(file) as (record, reviewed),
        Progress(console=errors, transient=True, disable=not errors.is_terminal) as progress,
    ):
        task = progress.add_task("Reviewing", total=len(record.moves))
        done = reviewed(lambda number: progress.update(task, completed=number))
    if as_json:
        print_json(done.report())
    else:
        page = review_page(done, board_for(record.setup.game.id).counting)
        new_console().print(*house_notice(record.setup), page)
    note_edition(record.setup.game, record.setup.edition, has_flag=False)
