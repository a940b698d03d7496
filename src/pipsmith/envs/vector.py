"""Gymnasium's vector environment, on a game's own kernel."""

from functools import partial
from typing import Any

import numpy as np
from gymnasium.utils.seeding import np_random
from gymnasium.vector import AutoresetMode, SyncVectorEnv, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from pipsmith.core.errors import BadOption, IllegalMove, PipsmithError
from pipsmith.core.evaluation import Unit
from pipsmith.core.parts import part
from pipsmith.core.registry import find
from pipsmith.core.settings import whole
from pipsmith.core.text import listed, quoted
from pipsmith.envs.batch import Batch, Flags, Ints, Stepped
from pipsmith.envs.encoding import Observation
from pipsmith.envs.episodes import MAX_STEPS
from pipsmith.envs.solo import Info, SoloEnv

_KEYS = 2**63


def vector_env(
    game: str,
    num_envs: int = 1,
    *,
    autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
    opponent: Any = None,
    reward: Unit | None = None,
    max_steps: int = MAX_STEPS,
    render_mode: str | None = None,
    **options: Any,
) -> VectorEnv[Any, Any, Any]:
    """What `gymnasium.make_vec` calls. Whatever the kernel does not cover is left to the rules."""
    size, mode = whole(num_envs), _mode(autoreset_mode)
    if type(size) is not int or size < 1:
        raise BadOption(f"num_envs must be a whole number from 1, not {quoted(num_envs)}.")
    keywords: dict[str, Any] = {
        "reward": reward,
        "max_steps": max_steps,
        "render_mode": render_mode,
    }
    make_one = partial(SoloEnv, game, opponent=opponent, **keywords, **options)
    one, batch = make_one(), part(find(game).package, "vector").BATCH
    encoding = one._encoding
    envs: Any
    if render_mode is None and batch.takes(encoding, opponent):
        episodes = batch(encoding, opponent, size, int(max_steps))
        envs = KernelEnv(one, episodes, size, mode, seated=encoding.first.players > 1)
    else:
        envs = SyncVectorEnv([make_one] * size, autoreset_mode=mode)
    envs.actions, envs.layout = one.actions, one.layout
    return envs  # type: ignore[no-any-return]


def _mode(mode: AutoresetMode | str) -> AutoresetMode:
    try:
        return AutoresetMode(mode)
    except ValueError:
        modes = listed([repr(each.value) for each in AutoresetMode], "or")
        raise BadOption(f"autoreset_mode must be {modes}, not {quoted(mode)}.") from None


class KernelEnv(VectorEnv[Observation, Any, Any]):
    """Many of one `SoloEnv`, with the results that `SyncVectorEnv` would give of them."""

    def __init__(
        self, one: SoloEnv, batch: Batch, size: int, mode: AutoresetMode, *, seated: bool
    ) -> None:
        self.num_envs, self.metadata = size, {"autoreset_mode": mode, "render_modes": []}
        self.single_observation_space = one.observation_space
        self.single_action_space = one.action_space
        self.observation_space = batch_space(one.observation_space, size)
        self.action_space = batch_space(one.action_space, size)
        self._batch, self._mode, self._seated = batch, mode, seated
        self._choices, self._all = len(one.actions), np.ones(size, np.bool_)
        self._keyed_by: np.random.Generator | None = None
        self._ended: Flags | None = None

    def reset(
        self, *, seed: int | list[int | None] | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        which = self._reset_mask(options)
        self._seed(seed, which)
        return self._begin(which), self._info(which)

    def step(self, actions: ArrayLike) -> tuple[Observation, NDArray[Any], Flags, Flags, Info]:
        if self._ended is None:
            raise PipsmithError("There are no episodes yet. Call reset() first.")
        if self._mode is AutoresetMode.DISABLED and self._ended.any():
            raise PipsmithError(
                f"The episode in environment {self._ended.argmax()} has ended, and autoreset is "
                "disabled. Call reset(options={'reset_mask': terminated | truncated}) first."
            )
        stepped = self._batch.advance(self._ended, self._read(actions))
        self._ended = ended = stepped.terminated | stepped.truncated
        if self._mode is AutoresetMode.SAME_STEP and ended.any():
            final = self._final_info(stepped, ended)
            observation, info = self._begin(ended), self._info(self._all) | final
        else:
            observation, info = _observation(stepped.rows, stepped.masks), self._info(self._all)
        return observation, stepped.rewards, stepped.terminated, stepped.truncated, info

    def render(self) -> None:
        """There is no render mode."""

    def _begin(self, which: Flags) -> Observation:
        stepped = self._batch.advance(which, None)
        self._ended = stepped.terminated | stepped.truncated
        return _observation(stepped.rows, stepped.masks)

    def _reset_mask(self, options: Info | None) -> Flags:
        if options is None or "reset_mask" not in options:
            return self._all
        which = np.array(options["reset_mask"])
        if which.shape != (self.num_envs,) or which.dtype != np.bool_:
            raise BadOption(
                f"reset_mask must be {self.num_envs} bools, not {which.dtype} of shape "
                f"{which.shape}."
            )
        if self._ended is None and not which.all():
            raise PipsmithError("There are no episodes yet. Call reset() first, with no mask.")
        return which

    def _seed(self, seed: Any, which: Flags) -> None:
        """Luck goes on from the last seed, unless there is a new one or a new `np_random`."""
        seed = seed.tolist() if isinstance(seed, np.ndarray) else seed
        one_each = isinstance(seed, list | tuple | range)
        seeds = [_read_seed(each) for each in (seed if one_each else [seed])]
        if not one_each:
            super().reset(seed=seeds[0])
        elif len(seeds) != self.num_envs:
            raise BadOption(f"A list of seeds must have {self.num_envs}, not {len(seeds)}.")
        if self.np_random is not self._keyed_by:
            self._keyed_by = self.np_random
            self._batch.seed(which, self.np_random.integers(_KEYS, size=self.num_envs))
        if one_each:
            keys = [0 if each is None else np_random(each)[0].integers(_KEYS) for each in seeds]
            self._batch.seed(which & [each is not None for each in seeds], np.array(keys))

    def _read(self, actions: ArrayLike) -> Ints:
        wanted = f"step takes {self.num_envs} actions, one for each environment"
        try:
            given = np.asarray(actions)
        except ValueError:
            raise IllegalMove(f"{wanted}, not lists of uneven length.") from None
        if given.shape != (self.num_envs,):
            raise IllegalMove(f"{wanted}, not an array of shape {given.shape}.")
        if given.dtype.kind in "biu":
            numbers = given.astype(np.int64, copy=False)
            # Read without its sign, a negative number is too high, so one pass finds both faults.
            if numbers.view(np.uint64).max() < self._choices:
                return numbers
        for action in given.tolist():
            if action not in range(self._choices):
                last = self._choices - 1
                raise IllegalMove(f"An action is a number from 0 to {last}, not {quoted(action)}.")
        return given.astype(np.int64)

    def _info(self, which: Flags) -> Info:
        info: Info = {"illegal": np.zeros(self.num_envs, np.bool_), "_illegal": which.copy()}
        if self._seated:
            info["seat"], info["_seat"] = self._batch.seats(), which.copy()
        return info

    def _final_info(self, stepped: Stepped, ended: Flags) -> Info:
        last = np.full(self.num_envs, None, object)
        last[ended] = list(map(_observation, stepped.rows[ended], stepped.masks[ended]))
        return {
            "final_obs": last,
            "_final_obs": ended.copy(),
            "final_info": self._info(ended),
            "_final_info": ended.copy(),
        }


def _read_seed(seed: object) -> int | None:
    number = whole(seed)
    if number is None or (type(number) is int and number >= 0):
        return number
    raise BadOption(f"A seed is a whole number from 0, not {quoted(seed)}.")


def _observation(rows: NDArray[np.int32], masks: NDArray[np.int8]) -> Observation:
    return {"observation": rows, "action_mask": masks}
