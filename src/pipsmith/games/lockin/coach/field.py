"""Playing to win against a field of rivals, for three to eight players.

The mover's remaining turns are solved exactly against the rivals' likely finishes, and solved
afresh each turn. Solving again for rivals who never or always chase gives the size of the error.
"""

from collections.abc import Callable
from functools import partial

import numpy as np

from pipsmith.games.lockin.coach.rivals import NO_CHASE, at_least, key_count, reach, share_against
from pipsmith.games.lockin.coach.tables import Floats, Ints, Tables, seat_tables
from pipsmith.games.lockin.coach.turn import Ending, solve_turn
from pipsmith.games.lockin.rules.state import LockIn

_NEGLIGIBLE = 1e-300


def field_ending(state: LockIn) -> Ending:
    """[pile, view, seat]: everyone's share of the win when the mover's turn has been scored."""
    house, mover, later = state.house, state.turn, state.rounds - state.round
    tables, everyone = seat_tables(house, mover), range(state.players)
    behind = max(state.scores) - state.scores[mover]
    most_keys = max(key_count(seat_tables(house, seat), later + 1) for seat in everyone)
    keys = np.arange(most_keys + behind * tables.key_per_point)
    seats, places = [seat for seat in everyone if seat != mover], _last_places(state)
    rivals = np.array(
        [_finishes(state, seat, keys, after_you=places[seat] >= places[mover]) for seat in seats]
    )
    worth = share_against(rivals[..., :-1], rivals[..., 1:])
    own = best_response(tables, later, lambda wanted: worth[:, wanted], 0, 0)
    # Among themselves, every rival but the last round's starter has someone to chase.
    among_rivals = [_finishes(state, seat, keys, after_you=places[seat] > 0) for seat in seats]
    claims = _claims(np.array(among_rivals), places[seats])
    gained = -np.diff(reach(tables.house, later, after_you=False)[NO_CHASE])

    def ending(points: int) -> Floats:
        # The rivals divide what the mover leaves, by how often each would be the one to win.
        shift = points * tables.key_per_point
        weights = np.tensordot(gained, claims[..., shift : shift + gained.shape[1]], (1, 2))
        weights = np.maximum(weights.transpose(0, 2, 1), _NEGLIGIBLE)
        share = own(points)[..., 0]
        rest = (1 - share)[..., None] * (weights / weights.sum(axis=2, keepdims=True))
        return np.asarray(np.insert(rest, mover, share, axis=2))

    return ending


def best_response(
    tables: Tables, later: int, worth: Callable[[Ints], Floats], lowest: int, highest: int
) -> Ending:
    """[pile, column, score]: a turn's endings from each score, with the later turns played best.

    `worth` gives [column, ...] for an array of rank keys.
    """

    def ending(values: Floats, points: int) -> Floats:
        start = points - tables.least
        return values[..., start : start + values.shape[-1] - (tables.most - tables.least)]

    scores = np.arange(lowest + (later + 1) * tables.least, highest + (later + 1) * tables.most + 1)
    values = worth(tables.pile_keys[:, None] + scores * tables.key_per_point).swapaxes(0, 1)
    for _ in range(later):
        values = solve_turn(tables, partial(ending, values)).start
    return partial(ending, values)


def last_starter(state: LockIn) -> int | None:
    """The seat that starts the last round, unless that waits on who leads."""
    if state.round == state.rounds:
        return state.starter
    starter, *others = state.house.starters(state.rounds, state.players)
    return None if others else starter


def _last_places(state: LockIn) -> Ints:
    """How many play before each seat in the last round.

    Until its starter is known, all are put last: whoever is the one to beat will start it.
    """
    if (starter := last_starter(state)) is None:
        return np.full(state.players, state.players - 1)
    return (np.arange(state.players) - starter) % state.players


def _finishes(state: LockIn, seat: int, keys: Ints, *, after_you: bool) -> Floats:
    """[view, key]: a rival's chance to reach each key, counted from the mover's score."""
    tables = seat_tables(state.house, seat)
    left = state.rounds - state.round + (state.place(seat) > state.place(state.turn))
    needed = keys - (state.scores[seat] - state.scores[state.turn]) * tables.key_per_point
    views = reach(tables.house, left, after_you=after_you)
    return np.array([at_least(view[tables.piles[state.chips[seat]]], needed) for view in views])


def _claims(rivals: Floats, places: Ints) -> Floats:
    """[rival, view, key]: a rival's chance to be the best of them and to beat the mover's key."""
    best = np.empty_like(rivals[..., 1:])
    for number, rival in enumerate(rivals):
        others = np.delete(rivals, number, axis=0)
        # Those who finish before this rival cannot chase it.
        before = np.delete(places, number) < places[number]
        others[before] = others[before, NO_CHASE, None]
        best[number] = -np.diff(rival) * share_against(others[..., :-1], others[..., 1:])
    return np.asarray(best[..., ::-1].cumsum(axis=-1)[..., ::-1] - best / 2)
