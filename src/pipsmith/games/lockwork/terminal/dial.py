"""The dial, unrolled into a strip."""

from rich.text import Text

from pipsmith.cli.boards.pieces import one_line
from pipsmith.games.lockwork.rules.crack import Crack, Zone

WIDTH = 78
ZONE_STYLES: dict[Zone, str] = {"under": "", "in": "good", "danger": "warning", "alarm": "bad"}

_CLOSE_UP = 46
_MARGIN = 3


def strip(crack: Crack) -> Text:
    """The climb is squeezed to the left, so that the band is large whatever the number."""
    low, high = crack.edges
    first, last = low - _MARGIN, crack.alarm_after(0) + _MARGIN
    start = min(0, crack.dial, first - 1)
    climb = WIDTH - _CLOSE_UP

    def column(reading: int) -> int:
        if reading < first:
            return (reading - start) * climb // (first - start)
        return min(WIDTH - 1, climb + int((reading - first + 0.5) * _CLOSE_UP / (last - first + 1)))

    bar = Text.assemble(("─" * climb, "quiet"))
    for cell in range(_CLOSE_UP):
        reading = first + int((cell + 0.5) * (last - first + 1) / _CLOSE_UP)
        if reading >= crack.alarm:
            bar.append("✗", "bad")
        elif reading > high:
            bar.append("▒", "warning")
        elif reading >= low:
            bar.append("█" if reading == crack.number else "▓", "good")
        else:
            bar.append("─", "quiet")
    needle = _needle(column(crack.dial), crack.dial, ZONE_STYLES[crack.zone])
    labels = [(crack.number, "bold green"), (crack.alarm, "bad"), (low, "good"), (high, "good")]
    scale = _placed([(column(it), it, style) for it, style in [*labels, (start, "quiet")]])
    return one_line(Text("\n").join([needle, bar, scale]))


def _needle(column: int, reading: int, style: str) -> Text:
    label = f"{reading} ▼" if column > WIDTH // 2 else f"▼ {reading}"
    return Text.assemble(" " * (column - label.index("▼")), (label, style), style="bold")


def _placed(labels: list[tuple[int, int, str]]) -> Text:
    """Numbers under their columns. Where two would touch, the earlier one stays."""
    kept: dict[int, tuple[str, str]] = {}
    for column, number, style in labels:
        label = str(number)
        left = min(max(0, column - len(label) // 2), WIDTH - len(label))
        if all(left > at + len(other) or at > left + len(label) for at, (other, _) in kept.items()):
            kept[left] = label, style
    row = Text()
    for left, (label, style) in sorted(kept.items()):
        row.append(" " * (left - len(row))).append(label, style)
    return row
