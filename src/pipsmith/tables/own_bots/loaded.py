"""The own bots that a terminal or a server has been given. A seat's level only picks among them."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, NamedTuple

from pipsmith.core.errors import BadOption
from pipsmith.core.game import Game
from pipsmith.core.text import quoted, suggestion
from pipsmith.tables.own_bots.inside import Answer, Source
from pipsmith.tables.own_bots.process import BotProcess
from pipsmith.tables.seating import is_own


class LoadedBot(NamedTuple):
    level: str
    game: str | None
    """None if it plays any."""
    source: Source
    process: BotProcess

    def plays(self, game: Game) -> bool:
        return self.game in (None, game.id)


class OwnBots:
    def __init__(self) -> None:
        self._loaded: list[LoadedBot] = []

    def add(
        self,
        level: str,
        source: Source,
        game: Game | None = None,
        wait: Callable[[Future[Any]], Any] = Future.result,
    ) -> LoadedBot:
        """Load a bot, for one game or for any, or refuse it. `wait` gives a future's result."""
        process = BotProcess(source)
        try:
            if isinstance(loaded := wait(process.load()), Answer):
                raise BadOption(loaded.detail)
            if game and loaded.game not in (None, game.id):
                raise BadOption(
                    f"The bot {quoted(source.function)} is made for {quoted(loaded.game)}, "
                    f"not {game.id}."
                )
        except BaseException:
            process.close()
            raise
        found = source._replace(found_in=loaded.found_in)
        self._loaded.append(LoadedBot(level, game.id if game else loaded.game, found, process))
        return self._loaded[-1]

    def levels(self, game: Game) -> tuple[str, ...]:
        """All that a new seat can have: the game's, then these."""
        return (*game.bots(), *(each.level for each in self._loaded if each.plays(game)))

    def require(self, game: Game, level: str) -> None:
        if is_own(game, level) and level not in (levels := self.levels(game)):
            raise BadOption(f"There is no bot {quoted(level)}. {suggestion(level, levels)}")

    def process_for(self, game: Game, level: str) -> BotProcess | None:
        """A game that was begun in the terminal knows its bot by its function."""
        for each in self._loaded:
            if each.plays(game) and level in (each.level, each.source.function):
                return each.process
        return None

    def lacks(self, game: Game, level: str) -> bool:
        return is_own(game, level) and not self.process_for(game, level)

    def close(self) -> None:
        while self._loaded:
            self._loaded.pop().process.close()
