"""`advise FILE` and `review FILE`."""

from typing import Any

from typer.core import TyperGroup

from pipsmith.cli.commands.records import RecordFile
from pipsmith.cli.game_flags import JsonFlag
from pipsmith.cli.output import new_console, print_json
from pipsmith.cli.saved import record_named
from pipsmith.core.match import replay

ON_A_RECORD = "record"


class GameOrRecord(TyperGroup):
    """Takes whatever is not one of its commands for a record."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        if args and args[0] not in (*self.commands, *ctx.help_option_names):
            args = [ON_A_RECORD, *args]
        return super().parse_args(ctx, args)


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
        new_console().print(f"{record.names[given.seat]} to move.", advice_page(given))


def review(file: RecordFile, as_json: JsonFlag = False) -> None:
    """Split a game into luck and error, with its turning points."""
    from rich.console import Console
    from rich.progress import Progress

    from pipsmith.cli.reports.coach import review_page
    from pipsmith.coach import review as reviews

    record, errors = record_named(file), Console(stderr=True)
    with Progress(console=errors, transient=True, disable=not errors.is_terminal) as progress:
        task = progress.add_task("Reviewing", total=len(record.moves))
        done = reviews.review(record, lambda number: progress.update(task, completed=number))
    if as_json:
        print_json(done.report())
    else:
        new_console().print(review_page(done))
