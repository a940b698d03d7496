"""Where each reading lies round the dial. Angles are in degrees, clockwise from the top.

A scale is fixed for a whole crack, so that only the needle and the alarm line move. With a large
number the climb is squeezed, and the band keeps its size. Readings below zero and above the top
crowd into a short stretch at each end, so that every reading has a place.
"""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import count
from math import cos, radians, sin

END = 140
_ZERO, _TOP = -122, 132
_CLOSE_UP = 125
_WIDEST_STEP = 9.0
_CROWDING = 10
"""A reading this far off the scale lies half way to the end."""
_TICKS_APART, _LABELS_APART = 2.5, 24


@dataclass(frozen=True)
class Scale:
    first: int
    """Where the close-up begins."""
    top: int
    step: float
    """Degrees for each reading in the close-up."""

    def angle(self, reading: float) -> float:
        """
        >>> [scale_for(370, 1, 2).angle(each) for each in (-10, 0, 369, 370, 10**9)]
        [-131.0, -122.0, 42.0, 51.0, 140.0]
        """
        knee = _TOP - (self.top - self.first) * self.step
        if reading < 0:
            angle = _ZERO - (END + _ZERO) * _crowded(-reading)
        elif reading < self.first:
            angle = _ZERO + (knee - _ZERO) * reading / self.first
        elif reading <= self.top:
            angle = knee + (reading - self.first) * self.step
        else:
            angle = _TOP + (END - _TOP) * _crowded(reading - self.top)
        return round(angle, 1)

    def _round_readings(self, apart: float) -> list[int]:
        """Round readings, at least so many degrees apart on each part of the scale."""
        near = _round_step(apart / self.step)
        close_up = range(-(-self.first // near) * near, self.top + 1, near)
        if not self.first:
            return list(close_up)
        far = _round_step(apart * self.first / (_TOP - _ZERO - (self.top - self.first) * self.step))
        last = self.angle(close_up[0]) - apart
        return [*(n for n in range(0, self.first, far) if self.angle(n) <= last), *close_up]

    @cached_property
    def ticks(self) -> str:
        long = set(self._round_readings(_LABELS_APART))
        return "".join(
            "M{} {}L{} {}".format(
                *_at(self.angle(n), 174), *_at(self.angle(n), 160 if n in long else 167)
            )
            for n in sorted({*long, *self._round_readings(_TICKS_APART)})
        )

    @cached_property
    def labels(self) -> list[tuple[float, float, str]]:
        places = ((_at(self.angle(n), 138), n) for n in self._round_readings(_LABELS_APART))
        return [(x, round(y + 7, 1), _brief(n)) for (x, y), n in places]


@lru_cache(maxsize=512)
def scale_for(number: int, band: int, gap: int) -> Scale:
    first, top = number - band - 3, max(20, number + band + gap + 6)
    step = min(_WIDEST_STEP, _CLOSE_UP / (top - first))
    even = (_TOP - _ZERO) / top
    return Scale(0, top, even) if even >= step * 0.75 else Scale(first, top, step)


def _crowded(beyond: float) -> float:
    return beyond / (beyond + _CROWDING)


def _round_step(least: float) -> int:
    steps = (lead * 10**power for power in count() for lead in (1, 2, 5))
    return int(next(step for step in steps if step >= least))


def _at(angle: float, radius: float) -> tuple[float, float]:
    return round(radius * sin(radians(angle)), 1), round(-radius * cos(radians(angle)), 1)


def _brief(reading: int) -> str:
    """Past four figures, the last ones are enough to count by."""
    if reading < 10_000:
        return str(reading)
    return f"…{reading % 1000:03}" if reading % 1000 else f"{reading // 1000}k"
