"""A daily run's result, to send to others. It tells nothing of the day's deal."""

from datetime import date

from pipsmith.core.game import Setup
from pipsmith.core.house_rules import HEADING, house_rules
from pipsmith.core.text import counted, dated
from pipsmith.games.lockwork.rules.run import Run

CLEAN, WITH_A_FALL, ENDED, UNREACHED = "●", "▲", "✗", "○"
LEGEND = f"{CLEAN} clean  {WITH_A_FALL} with a fall  {ENDED} ended here  {UNREACHED} not reached"


def daily_result(setup: Setup, run: Run, day: date, *, hinted: bool, try_number: int = 1) -> str:
    opened = counted(run.job - 1, "vault")
    how = ["With hints" if hinted else "No hints"]
    how += ["Previews hidden"] if run.options.hide_previews else []
    how += [HEADING] if house_rules(setup) else []
    again = f" · Try {try_number}" if try_number > 1 else ""
    lines = (
        f"{setup.game.title} daily, {dated(day)}{again}",
        f"Edition {setup.edition} · Heat {run.heat_name} · {run.loadout.name}",
        _marks(run),
        f"{f'Won, {opened}' if run.won else opened} · Score {run.score}",
        " · ".join(how),
    )
    return "\n".join(lines)


def _marks(run: Run) -> str:
    """One a vault. Those after the win follow it in groups of the same length."""
    fell_on, group = {job for _, job, _ in run.falls}, run.house.last_job
    marks = "".join(WITH_A_FALL if job in fell_on else CLEAN for job in range(1, run.job))
    marks += ENDED if run.on_a_job or not run.rail else ""
    marks = marks.ljust(group, UNREACHED)
    return " ".join(marks[first : first + group] for first in range(0, len(marks), group))
