"""From the command line to a table and back."""

import math
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path

from pipsmith.cli.boards import board_for
from pipsmith.cli.boards.scene import Leaving, Terminal
from pipsmith.cli.house_notice import house_notice
from pipsmith.cli.output import new_console, prepare_streams
from pipsmith.cli.saved import check_destination, saved_games, saved_number
from pipsmith.cli.terminal.menu import Plan, choose_table, set_up
from pipsmith.cli.terminal.own_seats import OwnSeats
from pipsmith.cli.terminal.resuming import from_record, latest_unfinished, may_play
from pipsmith.cli.terminal.screen import open_terminal
from pipsmith.cli.terminal.sitting import Playback, Sitting
from pipsmith.cli.terminal.table_view import heading_of
from pipsmith.core.errors import BadOption
from pipsmith.store.matches import Matches, Seat
from pipsmith.tables.seating import bot_elsewhere, told_apart
from pipsmith.tables.table import Table

_LISTED_AGAIN = "This game differs from the published one. At the table, ? lists these again."


@dataclass
class Visit:
    pace: float
    auto: bool = False
    plain: bool = False
    ascii_only: bool = False
    save: Path | None = None

    def start(self, plan: Plan) -> None:
        def find_table(terminal: Terminal, matches: Matches, own: OwnSeats) -> Table | None:
            if terminal.interactive and not plan.options and board_for(plan.game.id).briefing:
                return set_up(terminal, matches, own, plan)
            return plan.start(matches, own)

        self._run(find_table)

    def resume(
        self, *, game: str | None = None, saved: Path | None = None, real_dice: bool = False
    ) -> None:
        if saved is None:
            self._run(lambda _, matches, __: latest_unfinished(matches, game, real_dice=real_dice))
        elif (number := saved_number(saved)) is not None:
            self._run(lambda _, matches, __: Table(matches, number))
        else:
            self._run(lambda terminal, matches, _: from_record(saved, terminal, matches))

    def choose(self) -> None:
        self._run(choose_table)

    def _run(self, find_table: Callable[[Terminal, Matches, OwnSeats], Table | None]) -> None:
        if math.isnan(self.pace):
            raise BadOption("--pace must be a number of seconds from 0 to 10.")
        if self.save:
            check_destination(self.save)
        if self.ascii_only:
            prepare_streams(ascii_only=True)
        console, playback, table = new_console(), Playback(self.pace, self.auto), None
        with saved_games() as matches:
            with (
                suppress(Leaving, KeyboardInterrupt),
                open_terminal(console, plain=self.plain) as terminal,
                closing(OwnSeats(terminal)) as own,
            ):
                table = find_table(terminal, matches, own)
                if table and not may_play(table, terminal, matches):
                    table = None
                for notice in house_notice(table.setup, _LISTED_AGAIN) if table else ():
                    terminal.page(notice)
                while table and Sitting(table, terminal, playback, own).play():
                    table = _another(terminal, matches, own, table) or table
            if table:
                # An interrupt may have come between saving a move and showing it.
                table.refresh()
                self._report_and_save(table)

    def _report_and_save(self, table: Table) -> None:
        console, game = new_console(), table.setup.game
        if table.status == "live":
            console.print(f"Saved. To go on: pipsmith resume {table.id}")
        else:
            console.print(heading_of(table))
            console.print(board_for(game.id).draw(table.state, table))
            seed = f" Its seed was {table.seed}." if table.seed else ""
            console.print(f"Saved as game {table.id}, {table.status}.{seed}")
            console.print(f"Unlucky, or just bad? Ask: pipsmith review {table.id}")
        if self.save:
            table.record().save(self.save)


def _another(terminal: Terminal, matches: Matches, own: OwnSeats, table: Table) -> Table | None:
    """The same game with the same players, on a new seed."""
    game = table.setup.game
    # A briefing is of the published game, with its own unlocks.
    if board_for(game.id).briefing and not table.setup.house_changes:
        return set_up(
            terminal,
            matches,
            own,
            Plan(game, real_dice=table.real_dice, named_edition=table.setup.edition),
        )
    seats = [Seat(seat.name, bot_elsewhere(seat)) for seat in table.seats]
    return Table.start(matches, table.setup, told_apart(seats), real_dice=table.real_dice)
