"""The PettingZoo environment."""

from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from pipsmith.core.errors import BadOption
from pipsmith.core.registry import find
from pipsmith.envs.encoding import Observation, Rows
from pipsmith.envs.episodes import MAX_STEPS, Episodes


class TableEnv(Episodes, AECEnv[str, Observation, Any]):
    """A game with an agent in every seat. Further keywords are as for `pipsmith.new`."""

    def __init__(
        self,
        game: str,
        *,
        max_steps: int = MAX_STEPS,
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        super().__init__(game, options, None, max_steps, render_mode)
        encoding = self._encoding
        if encoding.first.players == 1:
            raise BadOption("TableEnv has two players or more. For one, use SoloEnv.")
        name = f"{game}_v{find(game).edition_in(options) - 1}"
        self.metadata = {"name": name, "render_modes": ["ansi"], "is_parallelizable": False}
        self.possible_agents = agents = [f"player_{s}" for s in range(encoding.first.players)]
        self.observation_spaces = {agent: encoding.observation_space() for agent in agents}
        self.action_spaces = {agent: spaces.Discrete(len(self.actions)) for agent in agents}
        self.state_space = encoding.observation_space()["observation"]
        self._random = np.random.default_rng()

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def observe(self, agent: str) -> Observation:
        return self._observe(self.possible_agents.index(agent))

    def state(self) -> Rows:
        """Nothing is hidden, so the first seat sees it all."""
        return self._encoding.row(self.match.state, 0)

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._random = np.random.default_rng(seed)
        self._begin(self._random)
        self.agents = list(self.possible_agents)
        self.agent_selection = self.agents[0]
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.infos = {agent: {"illegal": False} for agent in self.agents}
        self._report()

    def step(self, action: int | None) -> None:
        if any(self._ending()):
            self._was_dead_step(action)
            return
        illegal = not self._take(action)
        self.infos[self.agent_selection] = {"illegal": illegal}
        self._report()

    def _report(self) -> None:
        terminated, truncated = self._ending()
        self.terminations = dict.fromkeys(self.agents, terminated)
        self.truncations = dict.fromkeys(self.agents, truncated)
        # Only the end pays, so no agent's total needs clearing as it moves.
        self.rewards = dict(zip(self.agents, self._pay(), strict=True))
        self._accumulate_rewards()
        if isinstance(seat := self.match.state.actor, int):
            self.agent_selection = self.agents[seat]
