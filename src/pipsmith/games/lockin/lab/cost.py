"""How long the lab would take to play `best`, from the sizes of its solves, without solving."""

from math import inf

from pipsmith.games.lockin.coach.duel import duel_columns
from pipsmith.games.lockin.coach.outlook import check_solvable
from pipsmith.games.lockin.coach.rivals import key_count
from pipsmith.games.lockin.coach.tables import Tables, TooLarge, seat_tables
from pipsmith.games.lockin.rules.state import LockIn

# Seconds of one core for each position, as measured and then rounded up.
_IN_A_DUEL = 50e-9
_IN_A_RIVALS_REACH = 25e-9
_IN_THE_KERNEL = 2.5e-9


def seconds_for_best(start: LockIn, games: int) -> float:
    """Only solving counts. Playing from a table takes microseconds."""
    try:
        check_solvable(start)
    except TooLarge:
        return inf
    seats, rounds = [seat_tables(start.house, seat) for seat in range(start.players)], start.rounds
    if start.players == 1:
        return 0.0
    if start.players == 2:
        return _IN_A_DUEL * sum(duel_columns(start.house, rounds)) * _column(seats[0])
    reach = sum(
        key_count(own, left) * _column(own) for own in set(seats) for left in range(rounds + 1)
    )
    # Each turn solves those after it again, with a column for every score by then.
    spread = seats[0].most - seats[0].least
    columns = sum((rounds - ahead) * (ahead * spread + 1) for ahead in range(rounds))
    return _IN_A_RIVALS_REACH * reach + _IN_THE_KERNEL * games * columns * sum(map(_column, seats))


def _column(tables: Tables) -> int:
    """Its positions."""
    return len(tables.piles) * tables.house.dice
