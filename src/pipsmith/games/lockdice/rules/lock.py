"""A lock, and one attack on it."""

from functools import cache
from itertools import pairwise
from typing import NamedTuple, Self

from pipsmith.core.move import Word

Pins = tuple[int, ...]


class Lock(NamedTuple):
    pins: Pins = ()
    passed: frozenset[int] = frozenset()
    """The seats that have passed its difficulty check."""

    @property
    def groups(self) -> int:
        return 1 + sum(left != right for left, right in pairwise(self.pins))

    def difficulty(self, cap: int) -> int:
        return min(cap, sum(abs(left - right) for left, right in pairwise(self.pins)))

    def rekeyed(self, place: int, height: int, cap: int) -> "Lock":
        """With one pin changed. Every pass is lost if that makes it harder."""
        lock = Lock((*self.pins[:place], height, *self.pins[place + 1 :]), self.passed)
        return Lock(lock.pins) if lock.difficulty(cap) > self.difficulty(cap) else lock


def group(pins: Pins, place: int) -> range:
    """The adjacent pins of equal height that this one is among.

    >>> list(group((1, 1, 1, 2, 1), 1))
    [0, 1, 2]
    """
    first = last = place
    while first > 0 and pins[first - 1] == pins[place]:
        first -= 1
    while last + 1 < len(pins) and pins[last + 1] == pins[place]:
        last += 1
    return range(first, last + 1)


@cache
def _window(unset: tuple[int, ...], tool: int) -> tuple[int, ...]:
    return tuple(place for place in unset if place < unset[0] + tool)


class Attack(NamedTuple):
    """One turn's work on a lock."""

    pins: Pins
    tool: int
    skill: int
    unset: tuple[int, ...]
    """The places still to be set, front first."""
    slack: int | None = None
    """With over-lifting: a die this far below its pin, or further, ends the turn."""
    failures: int = 0
    overlifted: int | None = None
    """The place of the pin that was over-lifted."""

    @classmethod
    def fresh(cls, pins: Pins, tool: int, skill: int, slack: int | None = None) -> Self:
        return cls(pins, tool, skill, tuple(range(len(pins))), slack)

    @property
    def window(self) -> tuple[int, ...]:
        """The unset places in the window: each gets one die."""
        return _window(self.unset, self.tool)

    @property
    def wanted(self) -> Pins:
        """The face that each of those dice must show."""
        return tuple(self.pins[place] for place in self.window)

    @property
    def tries(self) -> int:
        """Those left at the front pin."""
        return self.skill - self.failures

    @property
    def opened(self) -> bool:
        return not self.unset

    @property
    def pin_set(self) -> bool:
        return len(self.unset) < len(self.pins)

    @property
    def over(self) -> bool:
        return not self.unset or self.failures == self.skill or self.overlifted is not None

    def attempt(self, dice: tuple[Word, ...]) -> "Attack":
        pins, slack, unset, overlifted = self.pins, self.slack, self.unset, None
        for place, die in zip(self.window, dice, strict=True):
            if place not in unset or isinstance(die, str):
                continue
            if die == pins[place]:
                lifted = group(pins, place)
                unset = tuple([other for other in unset if other not in lifted])
            elif slack is not None and die <= pins[place] - slack:
                overlifted = place
                break
        failures = self.failures + 1 if self.unset[0] in unset else 0
        return Attack(pins, self.tool, self.skill, unset, slack, failures, overlifted)
