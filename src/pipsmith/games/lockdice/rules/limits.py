"""The houses that are refused, since their locks do not fit or would in practice never open."""

from math import ceil, sqrt

from pipsmith.core.errors import BadOption
from pipsmith.games.lockdice.rules.house import PUBLISHED_SIDES, House, Options

FEWEST_PINS, MOST_PINS = 2, 10
"""In a personal lock. The published Challenge Lock is never longer either."""

_DICE_FOR_A_FACE = 1.5
"""With fewer, a large table takes thousands of turns."""


def require_playable(options: Options, house: House, tool: int, skill: int) -> None:
    """`tool` and `skill` are the levels at the start."""
    if not FEWEST_PINS <= (pins := house.personal_pins(options)) <= MOST_PINS:
        low, high = (house.lock_dice - pins + each for each in (FEWEST_PINS, MOST_PINS))
        raise BadOption(
            f"house.lock_dice must be from {low} to {high} with {options.players} players, not "
            f"{house.lock_dice}: a personal lock has {FEWEST_PINS} to {MOST_PINS} pins."
        )
    # Games with the published dice may be saved under any house, and must still load.
    if house.sides <= PUBLISHED_SIDES:
        return
    # Only an attacker's XP is still to be had in the race for the Challenge Lock.
    if house.xp.attack or house.xp.pin_set:
        if objection := _out_of_reach(options, house, house.levels.top, house.levels.top):
            raise BadOption(objection)
    elif _out_of_reach(options, house, tool, skill):
        raise BadOption(
            f"house.xp.attack or house.xp.pin_set must be above 0 with {house.sides}-sided dice: "
            "at the starting levels, locks would hardly ever open."
        )


def _out_of_reach(options: Options, house: House, tool: int, skill: int) -> str | None:
    """Why players who rise no higher than this could not expect to finish."""
    sides, level = house.sides, min(tool, skill)
    dice = f"with {sides}-sided dice"
    # Tool times Skill is about how many dice a pin is given.
    if level < (needed := ceil(sqrt(_DICE_FOR_A_FACE * sides))):
        return (
            f"house.levels.top must be at least {needed} {dice}, or locks would hardly ever open."
        )
    if options.overlift and house.overlift_margin * level < sides:
        return (
            f"house.overlift_margin must be at least {ceil(sides / level)} {dice} and a top level "
            f"of {level}, or tall pins would over-lift at every level."
        )
    # As published: 24, on six dice of six sides.
    reach = 2 * tool * sides // 3
    for lock in ("personal", "challenge") if options.difficulty else ():
        if getattr(house.difficulty, lock) > reach:
            return (
                f"house.difficulty.{lock} must be at most {reach} {dice} and a top level of "
                f"{tool}, or a check might never be passed."
            )
    return None
