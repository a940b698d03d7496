"""The dial of one crack, and the ring that counts its turns."""

from itertools import pairwise
from typing import NamedTuple

from pipsmith.core.text import counted
from pipsmith.games.lockwork.rules.crack import Crack
from pipsmith.games.lockwork.rules.preview import FEW_TURNS, turns_left, turns_to_finish
from pipsmith.games.lockwork.web.scale import END, scale_for
from pipsmith.games.lockwork.web.words import figure, zone_words

_DEGREES_A_LETTER = 3.5
_MOST_NOTCHES = 20


class Pointer(NamedTuple):
    angle: float
    figure: str
    size: int


def fitted(text: str, largest: int, width: int) -> int:
    """The size of type at which these figures fit."""
    return min(largest, 2 * width // len(text))


def notched(filled: int, whole: int) -> tuple[int, str]:
    """A ring's length in notches, and the dashes that fill its share of them."""
    notches = max(1, min(whole, _MOST_NOTCHES))
    lit = min(filled, whole) * notches // whole if whole > 0 else notches
    return notches, ".85 .15 " * lit + f"0 {notches}"


def span(low: int, high: int) -> str:
    if low == high:
        return figure(low)
    return f"{figure(low)}{' to ' if low < 0 else '–'}{figure(high)}"


class Dial:
    def __init__(self, crack: Crack) -> None:
        bare = crack.with_tools(()) if crack.tools else crack
        (low, high), alarm = crack.edges, crack.alarm
        self.scale, self.zone = scale_for(crack.number, bare.band, bare.gap), zone_words(crack)
        zero, opens, shuts, line = map(self.scale.angle, (0, low - 0.5, high + 0.5, alarm - 0.5))
        # Dashes of a circle 360 long: below zero, under, the band, danger and the alarm.
        stretches = pairwise((-END, zero, opens, shuts, line, END))
        self.arcs = [
            f"0 {start + 180:.1f} {max(0, end - start):.1f} 360" for start, end in stretches
        ]
        legends = [
            _legend(["UNDER"], zero, min(opens, line), dark=False),
            _legend([f"BAND {span(low, high)}", "BAND"], opens, min(shuts, line), dark=True),
            _legend(["ALARM"], line, END, dark=True),
        ]
        self.legends = [legend for legend in legends if legend]
        self.needle = self._pointer(crack.dial, largest=78, width=104)
        self.number = self._pointer(crack.number, largest=29, width=38)
        self.alarm = self._pointer(alarm, largest=22, width=31, shift=-0.5)
        self.aim = f"Band {span(low, high)}"
        self.spoken = (
            f"The dial reads {figure(crack.dial)}: {self.zone.words.lower()}. The number is"
            f" {crack.number}, the band {figure(low)} to {high},"
            f" and the alarm line {figure(alarm)}."
        )

    def _pointer(self, reading: int, *, largest: int, width: int, shift: float = 0) -> Pointer:
        text = figure(reading)
        return Pointer(self.scale.angle(reading + shift), text, fitted(text, largest, width))


def _legend(
    wordings: list[str], start: float, end: float, *, dark: bool
) -> tuple[str, float, bool] | None:
    """Words that fit, how far round the rim they lie in percent, and whether their ink is dark."""
    for words in wordings:
        if len(words) * _DEGREES_A_LETTER <= end - start:
            return words, round(((start + end) / 2 + 180) / 3.6, 1), dark
    return None


class Par:
    def __init__(self, crack: Crack) -> None:
        left, coming = crack.par - crack.turns, crack.alarm_after(crack.turns + 1)
        self.tally, self.late = f"{crack.turns}/{crack.par}", left < 0
        self.notches, self.taken = notched(crack.turns, crack.par)
        if left > 0:
            self.title = f"Par {crack.par}"
            self.words = f"{counted(left, 'turn')}, then the alarm creeps"
        else:
            self.title = "Past par" if left else "At par"
            alarm = "Next turn the alarm is" if coming < crack.alarm else "The alarm rests at"
            self.words = f"{alarm} {figure(coming)}"
        to_finish = turns_to_finish(crack)
        self.urgent = to_finish is not None and to_finish <= FEW_TURNS
        if to_finish is None:
            return
        if not to_finish:
            self.title, self.words = turns_left(0), "Any card trips the alarm"
        elif left > 0:
            self.words = f"{turns_left(to_finish)} to finish"
        else:
            self.title = turns_left(to_finish)
