"""What a game's `statistics.py` counts, and what its `simulator.py` plays, for the lab.

A game is boiled down to whole numbers with names, its **counts**, and every figure is a ratio of
their sums. Whole numbers add up the same in any order, however the games were shared out.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple, Protocol

from pipsmith.core.move import Move

Counts = Counter[str]
"""One game's. The lab itself counts `games`, `finished`, `steps`, `decisions`, `won.SEAT`,
`score.SEAT`, `lead_changes`, `led` and `comebacks`."""


class Ratio(NamedTuple):
    """Over all games, the sum of one count divided by `times` the sum of another."""

    of: str
    per: str = "games"
    times: int = 1


class Section(NamedTuple):
    title: str
    note: str = ""

    def mean(self, key: str, row: str, ratio: Ratio, *, headline: bool = False) -> "Figure":
        return Figure(key, "mean", [ratio], self, row, headline=headline)

    def rate(self, key: str, row: str, ratio: Ratio, *, headline: bool = False) -> "Figure":
        return Figure(key, "rate", [ratio], self, row, headline=headline)


class Figure(NamedTuple):
    """One number to report. A section's figures make a table, by `row` and `column`."""

    key: str
    kind: Literal["mean", "rate", "effect"]
    ratios: Sequence[Ratio]
    """One for a mean or a rate. An effect is a difference of rates, pooled over like situations:
    it lists the rate with its cause and then without, for each situation in turn."""
    section: Section
    row: str
    column: str = ""
    headline: bool = False
    """Whether a comparison shows it unasked."""


class Statistics(Protocol):
    """It may also have `is_decision(state)`, asked wherever a seat has several moves. A choice that
    nobody would think over is then neither a decision nor a step, and so takes no time."""

    PACE: float
    """A guess at the seconds that people take over one roll, draw or real decision."""

    def outcomes(self, start: Any) -> Sequence[Literal["wins", "scores"]]:
        """The parts of a result that mean something in this game."""

    def figures(self, start: Any) -> Sequence[Figure]:
        """The game's own, from its first state."""

    def count(self, before: Any, move: Move, after: Any, counts: Counts) -> None:
        """Add what one move did, which includes any `turns` that it ended."""

    def leader(self, state: Any) -> int | None:
        """Asked as each turn ends. None, as in a tie, leaves the lead where it was."""


class Simulator(Protocol):
    """A compiled twin of the rules, some of the bots, and `statistics.py`."""

    def takes(self, start: Any, bots: Sequence[str]) -> bool:
        """Whether it can play these built-in bots."""

    def play(
        self, start: Any, bots: Sequence[str], seed: int, games: range, cap: int
    ) -> Mapping[str, Any]:
        """An array of each count, by game. A game's luck follows from the seed and its number."""
