"""Own bots' faults in one match: what is said of them, and when a bot is no longer asked."""

from collections import Counter
from concurrent.futures import Future
from random import Random
from typing import NamedTuple, Self

from pipsmith.core.game import Game
from pipsmith.core.state import State
from pipsmith.core.text import quoted
from pipsmith.tables.own_bots import process
from pipsmith.tables.own_bots.inside import Answer, Fault
from pipsmith.tables.own_bots.loaded import OwnBots
from pipsmith.tables.seating import is_own, stand_in_level
from pipsmith.tables.table import Table

RESTARTS = 1
"""For a bot in one match. Each keeps its players waiting."""


class OwnTurn(NamedTuple):
    match: int
    level: str
    state: State
    random: Random

    @classmethod
    def at(cls, table: Table) -> Self | None:
        """None unless an own bot has a choice to make."""
        level = table.bot_level()
        if level is None or not is_own(table.setup.game, level) or table.forced():
            return None
        return cls(table.id, level, table.state, table.bot_random())


class Report(NamedTuple):
    public: str
    detail: str
    """For the host alone."""

    def __str__(self) -> str:
        return f"{self.public} {self.detail}".strip()


class Faults:
    def __init__(self, bots: OwnBots, game: Game) -> None:
        self._bots, self._game = bots, game
        self._stops: Counter[str] = Counter()
        self._given_up: set[str] = set()
        self._reported: set[tuple[str, str]] = set()

    def ask(self, turn: OwnTurn) -> Future[Answer]:
        """An answer with no move leaves it to the stand-in."""
        bot = self._bots.process_for(self._game, turn.level)
        if bot and turn.level not in self._given_up:
            return bot.ask(turn.state, turn.random)
        unasked: Future[Answer] = Future()
        unasked.set_result(Answer(fault=None if bot else "gone"))
        return unasked

    def note(self, level: str, answer: Answer) -> Report | None:
        """What there is to say of an answer, unless it has been said in this match."""
        if answer.fault is None:
            return None
        self._stops[level] += answer.fault in ("hung", "died")
        if answer.fault == "gone" or self._stops[level] > RESTARTS:
            self._given_up.add(level)
        words = fault_words(self._game, level, answer.fault, given_up=level in self._given_up)
        if (level, words) in self._reported:
            return None
        self._reported.add((level, words))
        return Report(words, answer.detail)


def fault_words(game: Game, level: str, fault: Fault, *, given_up: bool) -> str:
    if fault == "noisy":
        return f"The bot {quoted(level)} prints a lot, and none of it is shown."
    what = {
        "gone": "is not here",
        "raised": "raised an error",
        "illegal": "chose no legal move",
        "hung": f"took over {process.MOVE_SECONDS:g} seconds",
        "died": "crashed",
        "busy": "was busy at other tables",
    }
    then = "plays for it" if given_up else "made that move"
    return f"The bot {quoted(level)} {what[fault]}, so {stand_in_level(game)} {then}."
