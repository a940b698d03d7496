"""The dial of one crack, and the ring that counts its turns."""

from typing import NamedTuple

from pipsmith.core.text import counted
from pipsmith.games.lockwork.rules.crack import Crack
from pipsmith.games.lockwork.web.scale import END, Scale, scale_for
from pipsmith.games.lockwork.web.words import ZoneWords, figure, zone_words

_DEGREES_A_LETTER = 3.5
_MOST_NOTCHES = 20


class Pointer(NamedTuple):
    angle: float
    figure: str
    size: int


class Dial(NamedTuple):
    scale: Scale
    arcs: list[str]
    """Dashes of a circle 360 long: below zero, under, the band, danger and the alarm."""
    legends: list[tuple[str, float, bool]]
    """Words, how far round the rim they lie in percent, and whether on a bright ground."""
    needle: Pointer
    number: Pointer
    alarm: Pointer
    zone: ZoneWords
    aim: str
    risk: str
    spoken: str


class Par(NamedTuple):
    tally: str
    notches: int
    taken: str
    title: str
    words: str
    late: bool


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


def dial_of(crack: Crack) -> Dial:
    bare = crack.with_tools(()) if crack.tools else crack
    scale, alarm, zone = (
        scale_for(crack.number, bare.band, bare.gap),
        crack.alarm,
        zone_words(crack),
    )
    low, high = crack.edges
    zero, opens, shuts, line = map(scale.angle, (0, low - 0.5, high + 0.5, alarm - 0.5))
    stretches = [(-END, zero), (zero, opens), (opens, shuts), (shuts, line), (line, END)]
    legends = [
        _legend(["UNDER"], zero, min(opens, line), dark=False),
        _legend([f"BAND {span(low, high)}", "BAND"], opens, min(shuts, line), dark=True),
        _legend(["ALARM"], line, END, dark=True),
    ]

    def pointer(reading: int, largest: int, width: int, shift: float = 0) -> Pointer:
        text = figure(reading)
        return Pointer(scale.angle(reading + shift), text, fitted(text, largest, width))

    return Dial(
        scale,
        [f"0 {start + 180:.1f} {max(0, end - start):.1f} 360" for start, end in stretches],
        [legend for legend in legends if legend],
        pointer(crack.dial, 78, 104),
        pointer(crack.number, 29, 38),
        pointer(alarm, 22, 31, -0.5),
        zone,
        f"Band {span(low, high)}",
        f"Alarm from {figure(alarm)}",
        f"The dial reads {figure(crack.dial)}: {zone.words.lower()}. The number is {crack.number},"
        f" the band {figure(low)} to {high}, and the alarm line {figure(alarm)}.",
    )


def _legend(
    wordings: list[str], start: float, end: float, *, dark: bool
) -> tuple[str, float, bool] | None:
    for words in wordings:
        if len(words) * _DEGREES_A_LETTER <= end - start:
            return words, round(((start + end) / 2 + 180) / 3.6, 1), dark
    return None


def par_of(crack: Crack) -> Par:
    left, coming = crack.par - crack.turns, crack.alarm_after(crack.turns + 1)
    if left > 0:
        title, words = f"Par {crack.par}", f"{counted(left, 'turn')}, then the alarm creeps"
    else:
        title = "Past par" if left else "At par"
        moves = coming < crack.alarm
        words = f"{'Next turn the alarm is' if moves else 'The alarm rests at'} {figure(coming)}"
    tally = f"{crack.turns}/{crack.par}"
    return Par(tally, *notched(crack.turns, crack.par), title, words, late=left < 0)
