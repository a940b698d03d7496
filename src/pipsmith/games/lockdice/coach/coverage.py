"""The options and house keys that each of Lock Dice's fast paths implements, or has no need to.

Each list is written out, so that teaching one path a new rule claims nothing for another.
"""

from pipsmith.core.coverage import Coverage

ODDS = Coverage(
    "players", "difficulty", "overlift", "replacement", "rekey", "start_at_two", "super_d",
    "sides", "lock_dice", "lost_turns", "overlift_margin",
    "difficulty.personal", "difficulty.challenge",
    "levels.tool", "levels.skill", "levels.head_start", "levels.top",
    "xp.level", "xp.attack", "xp.pin_set", "xp.opened", "xp.held", "xp.untouched", "xp.wait",
)  # fmt: skip
"""One attack: `odds`, `odds_kernel` and `endings`. The duel and the rollouts build on them."""

DUEL = Coverage(
    "players", "overlift", "start_at_two", "super_d",
    "sides", "lock_dice", "lost_turns", "overlift_margin",
    "difficulty.personal", "difficulty.challenge",
    "levels.tool", "levels.skill", "levels.head_start", "levels.top",
    "xp.level", "xp.attack", "xp.pin_set", "xp.opened", "xp.held", "xp.untouched", "xp.wait",
)  # fmt: skip
"""The exact two-player solution."""

ROLLOUTS = Coverage(
    "players", "difficulty", "overlift", "replacement", "rekey", "start_at_two", "super_d",
    "sides", "lock_dice", "lost_turns", "overlift_margin",
    "difficulty.personal", "difficulty.challenge",
    "levels.tool", "levels.skill", "levels.head_start", "levels.top",
    "xp.level", "xp.attack", "xp.pin_set", "xp.opened", "xp.held", "xp.untouched", "xp.wait",
)  # fmt: skip
"""The coach's `kernel`, and the evaluator's own handling of anchors, levels and rekeys."""

SIMULATOR = Coverage(
    "players", "difficulty", "overlift", "replacement", "rekey", "start_at_two", "super_d",
    "sides", "lock_dice", "lost_turns", "overlift_margin",
    "difficulty.personal", "difficulty.challenge",
    "levels.tool", "levels.skill", "levels.head_start", "levels.top",
    "xp.level", "xp.attack", "xp.pin_set", "xp.opened", "xp.held", "xp.untouched", "xp.wait",
)  # fmt: skip
"""The lab's kernel."""
