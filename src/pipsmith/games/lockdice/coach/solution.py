"""Tool or Skill? The exact answer for one two-player layout, as plain data."""

from pipsmith.core.evaluation import TIE
from pipsmith.core.state import Json, replace
from pipsmith.games.lockdice.coach.duel import Habit, first_seat_chance
from pipsmith.games.lockdice.coach.odds_kernel import OPEN
from pipsmith.games.lockdice.coach.packing import table_of
from pipsmith.games.lockdice.rules.moves import LEVELS
from pipsmith.games.lockdice.rules.position import Position


def solution(start: Position) -> Json:
    """From the first turn of a game that seat 0 starts."""
    value = first_seat_chance(start)
    chances = {name: first_seat_chance(start, habit) for name, habit in _habits(start).items()}
    exposed = replace(start, seats=tuple(replace(player, lock=None) for player in start.seats))
    return {
        "unit": "win",
        "exact": True,
        "value": value,
        "challenge": list(start.challenge.pins),
        "locks": [list(start.lock(seat).pins) for seat in start.unopened],
        "anchored": all(player.anchor is not None for player in start.seats),
        "raises": {"locks_standing": _raises(start), "challenge_open": _raises(exposed)},
        "habits": [
            {"habit": name, "value": chance, "cost": max(0.0, value - chance)}
            for name, chance in sorted(chances.items(), key=lambda each: -each[1])
        ],
    }


def _habits(start: Position) -> dict[str, Habit]:
    opens = table_of(start, None)[:, :, OPEN]
    return {
        "whichever opens the Challenge Lock more often": lambda tool, skill: (
            "tool" if opens[tool + 1, skill] > opens[tool, skill + 1] else "skill"
        ),
        "keep them level, Skill first": lambda tool, skill: "skill" if skill <= tool else "tool",
        "keep them level, Tool first": lambda tool, skill: "tool" if tool <= skill else "skill",
        "Skill to the top, then Tool": lambda tool, skill: "skill",
        "Tool to the top, then Skill": lambda tool, skill: "tool",
    }


def _raises(state: Position) -> list[Json]:
    """Seat 0's choice at each pair of levels, its rival having that pair and the turn."""
    first, top = state.seats[0], state.house.levels.top
    rows = []
    for tool in range(first.tool, top):
        for skill in range(first.skill, top):
            own, rival = (replace(player, tool=tool, skill=skill) for player in state.seats)
            raised = (replace(state, seats=(own.stepped(w, 1), rival), turn=1) for w in LEVELS)
            by_tool, by_skill = map(first_seat_chance, raised)
            gain = abs(by_tool - by_skill)
            best = "either" if gain < TIE else "tool" if by_tool > by_skill else "skill"
            rows.append({"tool": tool, "skill": skill, "raise": best, "gain": gain})
    return rows
