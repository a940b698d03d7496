"""The options and house keys that each of the crib's fast paths implements, or has no need to.

Each list is written out, so that teaching one path a new rule claims nothing for another.
"""

from pipsmith.core.coverage import Coverage

ODDS = Coverage(
    "rank", "target", "modifier", "double_runs",
    "knob", "pair", "fifteen", "run_of_three", "run_of_four",
)  # fmt: skip
"""`counting` and `odds`."""

ARRANGEMENTS = Coverage(
    "rank", "target", "modifier", "double_runs",
    "knob", "pair", "fifteen", "run_of_three", "run_of_four",
)  # fmt: skip
"""`arrangements`, which makes swaps without playing them."""

SHORTCUT = Coverage(
    "rank", "target", "modifier", "double_runs",
    "knob", "pair", "fifteen", "run_of_three", "run_of_four",
)  # fmt: skip
"""The log's reading of a roll straight from its notation."""
