"""A policy on rows: how it is asked, and the bot that it makes."""

import inspect
from collections.abc import Callable
from random import Random
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pipsmith.core.errors import BadOption, BrokenGame, PipsmithError
from pipsmith.core.evaluation import Unit
from pipsmith.core.move import Move
from pipsmith.core.registry import find, new
from pipsmith.core.state import State
from pipsmith.core.text import quoted
from pipsmith.envs.encoding import Rows
from pipsmith.envs.episodes import encoding_of

Policy = Callable[..., ArrayLike]
"""From rows, and their masks if it needs a second argument: for each row, its action, its chance
of action 1, or a weight for each action."""

Masks = NDArray[np.int8]
Floats = NDArray[np.float64]

_FOR_VALUES = "For values or logits, give the action with the highest."


def chances(policy: Policy, rows: Rows, masks: Masks) -> Floats:
    """[row, action]: how likely the policy is to take each. An illegal action's weight is dropped.

    >>> chances(lambda rows: [[1, 5, 3]], np.zeros((1, 4), np.int32), np.array([[1, 0, 1]]))
    array([[0.25, 0.  , 0.75]])
    """
    if isinstance(policy, _PolicyBot):
        raise BadOption("That is a bot, which takes states. Give the policy that it was made from.")
    answer = policy(rows, masks.copy()) if _needs_masks(policy) else policy(rows)
    weights = _weights(answer, *masks.shape)
    if not weights.any(axis=1).all():
        raise PipsmithError(f"The policy gave every action a weight of 0. {_FOR_VALUES}")
    weights = weights * masks
    totals = weights.sum(axis=1, keepdims=True)
    if not totals.all():
        raise PipsmithError(
            "The policy chose no legal action. Give it a second parameter, as in "
            "policy(rows, masks), to be told which are legal."
        )
    return np.asarray(weights / totals)


def _needs_masks(policy: Policy) -> bool:
    try:
        inspect.signature(policy).bind("rows")
    except TypeError:
        return True
    except ValueError:  # Some built-in functions have no signature.
        pass
    return False


def _weights(answer: Any, rows: int, actions: int) -> Floats:
    try:
        numbers = np.asarray(answer, np.float64)
    except (TypeError, ValueError):
        kind = type(answer).__name__
        raise PipsmithError(f"A policy gives an array of numbers, not this {kind}.") from None
    if numbers.shape == (rows, actions):
        if not (np.isfinite(numbers) & (numbers >= 0)).all():
            raise PipsmithError(f"A policy's weights must be finite and 0 or more. {_FOR_VALUES}")
        return numbers
    if numbers.shape not in ((), (rows,), (rows, 1)):
        raise PipsmithError(
            f"A policy gives one number for each of the {rows} observations that it is shown, "
            f"or {actions} weights for each, not an array of shape {numbers.shape}."
        )
    column = np.broadcast_to(numbers.reshape(-1, 1), (rows, 1))
    if actions == 2:
        if not ((column >= 0) & (column <= 1)).all():
            raise PipsmithError("A policy's chances of action 1 must be from 0 to 1.")
        return np.hstack([1 - column, column])
    chosen = column == np.arange(actions)
    if not chosen.any(axis=1).all():
        raise PipsmithError(f"A policy's actions must be whole numbers from 0 to {actions - 1}.")
    return np.asarray(chosen, np.float64)


class _PolicyBot:
    """A class, so that it pickles if its policy does."""

    def __init__(
        self, policy: Policy, game: str, reward: Unit | None, options: dict[str, Any]
    ) -> None:
        encoding = encoding_of(game)
        options = {**encoding.solo_options, **options}
        options.pop("opponent", None)
        self._policy, self._encoding = policy, encoding(new(game, **options), reward)
        self.game = find(game).id
        self.__name__ = getattr(policy, "__name__", type(policy).__name__)

    def __call__(self, state: State, random: Random) -> Move:
        encoding = self._encoding
        if type(state) is not type(encoding.first):
            raise BadOption(f"This policy plays only {find(self.game).title}.")
        if move := encoding.automatic(state):
            return move
        assert isinstance(state.actor, int)
        try:
            row = encoding.row(state, state.actor)
            moves = {encoding.action(state, move): move for move in state.legal_moves()}
        except BrokenGame as error:
            raise BadOption(
                "This game has other rows or actions than those that the policy knows. "
                "Play with the players, options and edition that policy_bot was given."
            ) from error
        masks = np.zeros((1, len(encoding.actions)), np.int8)
        masks[0, list(moves)] = 1
        weights = chances(self._policy, row[None], masks)[0, list(moves)]
        return random.choices(list(moves.values()), weights.tolist())[0]


def policy_bot(
    policy: Policy, game: str, /, *, reward: Unit | None = None, **options: Any
) -> Callable[[State, Random], Move]:
    """The bot that plays as a policy does. Keywords are those of the environment that it knows.

    >>> always_stop = policy_bot(lambda rows: 0, "lockin")
    >>> state = new("lockin").play("roll").play("dice 4 4 1 6 2 4 3 5 1").play("lock 4")
    >>> always_stop(state, Random())
    Move('stop')
    """
    if not callable(policy):
        raise BadOption(
            f'A policy is a function of rows, as in policy_bot(policy, "lockin"), '
            f"not {quoted(policy)}."
        )
    return _PolicyBot(policy, game, reward, options)
