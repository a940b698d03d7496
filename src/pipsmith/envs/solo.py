"""The Gymnasium environment."""

from typing import Any

import gymnasium
import numpy as np

from pipsmith.core.errors import BadOption
from pipsmith.core.evaluation import Unit
from pipsmith.envs.encoding import Observation
from pipsmith.envs.episodes import MAX_STEPS, Episodes, encoding_of

Info = dict[str, Any]


class SoloEnv(Episodes, gymnasium.Env[Observation, np.int64]):
    """Lockwork, the crib, or Lock In alone. Further keywords are the game's options."""

    metadata = {"render_modes": ["ansi"], "render_fps": 2}  # noqa: RUF012

    def __init__(
        self,
        game: str,
        *,
        reward: Unit | None = None,
        max_steps: int = MAX_STEPS,
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        options = {**encoding_of(game).solo_options, **options}
        super().__init__(game, options, reward, max_steps, render_mode)
        if self._encoding.first.players > 1:
            raise BadOption("SoloEnv has one player. For more, use TableEnv.")
        self.observation_space = self._encoding.observation_space()
        self.action_space = gymnasium.spaces.Discrete(len(self.actions))

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        super().reset(seed=seed)
        self._begin(self.np_random)
        return self._observe(0), {"illegal": False}

    def step(self, action: int | np.int64) -> tuple[Observation, float, bool, bool, Info]:
        legal = self._take(action)
        return self._observe(0), self._pay()[0], *self._ending(), {"illegal": not legal}
