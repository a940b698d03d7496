"""The counts that the lab takes from every simulator."""

from pipsmith.kernels import Ints, has, step

SHARED = ("steps", "decisions", "turns", "finished", "lead_changes", "led", "comebacks")
STEPS, DECISIONS, TURNS, FINISHED, LEAD_CHANGES, LED, COMEBACKS = range(len(SHARED))
"""The first of a simulator's counts."""

NOBODY = -1


@step
def end_turn(counts: Ints, leaders: Ints, leader: int) -> None:
    """`leaders` has who led after each number of turns. NOBODY leaves the lead where it was."""
    last = leaders[counts[TURNS]]
    counts[LEAD_CHANGES] += (leader != last) & (leader != NOBODY) & (last != NOBODY)
    counts[TURNS] += 1
    leaders[counts[TURNS]] = last if leader == NOBODY else leader


@step
def end_game(counts: Ints, leaders: Ints, winners: int) -> None:
    """`winners` is a set of seats."""
    counts[FINISHED] = 1
    halfway = leaders[counts[TURNS] // 2]
    if halfway != NOBODY:
        counts[LED], counts[COMEBACKS] = 1, 1 - has(winners, halfway)


@step
def store(counts: Ints, columns: Ints, game: int) -> None:
    """Move one game's counts to [count, game], and clear them for the next."""
    for count in range(len(counts)):
        columns[count, game], counts[count] = counts[count], 0
