"""Where each of a game's counts is kept."""

from pipsmith.games.lockdice.lab.statistics import PHASES
from pipsmith.kernels.counting import SHARED

OWN = (
    "attacks", "blank", "overlifted", "checks", "passed", "waits", "lost", "idle",
    "raised", "rekeys", "builds", "tool", "skill",
)  # fmt: skip
(
    ATTACKS, BLANK, OVERLIFTED, CHECKS, CHECKS_PASSED, WAITS, LOST_TURNS, IDLE,
    RAISED, REKEYS, BUILDS, WINNING_TOOL, WINNING_SKILL, PHASE,
) = range(len(SHARED), len(SHARED) + len(OWN) + 1)  # fmt: skip
ORDER = PHASE + len(PHASES)
