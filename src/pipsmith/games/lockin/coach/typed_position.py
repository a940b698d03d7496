"""A position at a real table, from what a player types, if the rules allow it."""

from typing import NamedTuple

from pipsmith.core.errors import BadOption
from pipsmith.core.state import replace
from pipsmith.core.text import counted
from pipsmith.games.lockin.rules.house import House
from pipsmith.games.lockin.rules.state import Chips, LockIn

_ANY_FACE = 1


class Typed(NamedTuple):
    """Named as the flags are. Lists are in seat order, and `seat` counts from 1."""

    round: int
    seat: int
    scores: tuple[int, ...]
    chips: tuple[int, ...]
    reserve: tuple[int, ...] | None
    aside: int
    hit: bool
    spent: bool


def position(start: LockIn, typed: Typed) -> LockIn:
    """The game that begins at `start`, at the decision that was typed."""
    _check_ranges(start, typed)
    house, mover = start.house, typed.seat - 1
    chips = tuple(_seats_chips(house, typed, seat) for seat in range(start.players))
    # In the first round, only this turn can have put a chip in the mover's discard.
    spent = typed.spent or (typed.round == 1 and chips[mover].discard > 0)
    if typed.hit and spent and typed.aside == 1:
        raise BadOption("A hit after spending a chip leaves at least 2 dice aside, not 1.")
    if not typed.hit and not chips[mover].in_play:
        raise BadOption(f"Seat {typed.seat} has no chip to spend, so the miss ends the turn.")
    return replace(
        start,
        scores=typed.scores,
        chips=chips,
        round=typed.round,
        turn=mover,
        phase="hit" if typed.hit else "miss",
        target=_ANY_FACE,
        aside=typed.aside,
        spent=spent,
    )


def _check_ranges(start: LockIn, typed: Typed) -> None:
    house = start.house
    for flag, numbers in (("--chips", typed.chips), ("--reserve", typed.reserve)):
        if numbers is not None and len(numbers) != start.players:
            raise BadOption(
                f"--scores has {counted(start.players, 'number')} and {flag} has {len(numbers)}, "
                "but each needs one for every player."
            )
    _check_range(f"With --rounds {start.rounds}, --round", typed.round, 1, start.rounds)
    _check_range(f"With {counted(start.players, 'player')}, --seat", typed.seat, 1, start.players)
    _check_range("--aside", typed.aside, 1, house.dice - 1)
    for in_play in typed.chips:
        _check_range("Each of --chips", in_play, 0, house.chips_in_play + house.chips_in_reserve)
    for reserve in typed.reserve or ():
        _check_range("Each of --reserve", reserve, 0, house.chips_in_reserve)


def _check_range(what: str, number: int, least: int, most: int) -> None:
    if not least <= number <= most:
        allowed = f"from {least} to {most}" if least < most else least
        raise BadOption(f"{what} must be {allowed}, not {number}.")


def _seats_chips(house: House, typed: Typed, seat: int) -> Chips:
    """A reserve that was not typed is the fullest that the seat's score and chips allow."""
    who, score, in_play = f"Seat {seat + 1}", typed.scores[seat], typed.chips[seat]
    turns = typed.round - 1 + (seat + 1 < typed.seat)
    after = f"{counted(score, 'point')} after {counted(turns, 'turn')}"
    reserves = _reserves(house, turns, score)
    if not reserves:
        raise BadOption(
            f"{who} cannot have {after}: check --round and --seat, "
            "and leave chips and this turn out of --scores."
        )
    if not turns and seat + 1 != typed.seat and in_play != house.chips_in_play:
        held = counted(house.chips_in_play, "chip")
        raise BadOption(f"{who} has yet to play, so it has {held} in play, not {in_play}.")
    total = house.chips_in_play + house.chips_in_reserve
    why = f"a chip leaves the reserve for each turn that sets all {house.dice} dice aside"
    if typed.reserve is None:
        reserve = max((each for each in reserves if in_play + each <= total), default=None)
        if reserve is None:
            raise BadOption(f"{who} cannot have {in_play} in play with {after}, as {why}.")
    else:
        reserve = typed.reserve[seat]
        if in_play + reserve > total:
            raise BadOption(
                f"{who} cannot have {in_play} in play and {reserve} in reserve, "
                f"as each player has {counted(total, 'chip')}."
            )
        if reserve not in reserves:
            raise BadOption(f"{who} cannot have {reserve} in reserve with {after}, as {why}.")
    return Chips(in_play, reserve, total - in_play - reserve)


def _reserves(house: House, turns: int, score: int) -> set[int]:
    """What can be left in the reserve of someone who has this score after so many turns."""
    short = {house.points(aside, spent=False) for aside in range(1, house.dice)}
    full = {house.points(house.dice, spent=spent) for spent in (False, True)}
    reached = {(0, house.chips_in_reserve)}
    for _ in range(turns):
        stopped = {(so_far + points, left) for so_far, left in reached for points in short}
        filled = {
            (so_far + points, max(left - 1, 0)) for so_far, left in reached for points in full
        }
        reached = stopped | filled
    return {left for so_far, left in reached if so_far == score}
