"""What to do in a position, and what the other moves would cost."""

from dataclasses import dataclass
from math import hypot

from pipsmith.core.errors import BrokenGame, PipsmithError
from pipsmith.core.evaluation import NOISE, Appraisal, Estimate, Unit, ranked
from pipsmith.core.game import Game
from pipsmith.core.move import Move
from pipsmith.core.state import CHANCE, Json, State
from pipsmith.core.text import percent


class NoDecision(PipsmithError):
    """Advice was asked for where no seat is to move."""


@dataclass(frozen=True)
class Advice:
    unit: Unit
    seat: int
    moves: tuple[Appraisal, ...]
    """Best first."""

    @property
    def exact(self) -> bool:
        return not any(each.stderr for each in self.moves)

    def of(self, move: Move) -> Appraisal:
        return next(each for each in self.moves if each.move == move)

    def loss(self, move: Move, noise: float = NOISE) -> float:
        """What a move gives up against the best: nothing, within so many standard errors."""
        best, chosen = self.moves[0], self.of(move)
        gap = best.value - chosen.value
        stderr = chosen.gap_stderr or hypot(best.stderr, chosen.stderr)
        return gap if gap > noise * stderr else 0.0

    def report(self) -> Json:
        moves = [
            {
                "move": str(each.move),
                "value": each.value,
                "stderr": each.stderr,
                "reason": each.reason,
                **each.facts,
            }
            for each in self.moves
        ]
        return {"unit": self.unit, "exact": self.exact, "seat": self.seat, "moves": moves}


def advise(game: Game, state: State) -> Advice:
    actor = state.actor
    if not isinstance(actor, int):
        waiting = "The next move is chance's: add the roll or draw." if actor == CHANCE else ""
        raise NoDecision(f"There is nothing to decide. {waiting or 'The game is over.'}")
    evaluator = game.evaluator()
    appraisals = evaluator.appraise(state)
    if {each.move for each in appraisals} != set(state.legal_moves()):
        raise BrokenGame(f"{game.title}'s appraise must give each legal Move, and no other.")
    return Advice(evaluator.unit(state), actor, tuple(ranked(appraisals)))


def shown(estimate: Estimate | Appraisal, unit: Unit) -> str:
    """
    >>> shown(Estimate(0.4568), "win"), shown(Estimate(40.77, 0.3), "points")
    ('45.7%', '40.8 ±0.3')
    """
    value = percent(estimate.value, 1) if unit == "win" else f"{estimate.value:.1f}"
    return f"{value} ±{max(0.1, amount(estimate.stderr, unit)):.1f}" if estimate.stderr else value


def amount(difference: float, unit: Unit) -> float:
    """A gain or loss in the points that people speak of: of win chance, or of score."""
    return difference * 100 if unit == "win" else difference
