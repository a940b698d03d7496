"""The Gymnasium environment."""

from functools import partial
from random import Random
from typing import Any

import gymnasium
import numpy as np

from pipsmith.core.bots import Bot
from pipsmith.core.errors import BadOption
from pipsmith.core.evaluation import Unit
from pipsmith.core.game import Setup
from pipsmith.core.move import Move
from pipsmith.core.own_bots import OwnBot, checked_move, own_bot
from pipsmith.core.state import State
from pipsmith.envs.encoding import Observation
from pipsmith.envs.episodes import MAX_STEPS, Episodes, encoding_of

Info = dict[str, Any]

_DEALS = 100


class SoloEnv(Episodes, gymnasium.Env[Observation, np.int64]):
    """One agent, alone or against the bot `opponent`. Other keywords are as for `new`."""

    metadata = {"render_modes": ["ansi"], "render_fps": 2}  # noqa: RUF012

    def __init__(
        self,
        game: str,
        *,
        opponent: OwnBot | None = None,
        reward: Unit | None = None,
        max_steps: int = MAX_STEPS,
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        options = {**encoding_of(game).solo_options, **options}
        usual: Any = options.pop("opponent", None)
        opponent = usual if opponent is None else opponent
        super().__init__(game, options, reward, max_steps, render_mode)
        # The ids give `casual` whether or not there is a seat for it.
        if self._encoding.first.players == 1 and opponent not in (None, usual, "casual"):
            raise BadOption("This game has one player, so no seat for an opponent. Add players=2.")
        if opponent is not None:
            self._opponent = _bot(self._setup, opponent)
        elif self._encoding.first.players > 1:
            raise BadOption(
                "SoloEnv has one agent. Give opponent='casual' for the other seats, "
                "or use TableEnv."
            )
        self._seat = 0
        self.observation_space = self._encoding.observation_space()
        self.action_space = gymnasium.spaces.Discrete(len(self.actions))

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        super().reset(seed=seed)
        if self._encoding.first.players == 1:
            self._begin(self.np_random)
        else:
            self._sit_down()
        return self._observe(self._seat), self._info(illegal=False)

    def _sit_down(self) -> None:
        """An episode cannot end at its reset, so a game with no choice in it is skipped."""
        for _ in range(_DEALS):
            self._seat = int(self.np_random.integers(self._encoding.first.players))
            self._bot_random = Random(int(self.np_random.integers(2**63)))
            self._begin(self.np_random)
            if self.match.state.actor is not None:
                return
        raise BadOption(f"In {_DEALS} games with these options, the agent never had a choice.")

    def step(self, action: int | np.int64) -> tuple[Observation, float, bool, bool, Info]:
        info = self._info(illegal=not self._take(action))
        return self._observe(self._seat), self._pay()[self._seat], *self._ending(), info

    def _info(self, *, illegal: bool) -> Info:
        alone = self._encoding.first.players == 1
        return {"illegal": illegal} if alone else {"illegal": illegal, "seat": self._seat}

    def _unasked(self, state: State) -> Move | None:
        if state.actor == self._seat:
            return super()._unasked(state)
        return self._opponent(state, self._bot_random)


def _bot(setup: Setup, opponent: OwnBot) -> Bot:
    if callable(opponent) or ":" in str(opponent):
        name = opponent if isinstance(opponent, str) else getattr(opponent, "__name__", "opponent")
        return partial(_unless_forced, own_bot(opponent), name)
    setup.require_bot(opponent)
    return setup.game.bot(opponent)


def _unless_forced(bot: Bot, name: str, state: State, random: Random) -> Move:
    moves = state.legal_moves()
    return moves[0] if len(moves) == 1 else checked_move(bot, name, state, random)
