"""What hints, reviews and `best` ask about a position, and who answers."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, cast

from pipsmith.core import rollouts
from pipsmith.core.bots import Bot
from pipsmith.core.evaluation import Appraisal, Estimate, Steps, Unit
from pipsmith.core.rollouts import Turns
from pipsmith.core.state import State


@dataclass(frozen=True)
class Evaluator:
    """A game's own evaluator, with rollouts for whatever that leaves out or does not cover.

    Every answer follows from what is asked alone, so asking twice gives the same.
    """

    own: object
    """The game's module, or None."""
    bot: Bot
    """Plays the rollouts."""

    def unit(self, state: State) -> Unit:
        return cast(Unit, (self._own("unit", state) or rollouts.unit)(state))

    def appraise(self, state: State) -> Sequence[Appraisal]:
        """Every legal move of the acting seat. Of equal moves, the more natural comes first."""
        if own := self._own("appraise", state):
            return list(own(state))
        return rollouts.appraise(self.bot, state)

    def seat_values(self, state: State, turns: Turns | None = None) -> Sequence[Estimate] | None:
        """Each seat's value with good play from here; before chance, the mean over its outcomes.

        None for a position that is not valued, as during set-up.
        """
        # Release 0.1 called it `standing`.
        if own := self._own("seat_values", state) or self._own("standing", state):
            return cast(Sequence[Estimate] | None, own(state))
        return rollouts.seat_values(self.bot, state, turns or Turns.before(state))

    def roller(self, state: State, turns: Turns) -> int:
        """The seat whose luck this request for chance is."""
        own = self._own("roller", state)
        return int(own(state)) if own else turns.mover

    def goes_on(self, state: State) -> bool:
        """Whether the move to be made is part of one choice with the move before it."""
        own = self._own("goes_on", state)
        return bool(own and own(state))

    def point_steps(self, start: State) -> Steps:
        """The losses that are an inaccuracy, a mistake and a blunder, where the unit is points."""
        return self._own("POINT_STEPS", start) or rollouts.point_steps(self.bot, start)

    def uses_rollouts(self, start: State) -> bool:
        return self._own("appraise", start) is None

    def _own(self, name: str, state: State) -> Any:
        covers = getattr(self.own, "covers", None)
        return getattr(self.own, name, None) if covers is None or covers(state) else None
