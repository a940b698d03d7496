"""One step in each of many games, and the rows that `LockInEncoding` would give of them."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from pipsmith.games.lockin.coach.tables import Flags
from pipsmith.games.lockin.lab.arrays import Bots, Rules
from pipsmith.games.lockin.lab.field_kernel import place
from pipsmith.games.lockin.lab.turns import (
    Turn,
    bot_turn,
    must_stop,
    next_turn,
    opened,
    rolled,
    score_turn,
    seat_players,
    total,
    winners,
)
from pipsmith.kernels import Floats, Ints, Tape, below, game_key, has, next_luck, next_seat, step

EPISODE = np.dtype(
    [
        (name, np.int64)
        for name in ("key", "number", "seat", "steps", "paid", "starter", "played", *Turn._fields)
    ],
    align=True,
)
"""An environment's episode, but for its scores and piles. Its luck is from `key` and `number`.

`seat` and the turn are the agent's, `paid` is the points given as rewards, and `played` is rounds.
"""


@step
def _turn(episode: Any) -> Turn:
    return Turn(
        episode["pile"], episode["aside"], episode["missed"], episode["spent"], episode["luck"]
    )


@step
def _keep(episode: Any, turn: Turn) -> None:
    episode["pile"], episode["aside"], episode["missed"], episode["spent"], episode["luck"] = turn


@step
def _begin(rules: Rules, episode: Any, scores: Ints, piles: Ints) -> int:
    """Gives the first mover."""
    episode["number"] += 1
    episode["luck"] = next_luck(game_key(episode["key"], episode["number"]))
    episode["seat"] = below(episode["luck"], len(scores))
    episode["steps"] = episode["paid"] = episode["played"] = 0
    episode["starter"] = rules.starters[0]
    seat_players(rules, scores, piles)
    return int(rules.starters[0])


@step
def _end_turn(rules: Rules, episode: Any, scores: Ints, piles: Ints, seat: int, turn: Turn) -> int:
    """Gives the next mover."""
    score_turn(rules, scores, piles, seat, turn)
    mover, starter, played = next_turn(
        rules, scores, piles, seat, episode["starter"], episode["played"]
    )
    episode["starter"], episode["played"], episode["luck"] = starter, played, turn.luck
    return mover


@step
def _play_on(
    rules: Rules, bots: Bots | None, episode: Any, scores: Ints, piles: Ints, mover: int, tape: Tape
) -> None:
    """To the agent's next turn, or the end. A turn opens on a choice, so every game has one."""
    if bots is not None:
        while mover != episode["seat"] and episode["played"] < rules.rounds:
            starter, played, luck = episode["starter"], episode["played"], episode["luck"]
            turn, _ = bot_turn(rules, bots, scores, piles, mover, starter, played, luck, tape)
            mover = _end_turn(rules, episode, scores, piles, mover, turn)
    _keep(episode, opened(piles[episode["seat"]], episode["luck"]))


@step
def _pay(rules: Rules, episode: Any, scores: Ints, piles: Ints) -> float:
    """Points alone, and at a table a share of the win."""
    over = episode["played"] == rules.rounds
    if len(scores) == 1:
        before = episode["paid"]
        episode["paid"] = total(rules, scores, piles, 0) if over else scores[0]
        return float(episode["paid"] - before)
    if not over:
        return 0.0
    won, sharing = winners(rules, scores, piles), 0
    for seat in range(len(scores)):
        sharing += has(won, seat)
    return has(won, episode["seat"]) / sharing


@step
def _observe(rules: Rules, episode: Any, scores: Ints, piles: Ints, row: NDArray[np.int32]) -> None:
    seat, players, over = episode["seat"], len(scores), episode["played"] == rules.rounds
    row[0] = min(episode["played"] + 1, rules.rounds)
    row[1], row[2], row[3] = episode["missed"], episode["spent"], 0 if over else episode["aside"]
    row[4], row[5] = rules.in_play[seat, episode["pile"]], rules.reserve[seat, episode["pile"]]
    if players == 1:
        row[6] = scores[0]
        return
    rivals, before_you = players - 1, place(seat, episode["starter"], players)
    # A finished game stays on the turn of whoever played last.
    row[6], row[7] = seat, rivals - before_you if over else 0
    rival = seat
    for column in range(8, 8 + rivals):
        rival = next_seat(rival, players)
        row[column] = scores[seat] - scores[rival]
        row[column + rivals] = rules.in_play[rival, piles[rival]]
        row[column + 2 * rivals] = rules.reserve[rival, piles[rival]]
    if len(row) > 8 + 3 * rivals:
        row[-1] = before_you


@step
def advance(
    rules: Rules,
    bots: Bots | None,
    max_steps: int,
    episodes: NDArray[np.void],
    all_scores: Ints,
    all_piles: Ints,
    beginning: Flags,
    presses: Flags,
    stepped: tuple[NDArray[np.int32], NDArray[np.int8], Floats, Flags, Flags],
    tape: Tape,
) -> None:
    """Start the episodes that are `beginning`. In the rest, play `presses`, if there are any.

    With None for `bots`, their turns are compiled away.
    """
    rows, masks, rewards, terminated, truncated = stepped
    for env in range(len(episodes)):
        episode, scores, piles = episodes[env], all_scores[env], all_piles[env]
        seat = mover = episode["seat"]
        stepping, turn_is_over = len(presses) > 0 and not beginning[env], False
        if stepping:
            episode["steps"] += 1
            turn, turn_is_over = _turn(episode), True
            if presses[env]:
                turn, _ = rolled(rules, seat, turn, tape)
                turn_is_over = must_stop(rules, seat, turn)
                _keep(episode, turn)
            if turn_is_over:
                mover = _end_turn(rules, episode, scores, piles, seat, turn)
        elif beginning[env]:
            mover = _begin(rules, episode, scores, piles)
        if turn_is_over or beginning[env]:
            _play_on(rules, bots, episode, scores, piles, mover, tape)
        over = episode["played"] == rules.rounds
        rewards[env] = _pay(rules, episode, scores, piles) if stepping else 0.0
        terminated[env], truncated[env] = over, not over and episode["steps"] >= max_steps
        masks[env, 0] = masks[env, 1] = not over
        _observe(rules, episode, scores, piles, rows[env])
