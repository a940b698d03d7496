"""Lock Dice's figures for the lab. Lost turns count as turns, and set-up does not."""

from typing import Literal

from pipsmith.core.move import Move
from pipsmith.core.statistics import Counts, Figure, Ratio, Section
from pipsmith.games.lockdice.rules import events
from pipsmith.games.lockdice.rules.house import Options
from pipsmith.games.lockdice.rules.state import LockDice

PACE = 3.0

MEANINGS = {
    "order.*": "The share of games won from this place in the turn order.",
    "levels.*": "The winner's levels at the end, and how many levels each player gains.",
    "phase.*": "The turns in a game, by how many personal locks were still unopened.",
    "idle": "The share of turns that are a wait or are lost.",
    "attacks.*": "The share of all attacks that end this way.",
    "checks.passed": "The share of Difficulty checks that are passed.",
}

PHASES = ("race", "last_lock", "locks")
"""With no personal lock unopened, with one, and with more."""

_ORDER = Section(
    "Wins by turn order", "Dice choose who starts, so this is where any unfairness shows."
)
_LEVELS = Section("Levels")
_PHASES = Section("Turns in each phase")
_IDLE = Section("Idle turns")
_ATTACKS = Section("Attacks")


def outcomes(start: LockDice) -> tuple[Literal["wins"]]:
    return ("wins",)


def trial_bot(start: LockDice) -> str:
    """`best` takes a tenth of a second or more for a game, and `casual` is on the kernel."""
    return "casual"


def heights_matter(options: Options) -> bool:
    """Otherwise every height is as hard to set."""
    return options.overlift or options.difficulty


def is_decision(state: LockDice) -> bool:
    """An anchor is no real choice unless its height counts, or a rekey may change it."""
    if state.phase != "anchor" or state.options.rekey:
        return True
    heights = {state.challenge.pins[place] for place in state.share(state.turn)}
    return heights_matter(state.options) and len(heights) > 1


def leader(state: LockDice) -> int | None:
    """By Tool and Skill together."""
    levels = [player.tool + player.skill for player in state.seats]
    return levels.index(max(levels)) if levels.count(max(levels)) == 1 else None


def figures(start: LockDice) -> list[Figure]:
    return [
        _ORDER.rate("order.1", "The starter wins", Ratio("order.1"), headline=True),
        *(
            _ORDER.rate(f"order.{place}", f"Number {place} to play wins", Ratio(f"order.{place}"))
            for place in range(2, start.players + 1)
        ),
        _LEVELS.mean("levels.tool", "The winner's Tool", Ratio("tool", "finished")),
        _LEVELS.mean("levels.skill", "The winner's Skill", Ratio("skill", "finished")),
        _LEVELS.mean(
            "levels.raised", "Levels a player gains", Ratio("raised", times=start.players)
        ),
        _PHASES.mean("phase.locks", "Turns with several locks standing", Ratio("locks")),
        _PHASES.mean("phase.last_lock", "Turns with one lock standing", Ratio("last_lock")),
        _PHASES.mean("phase.race", "Turns racing for the Challenge Lock", Ratio("race")),
        _IDLE.rate("idle", "Idle turns", Ratio("idle", "turns"), headline=True),
        _IDLE.mean("idle.waits", "Waits a game", Ratio("waits")),
        _IDLE.mean("idle.lost", "Lost turns a game", Ratio("lost")),
        _ATTACKS.rate("attacks.blank", "Attacks that set no pin", Ratio("blank", "attacks")),
        _ATTACKS.rate("attacks.overlifted", "Attacks over-lifted", Ratio("overlifted", "attacks")),
        _ATTACKS.rate("checks.passed", "Difficulty checks passed", Ratio("passed", "checks")),
        _ATTACKS.mean("builds", "Replacement locks a game", Ratio("builds")),
        _ATTACKS.mean("rekeys", "Rekeys a game", Ratio("rekeys")),
    ]


def count(before: LockDice, move: Move, after: LockDice, counts: Counts) -> None:
    if move.verb in ("pick", "wait", "build"):
        counts[_phase(before)] += 1
        counts["builds"] += move.verb == "build"
    if after.phase in ("turn", "over") and before.phase not in ("personal", "swap"):
        counts["turns"] += 1
    for event in after.events:
        match event:
            case events.Attempted(after=attack) if attack.over:
                counts["attacks"] += 1
                counts["blank"] += not attack.pin_set
                counts["overlifted"] += attack.overlifted is not None
            case events.Checked(passed=passed):
                counts["checks"] += 1
                counts["passed"] += passed
            case events.Waited():
                counts.update(("waits", "idle"))
            case events.TurnLost():
                counts.update(("turns", "lost", "idle", _phase(after)))
            case events.Raised():
                counts["raised"] += 1
            case events.Lowered():
                counts["rekeys"] += 1
            case events.LockOpened(seat, None):
                assert after.starter is not None
                counts[f"order.{(seat - after.starter) % after.players + 1}"] = 1
                counts["tool"], counts["skill"] = after.seats[seat].tool, after.seats[seat].skill


def _phase(state: LockDice) -> str:
    return PHASES[min(len(state.unopened), len(PHASES) - 1)]
