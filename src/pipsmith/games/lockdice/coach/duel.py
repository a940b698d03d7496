"""The exact two-player solution of one layout.

A player's Tool, Skill and XP make one number, their progress, which never falls, and a lock never
comes back. So one backward sweep values every turn. The only cycle is a pair of turns in which
nothing changes, and that is two linear equations.
"""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from pipsmith.core.coverage import NotCovered
from pipsmith.core.text import listed
from pipsmith.games.lockdice.coach.awards import MOVER, OPENED, OWNER, WAITED, awards
from pipsmith.games.lockdice.coach.coverage import DUEL
from pipsmith.games.lockdice.coach.odds_kernel import NONE, OPEN, lock_table
from pipsmith.games.lockdice.rules.house import House, Options
from pipsmith.games.lockdice.rules.lock import Pins
from pipsmith.games.lockdice.rules.position import Player, Position
from pipsmith.kernels import Floats, Ints, step
from pipsmith.kernels.compiler import compiled

MOST_POSITIONS = 4_000_000

Habit = Callable[[int, int], str]
"""Given Tool and Skill, the one to raise while both can be."""

EXPOSED, BOTH = 0, -1
"""A stage says which personal locks are unopened. Between these two come those of `_one_lock`."""
_SURE_TO_WAIT = (0.0, 0.0, 0.0, 1.0)
"""The chances of NOTHING_SET, SOME_SET, OPENED and WAITED."""
_CHALLENGE = 2
"""Its place in `chances`, after each seat's lock."""


@lru_cache(maxsize=64)
def objection(options: Options, house: House) -> str | None:
    if lacking := DUEL.lacks(options, house):
        return f"Lock Dice's solver does not cover {listed(lacking)}."
    if options.players != 2:
        return "Only two players are solved exactly."
    if (size := 2 * _stages(house) * _steps(house) ** 2) > MOST_POSITIONS:
        return f"This house has {size:,} positions; at most {MOST_POSITIONS:,} are solved exactly."
    return None


def first_seat_chance(state: Position, habit: Habit | None = None) -> float:
    """At the start of a turn, with perfect play but for any `habit` of the first seat's."""
    if reason := objection(state.options, state.house):
        raise NotCovered(reason)
    locks = tuple(player.lock.pins if player.lock else () for player in state.seats)
    values = _solved(state.challenge.pins, locks, state.options, state.house, habit)
    first, second = (_progress(player, state.house) for player in state.seats)
    return float(values[_stage(state), first, second, state.turn])


def _stage(state: Position) -> int:
    match state.unopened:
        case []:
            return EXPOSED
        case [owner]:
            return _one_lock(owner, state.seats[1 - owner].lost_turns)
        case _:
            return BOTH


@step
def _one_lock(owner: int, rival_lost_turns: int) -> int:
    return 1 + 2 * rival_lost_turns + owner


def _stages(house: House) -> int:
    return 2 + 2 * max(1, house.lost_turns)


def _steps(house: House) -> int:
    return house.levels.top**2 * house.xp.level


def _progress(player: Player, house: House) -> int:
    return ((player.tool - 1) * house.levels.top + player.skill - 1) * house.xp.level + player.xp


@lru_cache(maxsize=8)
def _solved(
    challenge: Pins, locks: tuple[Pins, ...], options: Options, house: House, habit: Habit | None
) -> Floats:
    """The first seat's chance by stage, each seat's progress, and turn."""
    # The stages in which an opened lock would count are never read, so any pins do for it.
    tables = [lock_table(pins or challenge, 0, options, house) for pins in (*locks, challenge)]
    chances = np.stack(tables)[:, 1:, 1:].reshape(len(tables), house.levels.top**2, -1)
    gains = np.stack([_gains(options, house, each) for each in (habit, None)])
    values = np.zeros((_stages(house), _steps(house), _steps(house), 2))
    _sweep(values, chances.repeat(house.xp.level, axis=1), gains, house.lost_turns)
    return values


@lru_cache(maxsize=16)
def _gains(options: Options, house: House, habit: Habit | None) -> Ints:
    """By progress, ending and role, the two progresses that a player may choose between."""
    levels, earned = range(1, house.levels.top + 1), awards(options, house)

    def choices(player: Player, xp: int) -> list[int]:
        free = [what for what in ("tool", "skill") if player.level(what) < house.levels.top]
        tool, skill, total = player.tool, player.skill, player.xp + xp * bool(free)
        if total < house.xp.level:
            return [_progress(Player(tool, skill, total), house)] * 2
        if habit and len(free) > 1:
            free = [habit(tool, skill)]
        raised = (Player(tool, skill).stepped(what, 1) for what in (free[0], free[-1]))
        return [_progress(each, house) for each in raised]

    players = [Player(t, s, xp) for t in levels for s in levels for xp in range(house.xp.level)]
    gains = [[choices(player, xp) for xp in earned.ravel().tolist()] for player in players]
    return np.array(gains, np.int64).reshape(len(players), *earned.shape, 2)


@compiled
def _sweep(values: Floats, chances: Floats, gains: Ints, lost_turns: int) -> None:
    stages, steps = values.shape[:2]
    # For each turn: what it is worth where something changes, and the chance that nothing does.
    worth, repeat = np.zeros(2), np.zeros(2)
    for stage in range(stages):
        both = stage == stages - 1
        lost, holder = divmod(stage - 1, 2)
        for first in range(steps - 1, -1, -1):
            for second in range(steps - 1, -1, -1):
                for seat in range(2):
                    own, other = (second, first) if seat else (first, second)
                    lock = _CHALLENGE if stage == EXPOSED else 1 - seat
                    none, opens = chances[lock, own, NONE], chances[lock, own, OPEN]
                    waits = stage != EXPOSED and not both and seat == holder
                    endings = _SURE_TO_WAIT if waits else (none, 1 - none - opens, opens, 0.0)
                    worth[seat] = repeat[seat] = 0.0
                    for ending in range(len(endings)):
                        chance, then, turn = endings[ending], stage, 1 - seat
                        if not chance:
                            continue
                        if ending == OPENED and stage == EXPOSED:
                            worth[seat] += chance * (1 - seat)
                            continue
                        if ending == OPENED and both:
                            then = _one_lock(seat, max(0, lost_turns - 1))
                            turn = seat if lost_turns else turn
                        elif ending == OPENED:
                            then = EXPOSED
                        elif ending == WAITED and lost:
                            then, turn = _one_lock(holder, lost - 1), seat
                        # The mover chooses a level first, and the owner answers it.
                        sign, best, still = 1 - 2 * seat, -np.inf, then == stage
                        for choice in range(2):
                            mine, worst = gains[seat, own, ending, MOVER, choice], np.inf
                            for answer in range(2):
                                theirs = gains[1 - seat, other, ending, OWNER, answer]
                                theirs = other if stage == EXPOSED else theirs
                                row, column = (theirs, mine) if seat else (mine, theirs)
                                worst = min(worst, sign * values[then, row, column, turn])
                                still = still and mine == own and theirs == other
                            best = max(best, worst)
                        if still:
                            repeat[seat] += chance
                        else:
                            worth[seat] += chance * sign * best
                for seat in range(2):
                    total = worth[seat] + repeat[seat] * worth[1 - seat]
                    values[stage, first, second, seat] = total / (1 - repeat[0] * repeat[1])
