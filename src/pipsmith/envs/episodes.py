"""What both kinds of environment are underneath: matches played from one choice to the next."""

from collections.abc import Mapping
from itertools import accumulate
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pipsmith.core.errors import BadOption, IllegalMove, PipsmithError
from pipsmith.core.evaluation import Unit
from pipsmith.core.game import Setup
from pipsmith.core.match import Match
from pipsmith.core.move import Move
from pipsmith.core.names import read_names
from pipsmith.core.parts import part
from pipsmith.core.record import Record
from pipsmith.core.registry import find
from pipsmith.core.settings import whole
from pipsmith.core.state import State
from pipsmith.core.text import quoted
from pipsmith.envs.encoding import Encoding, Observation

MAX_STEPS = 10_000
"""Far beyond any sensible game. Rekeying, or illegal actions, can put off the end for ever."""


def encoding_of(game: str) -> type[Encoding[Any]]:
    found = find(game)
    encoding: type[Encoding[Any]] | None = getattr(part(found.package, "env"), "ENCODING", None)
    if encoding is None:
        raise BadOption(f"{found.title} has no environment: it needs an env.py with an ENCODING.")
    return encoding


class _NoSuchRenderMode(BadOption, TypeError):
    """Stable-Baselines3 asks for pictures first, and asks again without only after a TypeError."""


class _Episode(Match):
    """A match whose options were read once for all episodes."""

    def __init__(self, setup: Setup, seed: int) -> None:
        self._begin(Record(setup, read_names(None, setup.first_state.players), ()), seed)
        self.deal()

    def play_own(self, move: Move | str) -> State:
        """`play` for one of the game's own moves, which need not go by way of its notation."""
        if not isinstance(move, Move):
            return self.play(move)
        self._take(move, self._state.play(move))
        return self.deal()


class Episodes:
    """The base of both environments. Its public members are theirs."""

    def __init__(
        self,
        game: str,
        options: Mapping[str, object],
        reward: Unit | None,
        max_steps: int,
        render_mode: str | None,
    ) -> None:
        if render_mode not in (None, "ansi"):
            raise _NoSuchRenderMode(
                f"render_mode must be 'ansi' or None, not {quoted(render_mode)}."
            )
        if type(whole(max_steps)) is not int or max_steps < 1:
            raise BadOption(f"max_steps must be a whole number from 1, not {quoted(max_steps)}.")
        encoding, self._setup = encoding_of(game), find(game).set_up(options)
        self._encoding = encoding(self._setup.first_state, reward)
        self._game, self._max_steps = game, max_steps
        self._match: _Episode | None = None
        self._choices: dict[int, Move] = {}
        self.render_mode = render_mode
        self.actions = tuple(map(str, self._encoding.actions))
        """Each action in the game's notation."""
        self.layout = dict(self._encoding.layout)
        """Where each feature lies in an observation."""

    @property
    def match(self) -> _Episode:
        """The episode so far, to be looked at or saved as a record."""
        if self._match is None:
            raise PipsmithError("There is no episode yet. Call reset() first.")
        return self._match

    def action_for(self, move: Move | str) -> int:
        """The action that makes a legal move."""
        state = self.match.state
        return self._encoding.action(state, state.parse(move))

    def action_masks(self) -> NDArray[np.int8]:
        """1 for each action that the seat to move may take."""
        mask = np.zeros(len(self.actions), np.int8)
        mask[list(self._choices)] = 1
        return mask

    def render(self) -> Any:
        """What has happened since the last choice, a sentence a line."""
        if self.render_mode is None:
            return None
        moves = self.match.moves
        state, told = self._last_choice
        states = list(accumulate(moves[told:], State.play, initial=state))[1:]
        return "\n".join(str(event) for each in states for event in each.events)

    def close(self) -> None:
        """Nothing is held open."""

    def _begin(self, random: np.random.Generator) -> None:
        self._match = _Episode(self._setup, int(random.integers(2**63)))
        self._last_choice = self._encoding.first, 0
        self._steps, self._paid = 0, [0.0] * self._encoding.first.players
        self._play_on()

    def _take(self, action: object) -> bool:
        """Play an action if it is legal, and say whether it was."""
        match = self.match
        number = int(action) if isinstance(action, (bool, np.bool_)) else whole(action)
        if type(number) is not int or not 0 <= number < len(self.actions):
            last = len(self.actions) - 1
            raise IllegalMove(f"An action is a number from 0 to {last}, not {quoted(action)}.")
        self._steps += 1
        if self.render_mode:
            self._last_choice = match.state, len(match.moves)
        if number not in self._choices:
            return False
        match.play_own(self._choices[number])
        self._play_on()
        return True

    def _play_on(self) -> None:
        match, encoding = self.match, self._encoding
        state = match.state
        while state.actor is not None and (move := self._unasked(state)):
            state = match.play_own(move)
        self._choices = {encoding.action(state, move): move for move in state.legal_moves()}

    def _unasked(self, state: State) -> Move | None:
        """The move to make here, unless an agent is to choose."""
        return self._encoding.automatic(state)

    def _observe(self, seat: int) -> Observation:
        state, mask = self.match.state, self.action_masks()
        if state.actor != seat:
            mask[:] = 0
        return {"observation": self._encoding.row(state, seat), "action_mask": mask}

    def _pay(self) -> list[float]:
        """Each seat's reward since it was last paid."""
        state, paid = self.match.state, self._paid
        result = state.result()
        if self._encoding.reward == "points":
            scores = result["scores"] if result else [self._encoding.banked(state)] * len(paid)
            self._paid = list(map(float, scores))
        elif result and (winners := result["winners"]):
            self._paid = [(seat in winners) / len(winners) for seat in range(state.players)]
        return [now - before for now, before in zip(self._paid, paid, strict=True)]

    def _ending(self) -> tuple[bool, bool]:
        """Whether the episode is terminated, and whether it is truncated."""
        over = self.match.state.actor is None
        return over, not over and bool(self._steps >= self._max_steps)
