"""The one task that workers run. It has no side effect, so it may safely run twice."""

import time
from collections.abc import Sequence
from hashlib import sha256
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pipsmith.lab import playing
from pipsmith.lab.figures import WHOLE_WIN, figures
from pipsmith.lab.plan import Plan
from pipsmith.lab.tally import Tally, tallied

KERNEL_BATCH = 15_000
RULES_BATCH = 256
"""How many games' counts are in memory at once."""


def play_chunk(plan: Plan, games: range) -> tuple[Tally, float]:
    """The tally of these games, and the seconds that they took."""
    began, tally = time.perf_counter(), Tally()
    ratios = [(figure.kind, ratio[:2]) for figure in figures(plan) for ratio in figure.ratios]
    pairs, means = {pair for _, pair in ratios}, {pair for kind, pair in ratios if kind == "mean"}
    size = KERNEL_BATCH if plan.kernel else RULES_BATCH
    for seating, seated in plan.seatings(games):
        names = [plan.names[place] for place in seating]
        for first in range(0, len(seated), size):
            batch = seated[first : first + size]
            columns = (
                in_kernel(plan, names, batch) if plan.kernel else _on_rules(plan, seating, batch)
            )
            scores = _complete(columns, names)
            lengths = {name: columns[name] for name in ("turns", "steps")}
            tally += tallied(columns, pairs, lengths | {"scores": scores}, means)
    return tally, time.perf_counter() - began


def in_kernel(plan: Plan, names: Sequence[str], games: range) -> dict[str, NDArray[Any]]:
    seed = int.from_bytes(sha256(plan.seed.encode()).digest()[:8], "big", signed=True)
    return dict(plan.simulator.play(plan.setup.first_state, names, seed, games, plan.cap))


def _on_rules(plan: Plan, seating: Sequence[int], games: range) -> dict[str, NDArray[Any]]:
    played = playing.play(plan, seating, games)
    # Python's own integers, since a designer's scores may be of any size.
    columns = {name: np.zeros(len(games), object) for name in set().union(*played)}
    for game, counts in enumerate(played):
        for name, count in counts.items():
            columns[name][game] = count
    return columns


def _complete(columns: dict[str, NDArray[Any]], names: Sequence[str]) -> NDArray[Any]:
    """Add the counts that follow from the others, and give every finished game's scores."""
    nothing, seats = np.zeros_like(columns["steps"]), range(len(names))
    columns["games"] = nothing + 1
    columns.setdefault("turns", nothing)
    columns["unfinished"] = 1 - columns.setdefault("finished", nothing)
    won = [columns.get(f"won.{seat}", nothing) for seat in seats]
    share = WHOLE_WIN // np.maximum(sum(won, nothing), 1)
    for seat, name in enumerate(names):
        columns[f"share.{seat}"] = won[seat] * share
        for kind in ("share", "score"):
            own = columns.setdefault(f"{kind}.{seat}", nothing)
            columns[f"{kind}.bot.{name}"] = columns.get(f"{kind}.bot.{name}", nothing) + own
    finished = columns["finished"] == 1
    return np.concatenate([columns[f"score.{seat}"][finished] for seat in seats])
