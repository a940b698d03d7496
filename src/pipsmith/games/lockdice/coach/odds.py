"""Exact odds of an attack. Plain Python, so that a table can show them on every move."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from pipsmith.core.errors import BadOption
from pipsmith.games.lockdice.rules.lock import Attack, group
from pipsmith.games.lockdice.rules.position import Position

Unset = tuple[int, ...]

MOST_STEPS = 35_000_000
"""For one answer: about a quarter of a minute. A step is one die rolled at one choice of set pins.
A game's longest lock, at every level of any house, takes a fifth of this."""


class Odds(NamedTuple):
    """The chances of an attack's three endings."""

    none: float
    """No pin is set."""
    some: float
    """A pin is set, but the lock holds."""
    open: float


@lru_cache(maxsize=4096)
def odds(attack: Attack, sides: int) -> Odds:
    """From fresh or from mid-attack.

    >>> round(odds(Attack.fresh((3, 2, 4, 5, 6), tool=3, skill=2), sides=6).open, 8)
    0.01561786
    """
    if attack.over:
        held = not attack.opened
        return Odds(float(not attack.pin_set), float(held and attack.pin_set), float(not held))
    check_size([attack])
    size = len(attack.pins)
    none = some = 0.0
    # By front, the chance of arriving there with each choice of pins unset. The last is "open".
    arrivals: list[dict[Unset, float]] = [defaultdict(float) for _ in range(size + 1)]
    arrivals[attack.unset[0]][attack.unset] = 1.0
    for front in range(attack.unset[0], size):
        trying = arrivals[front]
        ended: dict[Unset, float] = defaultdict(float)
        for _ in range(attack.failures if front == attack.unset[0] else 0, attack.skill):
            for place in range(front, min(size, front + attack.tool)):
                _roll_die(attack, sides, place, trying, ended)
            for unset in [unset for unset in trying if front not in unset]:
                arrivals[unset[0] if unset else size][unset] += trying.pop(unset)
        for unset, chance in (*trying.items(), *ended.items()):
            if len(unset) == size:
                none += chance
            else:
                some += chance
    return Odds(none, some, arrivals[size][()])


def check_size(attacks: Iterable[Attack]) -> None:
    """Refuse to work out the odds of these attacks, if together they would take too long."""
    if (steps := sum(map(_steps, attacks))) > MOST_STEPS:
        raise BadOption(
            f"These odds would take {steps:,} steps to work out, and the limit is {MOST_STEPS:,}. "
            "Use fewer pins, or a lower levels.top."
        )


def _steps(attack: Attack) -> int:
    """At most. The choices of set pins double with each group in the window."""
    pins = attack.pins
    fronts = [place for place in attack.unset if not place or pins[place] != pins[place - 1]]
    steps = 0
    for number, front in enumerate(fronts):
        end = min(len(pins), front + attack.tool)
        steps += attack.skill * (end - front) * 2 ** (bisect_left(fronts, end) - number)
    return steps


def _roll_die(
    attack: Attack, sides: int, place: int, trying: dict[Unset, float], ended: dict[Unset, float]
) -> None:
    """Spread each chance in `trying` over a hit, a miss and an over-lift, which ends the attack."""
    lifted = group(attack.pins, place)
    too_low = 0 if attack.slack is None else max(0, attack.pins[place] - attack.slack)
    for unset in [unset for unset in trying if place in unset]:
        face = trying[unset] / sides
        trying[unset] = face * (sides - 1 - too_low)
        first = unset.index(lifted.start)
        trying[unset[:first] + unset[first + len(lifted) :]] += face
        if too_low:
            ended[unset] += face * too_low


@lru_cache(maxsize=2048)
def check_chance(tool: int, difficulty: int, sides: int) -> float:
    """The chance that Tool dice reach a difficulty.

    >>> round(check_chance(2, 11, sides=6) * 36)
    3
    """
    if difficulty <= tool or not tool:
        return float(difficulty <= tool)
    faces = range(1, sides + 1)
    return sum(check_chance(tool - 1, difficulty - face, sides) for face in faces) / sides


def pass_chance(state: Position, seat: int, owner: int | None) -> float:
    """The chance that a seat's levels count in its next attack on a lock."""
    if not state.needs_check(seat, owner):
        return 1.0
    return check_chance(state.seats[seat].tool, state.difficulty(owner), state.house.sides)


def target_odds(state: Position, seat: int, owner: int | None) -> Odds:
    """A seat's next attack on an unopened lock, with any check. None is the Challenge Lock."""
    attacks = (state.fresh_attack(seat, owner, passed=each) for each in (True, False))
    passed, failed = (odds(attack, state.house.sides) for attack in attacks)
    chance, pairs = pass_chance(state, seat, owner), zip(passed, failed, strict=True)
    return Odds(*(chance * good + (1 - chance) * bad for good, bad in pairs))


def odds_now(state: Position, seat: int, owner: int | None) -> Odds:
    """The rest of a seat's attack on a lock if one is under way, and otherwise its next."""
    if state.attack and (seat, owner) == (state.turn, state.target):
        return odds(state.attack, state.house.sides)
    return target_odds(state, seat, owner)
