"""The options and house keys that each of Lock In's fast paths implements, or has no need to.

Each list is written out, so that teaching one path a new rule claims nothing for another.
"""

from pipsmith.core.coverage import Coverage

ODDS = Coverage(
    "players", "rounds", "dice", "sides", "chips_in_play", "chips_in_reserve",
    "chip_points", "one_short_bonus", "full_bonus", "perfect_bonus",
    "turn_order", "head_start", "extra_chips",
)  # fmt: skip
"""`House.odds`, which the boards show."""

SOLVERS = Coverage(
    "players", "rounds", "dice", "sides", "chips_in_play", "chips_in_reserve",
    "chip_points", "one_short_bonus", "full_bonus", "perfect_bonus",
    "turn_order", "head_start", "extra_chips",
)  # fmt: skip
"""`tables` and all that is built on them: the solvers, the card, the evaluator and `regret`."""

SIMULATOR = Coverage(
    "players", "rounds", "dice", "sides", "chips_in_play", "chips_in_reserve",
    "chip_points", "one_short_bonus", "full_bonus", "perfect_bonus",
    "turn_order", "head_start", "extra_chips",
)  # fmt: skip
"""The lab's kernel, which also reads the solvers' tables."""

VECTOR = Coverage(
    "players", "rounds", "dice", "sides", "chips_in_play", "chips_in_reserve",
    "chip_points", "one_short_bonus", "full_bonus", "perfect_bonus",
    "turn_order", "head_start", "extra_chips",
)  # fmt: skip
"""The vector environment's kernel, which shares the lab's steps and restates the encoding."""
