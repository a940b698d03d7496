"""A position at a real table, from what a player types, if the rules allow it."""

from typing import NamedTuple

from pipsmith.core.errors import BadOption
from pipsmith.core.state import replace
from pipsmith.core.text import counted
from pipsmith.games.lockin.rules.house import House
from pipsmith.games.lockin.rules.state import Chips, LockIn

_ANY_FACE = 1


class Typed(NamedTuple):
    """Named as the flags are. Lists are in seat order, and seats count from 1."""

    round: int
    seat: int
    scores: tuple[int, ...]
    chips: tuple[int, ...]
    reserve: tuple[int, ...] | None
    aside: int
    hit: bool
    spent: bool
    starter: int | None = None


def position(start: LockIn, typed: Typed) -> LockIn:
    """The game that begins at `start`, at the decision that was typed."""
    _check_ranges(start, typed)
    mover = typed.seat - 1
    turn = replace(start, round=typed.round, turn=mover, starter=_starter(start, typed))
    chips = tuple(_seats_chips(turn, typed, seat) for seat in range(start.players))
    # In the first round, only this turn can have put a chip in the mover's discard.
    spent = typed.spent or (typed.round == 1 and chips[mover].discard > 0)
    if typed.hit and spent and typed.aside == 1:
        raise BadOption("A hit after spending a chip leaves at least 2 dice aside, not 1.")
    if not typed.hit and not chips[mover].in_play:
        raise BadOption(f"Seat {typed.seat} has no chip to spend, so the miss ends the turn.")
    return replace(
        turn,
        scores=typed.scores,
        chips=chips,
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
    for seat, in_play in enumerate(typed.chips):
        which = f"Seat {seat + 1}'s --chips" if house.extra_chips else "Each of --chips"
        _check_range(which, in_play, 0, sum(start.chips[seat]))
    for reserve in typed.reserve or ():
        _check_range("Each of --reserve", reserve, 0, house.chips_in_reserve)


def _check_range(what: str, number: int, least: int, most: int) -> None:
    if not least <= number <= most:
        allowed = f"from {least} to {most}" if least < most else least
        raise BadOption(f"{what} must be {allowed}, not {number}.")


def _starter(start: LockIn, typed: Typed) -> int:
    first, *others = start.house.starters(typed.round, start.players)
    if typed.starter is None:
        if others:
            raise BadOption("The leader starts each round here, so give that seat as --starter.")
        return first
    _check_range(
        f"With {counted(start.players, 'player')}, --starter", typed.starter, 1, start.players
    )
    if not others and typed.starter != first + 1:
        raise BadOption(f"Seat {first + 1} starts round {typed.round}, not seat {typed.starter}.")
    return typed.starter - 1


def _seats_chips(turn: LockIn, typed: Typed, seat: int) -> Chips:
    """A reserve that was not typed is the fullest that the seat's score and chips allow."""
    who, score, in_play = f"Seat {seat + 1}", typed.scores[seat], typed.chips[seat]
    house, turns = turn.house, turn.round - 1 + (turn.place(seat) < turn.place(turn.turn))
    head_start, first_chips = house.first_score(seat), house.first_chips(seat)
    after = f"{counted(score, 'point')} after {counted(turns, 'turn')}"
    reserves = _reserves(house, turns, score - head_start)
    if not reserves:
        flags = "--round, --seat and --starter" if turn.order_changes else "--round and --seat"
        counting = f"count its head start of {head_start}, " if head_start else ""
        raise BadOption(
            f"{who} cannot have {after}: check {flags}, {counting}"
            "and leave chips and this turn out of --scores."
        )
    if not turns and seat + 1 != typed.seat and in_play != first_chips:
        held = counted(first_chips, "chip")
        raise BadOption(f"{who} has yet to play, so it has {held} in play, not {in_play}.")
    total = first_chips + house.chips_in_reserve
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
                f"as {'it' if house.extra_chips else 'each player'} has {counted(total, 'chip')}."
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
