"""The options and house keys that each of Lock Dice's fast paths implements, or has no need to.

Each list is written out, so that teaching one path a new rule claims nothing for another.
"""

from functools import lru_cache

from pipsmith.core.coverage import Coverage
from pipsmith.games.lockdice.rules.position import Position

ODDS = Coverage(
    "players", "difficulty", "overlift", "replacement", "rekey", "start_at_two", "super_d",
    "lost_turns", "overlift_margin", "difficulty.personal", "difficulty.challenge",
    "levels.tool", "levels.skill", "levels.head_start", "levels.top",
    "xp.level", "xp.attack", "xp.pin_set", "xp.opened", "xp.held", "xp.untouched", "xp.wait",
)  # fmt: skip
"""One attack: `odds`, `odds_kernel` and `endings`. The duel and the rollouts build on them."""

DUEL = Coverage(
    "players", "overlift", "start_at_two", "super_d",
    "lost_turns", "overlift_margin", "difficulty.personal", "difficulty.challenge",
    "levels.tool", "levels.skill", "levels.head_start", "levels.top",
    "xp.level", "xp.attack", "xp.pin_set", "xp.opened", "xp.held", "xp.untouched", "xp.wait",
)  # fmt: skip
"""The exact two-player solution."""

ROLLOUTS = Coverage(
    "players", "difficulty", "overlift", "replacement", "rekey", "start_at_two", "super_d",
    "lost_turns", "overlift_margin", "difficulty.personal", "difficulty.challenge",
    "levels.tool", "levels.skill", "levels.head_start", "levels.top",
    "xp.level", "xp.attack", "xp.pin_set", "xp.opened", "xp.held", "xp.untouched", "xp.wait",
)  # fmt: skip
"""The coach's `kernel`, and the evaluator's own handling of anchors, levels and rekeys."""

SIMULATOR = Coverage(
    "players", "difficulty", "overlift", "replacement", "rekey", "start_at_two", "super_d",
    "lost_turns", "overlift_margin", "difficulty.personal", "difficulty.challenge",
    "levels.tool", "levels.skill", "levels.head_start", "levels.top",
    "xp.level", "xp.attack", "xp.pin_set", "xp.opened", "xp.held", "xp.untouched", "xp.wait",
)  # fmt: skip
"""The lab's kernel."""

_lacks = lru_cache(maxsize=256)(Coverage.lacks)


def covered(state: Position, *paths: Coverage) -> bool:
    return not any(_lacks(path, state.options, state.house) for path in paths)
