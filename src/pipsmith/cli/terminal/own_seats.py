"""Own bots at a terminal's table: loading them, waiting for them, and telling of their faults."""

import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future, wait
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from rich.console import Group

from pipsmith.cli.boards.scene import Scene, Terminal, heading
from pipsmith.cli.output import complain
from pipsmith.cli.seats import other_reading
from pipsmith.cli.terminal.busy import FRAME_SECONDS, glance
from pipsmith.cli.terminal.dialogue import QUIT
from pipsmith.core.errors import BadOption
from pipsmith.core.game import Game
from pipsmith.core.move import Move
from pipsmith.core.text import quoted
from pipsmith.store import named_bots
from pipsmith.store.matches import Seat
from pipsmith.tables.own_bots.faults import Faults, OwnTurn
from pipsmith.tables.own_bots.inside import Answer, Source
from pipsmith.tables.own_bots.loaded import OwnBots
from pipsmith.tables.table import Table

_PATIENCE = 1.0
"""Seconds. A shorter wait for a move is not announced."""

_T = TypeVar("_T")


class OwnSeats:
    def __init__(self, terminal: Terminal) -> None:
        self._terminal, self._bots = terminal, OwnBots()
        self._faults: Faults | None = None
        self.news: list[str] = []
        """For a full screen to show until its person next answers."""

    def load_typed(self, game: Game, seats: Sequence[Seat]) -> None:
        """Seats that a person has just typed may name any function."""
        for seat in seats:
            if seat.bot and self._bots.lacks(game, seat.bot):
                named_bots.remember(*self._load(game, Source(seat.bot, str(Path.cwd()))))
        for words in filter(None, (other_reading(seat, game) for seat in seats)):
            self._tell(words)

    def sit_down(self, table: Table) -> None:
        """A saved game gets only the bots that were once typed here."""
        game = table.setup.game
        self._faults = Faults(self._bots, game)
        if table.status != "live" and not table.can_undo():
            return
        for level in dict.fromkeys(seat.bot for seat in table.seats):
            if not level or not self._bots.lacks(game, level):
                continue
            if (place := named_bots.place_of(level)) is None:
                self._note(level, Answer(fault="gone"))
                continue
            try:
                self._load(game, Source(level, *place))
            except BadOption as error:
                self._note(level, Answer(fault="gone", detail=str(error)))

    def move(self, table: Table, scene: Callable[[], Scene]) -> Move | None:
        """None unless an own bot is to choose, and does."""
        if not self._faults or not (turn := OwnTurn.at(table)):
            return None
        asked, asked_at = self._faults.ask(turn), time.monotonic()
        words, keys = f"The bot {quoted(turn.level)} is thinking…", [(QUIT, "Quit")]

        def look() -> None:
            if time.monotonic() - asked_at > _PATIENCE:
                glance(self._terminal, lambda: replace(scene(), prompt=words, footer=keys))

        answer = _awaited(asked, look)
        self._note(turn.level, answer)
        return turn.state.parse(answer.move) if answer.move else None

    def close(self) -> None:
        self._bots.close()

    def _load(self, game: Game, source: Source) -> Source:
        words, keys = f"Loading the bot {quoted(source.function)}…", [("Ctrl-C", "Quit")]
        scene = Scene(heading(game.title), Group(), words, footer=keys)

        def showing(loading: Future[_T]) -> _T:
            return _awaited(loading, lambda: self._terminal.show(lambda: scene))

        return self._bots.add(source.function, source, game, showing).source

    def _note(self, level: str, answer: Answer) -> None:
        if self._faults and (report := self._faults.note(level, answer)):
            self._tell(str(report))

    def _tell(self, words: str) -> None:
        if self._terminal.interactive:
            self.news.append(words)
        else:
            complain(words)


def _awaited(future: Future[_T], meanwhile: Callable[[], None]) -> _T:
    while not wait([future], FRAME_SECONDS).done:
        meanwhile()
    return future.result()
