"""One lock's odds as plain data: for an attack, and at every pair of levels."""

from collections.abc import Collection

from pipsmith.core.errors import BadOption
from pipsmith.core.state import Json, replace
from pipsmith.core.text import quoted
from pipsmith.games.lockdice.coach.coverage import ODDS
from pipsmith.games.lockdice.coach.odds import check_size, odds, pass_chance, target_odds
from pipsmith.games.lockdice.rules.lock import Attack, group
from pipsmith.games.lockdice.rules.position import Position


def survey(
    state: Position, owner: int | None, set_pins: Collection[int] = (), failures: int = 0
) -> Json:
    """For the seat to move. `set_pins`, which count from 1, and `failures` put it in mid-attack."""
    ODDS.require("Lock Dice's odds calculator", state.options, state.house)
    seat, levels = state.turn, range(1, state.house.levels.top + 1)
    player, checked = state.seats[seat], state.needs_check(seat, owner)
    attack = _under_way(state.fresh_attack(seat, owner), set_pins, failures)
    if checked and (set_pins or failures):
        raise BadOption(
            "In mid-attack the check is over: leave out difficulty, and give the levels in use."
        )
    # The table has every pair of levels, whichever was asked for.
    check_size(Attack.fresh(attack.pins, tool, skill) for tool in levels for skill in levels)

    def opens(tool: int, skill: int) -> float:
        seats = tuple(replace(each, tool=tool, skill=skill) for each in state.seats)
        return target_odds(replace(state, seats=seats), seat, owner).open

    check = {"difficulty": state.difficulty(owner), "pass": pass_chance(state, seat, owner)}
    return {
        **(
            target_odds(state, seat, owner) if checked else odds(attack, state.house.sides)
        )._asdict(),
        "exact": True,
        "pins": list(attack.pins),
        "set": [place not in attack.unset for place in range(len(attack.pins))],
        "failures": failures,
        "tool": player.tool,
        "skill": player.skill,
        "overlift": state.options.overlift,
        "check": check if checked else None,
        "open_by_tool_and_skill": [[opens(tool, skill) for skill in levels] for tool in levels],
    }


def _under_way(attack: Attack, set_pins: Collection[int], failures: int) -> Attack:
    size = len(attack.pins)
    for pin in set_pins:
        if not 1 <= pin <= size:
            raise BadOption(f"This lock's pins count from 1 to {size}, so not {quoted(pin)}.")
    if not 0 <= failures < attack.skill:
        allowed = f"0 to {attack.skill - 1}" if attack.skill > 1 else "0"
        raise BadOption(f"At Skill {attack.skill}, failures are {allowed}, not {quoted(failures)}.")
    lifted = {place for pin in set_pins for place in group(attack.pins, pin - 1)}
    unset = tuple(place for place in attack.unset if place not in lifted)
    return attack._replace(unset=unset, failures=failures)
