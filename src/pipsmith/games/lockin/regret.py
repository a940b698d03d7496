"""Lock In's known optimum, and exactly how far any policy falls short of it."""

from itertools import product
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from pipsmith.core.errors import BadOption
from pipsmith.core.registry import new
from pipsmith.core.settings import whole
from pipsmith.core.text import quoted
from pipsmith.envs.encoding import Rows
from pipsmith.envs.policies import Policy, chances
from pipsmith.games.lockin.coach import duel, solo
from pipsmith.games.lockin.coach.coverage import SOLVERS
from pipsmith.games.lockin.coach.tables import Floats, Ints, seat_tables
from pipsmith.games.lockin.env import LockInEncoding
from pipsmith.games.lockin.rules.state import LockIn


def optimum(seat: int, options: dict[str, Any]) -> float:
    first = _first_state(seat, options)
    if first.players == 1:
        return solo.solo_value(first.house, first.rounds)
    share = duel.duel_value(first.house, first.rounds)
    return 1 - share if seat else share


def regret(policy: Policy, seat: int, options: dict[str, Any]) -> float:
    first = _first_state(seat, options)
    house, rounds, tables = first.house, first.rounds, seat_tables(first.house, int(seat))
    layout = LockInEncoding(first).layout
    in_play, reserve, _ = np.array(list(tables.piles)).T

    def turn(played: int, **seen: ArrayLike) -> Floats:
        """[missed, spent, aside, pile, ...], the further axes being those of what else is seen."""
        axes = np.broadcast_shapes(*map(np.shape, seen.values()))
        pile = (slice(None), *[None] * len(axes))
        seen |= {"round": played + 1, "chips": in_play[pile], "reserve": reserve[pile]}
        rows = np.empty((len(in_play), *axes, len(layout)), np.int32)
        press = np.zeros((2, 2, house.dice, *rows.shape[:-1]))
        for missed, spent, aside in product((0, 1), (0, 1), range(1, house.dice)):
            features = seen | {"missed": missed, "spent": spent, "aside": aside}
            # With one rival at most, every feature is one column.
            for column, name in enumerate(layout):
                rows[..., column] = features[name]
            # A miss with no chip is no choice.
            asked = in_play >= missed
            press[missed, spent, aside, asked] = _chances_of_going_on(policy, rows[asked])
        return press

    if first.players == 1:
        scores, head_start = np.arange((rounds - 1) * tables.most + 1), first.scores[0]
        tables.check_size([len(scores)] * rounds)
        # No round is shown a score that is too high for it.
        turns = [
            turn(n, score=head_start + np.minimum(scores, n * tables.most)) for n in range(rounds)
        ]
        return max(0.0, solo.regret(house, np.stack(turns)))

    rival_piles = np.array(list(seat_tables(house, 1 - int(seat)).piles))
    rival = {"rival_chips": rival_piles[:, :1], "rival_reserve": rival_piles[:, 1:2]}

    def strategy(number: int, leads: Ints) -> Floats:
        return turn(number // 2, seat=seat, turn=0, place=number % 2, lead=leads, **rival)

    return duel.strategy_loss(house, rounds, int(seat), strategy)


def _first_state(seat: int, options: dict[str, Any]) -> LockIn:
    first = new("lockin", **{**LockInEncoding.solo_options, **options})
    assert isinstance(first, LockIn)
    SOLVERS.require("Lock In's solver", first.options, first.house)
    if first.players > 2:
        raise BadOption(f"Lock In is solved for 1 or 2 players, not {first.players}.")
    if whole(seat) not in range(first.players):
        raise BadOption(f"seat must be from 0 to {first.players - 1}, not {quoted(seat)}.")
    return first


def _chances_of_going_on(policy: Policy, rows: Rows) -> Floats:
    batch = rows.reshape(-1, rows.shape[-1])
    if not len(batch):
        return np.zeros(rows.shape[:-1])
    both_legal = np.ones((len(batch), 2), np.int8)
    return chances(policy, batch, both_legal)[:, 1].reshape(rows.shape[:-1])
