"""Whole games of Lock Dice at speed, for the lab: set-up, every variant, and every die rolled.

`kernel` serves the coach, and settles an attack in one draw. This one counts what a table would.
A bot's choice is a place in the rules' own list of legal moves.
"""

from collections.abc import Sequence

import numpy as np

from pipsmith.core.coverage import covered
from pipsmith.games.lockdice.coach.awards import awards
from pipsmith.games.lockdice.coach.coverage import SIMULATOR
from pipsmith.games.lockdice.lab.simulator import lanes, seat_sets, tally
from pipsmith.games.lockdice.lab.simulator.locks import first_of_share, set_up
from pipsmith.games.lockdice.lab.simulator.table import Game, Lock, Player, Rules, Table, records
from pipsmith.games.lockdice.lab.simulator.turns import phase, take_turn
from pipsmith.games.lockdice.lab.statistics import PHASES, heights_matter
from pipsmith.games.lockdice.rules.state import LockDice
from pipsmith.kernels import Ints, Tape, counting, game_key, next_seat, only, step
from pipsmith.kernels.compiler import compiled
from pipsmith.kernels.counting import DECISIONS, NOBODY, SHARED, STEPS, TURNS

BOTS = ("random", "casual")


def takes(start: LockDice, names: Sequence[str]) -> bool:
    return set(names) <= set(BOTS) and covered(start, SIMULATOR)


def play(
    start: LockDice, names: Sequence[str], seed: int, games: range, cap: int, tape: Tape = None
) -> dict[str, Ints]:
    options, house, seats = start.options, start.house, range(start.players)
    rules = Rules(
        players=start.players,
        casual=sum(2**seat for seat in seats if names[seat] == "casual"),
        sides=house.sides,
        share=options.share,
        personal_pins=house.personal_pins(options),
        replacements=options.replacements,
        rekey=options.rekey,
        difficulty=options.difficulty,
        heights_matter=heights_matter(options),
        margin=house.overlift_margin if options.overlift else house.sides,
        tool=start.seats[0].tool,
        skill=start.seats[0].skill,
        top=house.levels.top,
        level_xp=house.xp.level,
        lost_turns=house.lost_turns,
        personal_cap=house.difficulty.personal,
        challenge_cap=house.difficulty.challenge,
        awards=awards(options, house),
    )
    columns = [*SHARED, *tally.OWN, *PHASES, *(f"order.{seat + 1}" for seat in seats)]
    columns += [f"won.{seat}" for seat in seats]
    counts = np.empty((len(columns), len(games)), np.int64)
    # The turns that are lost straight after the cap's are still counted.
    leaders = np.full(cap + 1 + start.players * house.lost_turns, NOBODY, np.int64)
    pieces = records(Player, start.players), records(Lock, start.players + 1), records(Game, 1)[0]
    table = Table(*pieces, np.zeros(len(columns), np.int64), leaders, tape)
    _play_games(rules, table, seed, games.start, games.step, cap, counts)
    named = dict(zip(columns, counts, strict=True))
    return named | {f"score.{seat}": named[f"won.{seat}"] for seat in seats}


@step
def _play(rules: Rules, table: Table, cap: int) -> None:
    counts = table.counts
    set_up(rules, table)
    seat = table.game.starter
    while counts[TURNS] < cap or table.players[seat].lost_turns:
        seat, won = seat_sets.as_index(seat), False
        player = table.players[seat]
        if player.lost_turns:
            player.lost_turns -= 1
            counts[tally.LOST_TURNS] += 1
            counts[phase(table)] += 1
        else:
            won = take_turn(rules, table, seat)
        counting.end_turn(counts, table.leaders, table.game.leader)
        if won:
            counting.end_game(counts, table.leaders, only(seat))
            counts[tally.ORDER + first_of_share(rules, table, seat) // rules.share] = 1
            counts[tally.ORDER + rules.players + seat] = 1
            counts[tally.WINNING_TOOL], counts[tally.WINNING_SKILL] = player.tool, player.skill
            break
        seat = next_seat(seat, rules.players)
    counts[STEPS] += counts[DECISIONS]
    counts[tally.IDLE] = counts[tally.WAITS] + counts[tally.LOST_TURNS]
    counts[tally.ATTACKS] = counts[TURNS] - counts[tally.IDLE] - counts[tally.BUILDS]


@compiled
def _play_games(
    rules: Rules, table: Table, seed: int, first: int, stride: int, cap: int, columns: Ints
) -> None:
    for game in range(columns.shape[1]):
        luck = game_key(seed, first + game * stride)
        table.game.luck, table.game.handful = lanes.shaken(luck, rules.sides)
        _play(rules, table, cap)
        counting.store(table.counts, columns, game)
