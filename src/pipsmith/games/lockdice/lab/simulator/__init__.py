"""Whole games of Lock Dice at speed, for the lab: set-up, every variant, and every die rolled.

`kernel` serves the coach, and settles an attack in one draw. This one counts what a table would.
A bot's choice is a place in the rules' own list of legal moves.

Numba's cache watches only this file. After editing one beside it, delete `__pycache__` here.
"""

from collections.abc import Sequence

import numpy as np

from pipsmith.games.lockdice.coach.awards import awards
from pipsmith.games.lockdice.coach.coverage import SIMULATOR, covered
from pipsmith.games.lockdice.lab.simulator import lanes
from pipsmith.games.lockdice.lab.simulator.locks import first_of_share, set_up
from pipsmith.games.lockdice.lab.simulator.table import (
    ATTACKS,
    BUILDS,
    HANDFUL,
    IDLE,
    LEADER,
    LOST,
    LOST_TURNS,
    LUCK,
    ORDER,
    OWN,
    PASSED,
    SKILL,
    STARTER,
    TOOL,
    WAITS,
    WINNING_SKILL,
    WINNING_TOOL,
    Rules,
    Table,
)
from pipsmith.games.lockdice.lab.simulator.turns import phase, take_turn
from pipsmith.games.lockdice.lab.statistics import PHASES
from pipsmith.games.lockdice.rules.house import SIDES
from pipsmith.games.lockdice.rules.state import LockDice
from pipsmith.kernels import (
    DECISIONS,
    NOBODY,
    SHARED,
    STEPS,
    TURNS,
    Ints,
    Tape,
    count_finish,
    count_turn,
    file_away,
    game_key,
    step,
)
from pipsmith.kernels.compiler import compiled

BOTS = ("random", "casual")


def takes(start: LockDice, names: Sequence[str]) -> bool:
    return set(names) <= set(BOTS) and covered(start, SIMULATOR)


def play(
    start: LockDice, names: Sequence[str], seed: int, games: range, cap: int, tape: Tape = None
) -> dict[str, Ints]:
    options, house, seats = start.options, start.house, range(start.players)
    rules = Rules(
        players=start.players,
        casual=sum(1 << seat for seat in seats if names[seat] == "casual"),
        share=options.share,
        replacements=options.replacements,
        rekey=options.rekey,
        difficulty=options.difficulty,
        margin=house.overlift_margin if options.overlift else SIDES,
        tool=start.seats[0].tool,
        skill=start.seats[0].skill,
        top=house.levels.top,
        level_xp=house.xp.level,
        lost_turns=house.lost_turns,
        personal_cap=house.difficulty.personal,
        challenge_cap=house.difficulty.challenge,
        awards=awards(options, house),
    )
    columns = [*SHARED, *OWN, *PHASES, *(f"order.{seat + 1}" for seat in seats)]
    columns += [f"won.{seat}" for seat in seats]
    counts = np.empty((len(columns), len(games)), np.int64)
    _play_games(rules, seed, games.start, games.step, cap, counts, tape)
    named = dict(zip(columns, counts, strict=True))
    return named | {f"score.{seat}": named[f"won.{seat}"] for seat in seats}


@step
def _play(rules: Rules, table: Table, cap: int) -> None:
    seats, counts = table.seats, table.counts
    set_up(rules, table)
    seat = table.numbers[STARTER]
    while counts[TURNS] < cap or seats[seat, LOST]:
        # The mask only shows Numba that no index is negative, which spares a test at each use.
        seat, won = seat & 7, False
        if seats[seat, LOST]:
            seats[seat, LOST] -= 1
            counts[LOST_TURNS] += 1
            counts[phase(table)] += 1
        else:
            won = take_turn(rules, table, seat)
        count_turn(counts, table.leaders, table.numbers[LEADER])
        if won:
            count_finish(counts, table.leaders, 1 << seat)
            counts[ORDER + first_of_share(rules, table, seat) // rules.share] = 1
            counts[ORDER + rules.players + seat] = 1
            counts[WINNING_TOOL], counts[WINNING_SKILL] = seats[seat, TOOL], seats[seat, SKILL]
            break
        seat = seat + 1 if seat + 1 < rules.players else 0
    counts[STEPS] += counts[DECISIONS]
    counts[IDLE] = counts[WAITS] + counts[LOST_TURNS]
    counts[ATTACKS] = counts[TURNS] - counts[IDLE] - counts[BUILDS]


@compiled
def _play_games(
    rules: Rules, seed: int, first: int, stride: int, cap: int, columns: Ints, tape: Tape
) -> None:
    seats = np.zeros((rules.players + 1, PASSED + 1), np.int64)
    numbers = np.zeros(LEADER + 1, np.int64)
    # The turns that are lost straight after the cap's are still counted.
    leaders = np.full(cap + 1 + rules.players * rules.lost_turns, NOBODY, np.int64)
    counts = np.zeros(len(columns), np.int64)
    for game in range(columns.shape[1]):
        numbers[LUCK], numbers[HANDFUL] = lanes.shaken(game_key(seed, first + game * stride))
        _play(rules, Table(seats, numbers, counts, leaders, tape), cap)
        file_away(counts, columns, game)
