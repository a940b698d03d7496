"""What one review says of one seat's own play: all that progress and drills need of it."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from pipsmith.coach.review import Review, Reviewed, choices
from pipsmith.core.evaluation import TIE, Unit
from pipsmith.core.house_rules import house_rules
from pipsmith.core.record import Record
from pipsmith.learning.counting import Counted, Stint
from pipsmith.learning.drills import SMALLEST_OWN, clear_loss
from pipsmith.learning.positions import state_of

_DRILLS_OF_A_KIND = 2
"""From one game, so that a bad evening does not fill a month of drills."""


class Ending(NamedTuple):
    """How a game came out for a seat, in the review's unit."""

    value: float
    luck: float
    """What all chance did for it, its rivals' rolls included."""
    won: bool
    score: int


class Mistake(NamedTuple):
    """One that is clear enough to make a drill of."""

    after_moves: int
    kind: str
    size: float
    """Its loss, where an inaccuracy is 1."""


class Assessment(NamedTuple):
    seat: int
    unit: Unit
    edition: int
    players: int
    exact: bool
    decisions: int
    error: float
    luck: float
    bots: dict[str, float]
    """What each would have lost at the same decisions."""
    kinds: dict[str, tuple[int, float]]
    """How often each kind of mistake was made, and its cost."""
    mistakes: Sequence[Mistake]
    ending: Ending | None
    """None unless it was finished, and mostly by the player's own choices, on a new deal."""
    until: int | None = None
    """How many moves had been made when the player lost the seat, if they did."""
    house_rules: bool = False

    @classmethod
    def read(cls, data: dict[str, Any]) -> "Assessment":
        ending = Ending(*data["ending"]) if data["ending"] else None
        return cls(**data)._replace(mistakes=[*map(Mistake._make, data["mistakes"])], ending=ending)


def assessed(record: Record, review: Review, counted: Counted) -> list[Assessment]:
    """Leaves out a seat that had decisions to make, none of which count."""
    result, assessments = state_of(record).result(), []
    made = choices(each for each in review.moves if not each.by_chance)
    for stint in counted.stints:
        seat = stint.seat
        own = [each for each in made if each[0].seat == seat and stint.has(each[0].number)]
        kept = [it for each in own if all(it.number in counted.moves for it in each) for it in each]
        decisions = sum(map(_is_real_decision, kept))
        met = sum(_is_real_decision(it) for each in own for it in each)
        if met and not decisions:
            continue
        bots: Counter[str] = Counter()
        for each in kept:
            bots.update(dict(each.bots))
        ending = None
        if result and stint == Stint(seat) and 2 * decisions >= met and not counted.known_deal:
            won, score = seat in result["winners"], result["scores"][seat]
            ending = Ending(review.end[seat].value, _fortune(review, seat), won, score)
        assessments.append(
            Assessment(
                seat=seat,
                unit=review.unit,
                edition=record.setup.edition,
                players=len(record.names),
                exact=review.exact,
                decisions=decisions,
                error=sum(each.error for each in kept),
                luck=sum(m.luck for m in review.moves if m.seat == seat and stint.has(m.number)),
                bots=dict(bots),
                kinds=_kinds(kept),
                mistakes=_mistakes(kept, review),
                ending=ending,
                until=stint.until,
                house_rules=bool(house_rules(record.setup)),
            )
        )
    return assessments


def _is_real_decision(each: Reviewed) -> bool:
    """Where every move is as good as any other, nothing could have been lost."""
    moves = each.advice.moves if each.advice else ()
    return bool(moves) and moves[0].value - moves[-1].value > TIE


def _fortune(review: Review, seat: int) -> float:
    changes = (after - before for before, after in pairwise(review.graph(seat)))
    luck = sum(gain for gain, each in zip(changes, review.moves, strict=True) if each.by_chance)
    after_set_up = bool(review.moves) and review.moves[0].number > 1
    if review.unit == "win" and after_set_up:
        return luck + review.start[seat].value - 1 / len(review.names)
    return luck


def _kinds(moves: Sequence[Reviewed]) -> dict[str, tuple[int, float]]:
    kinds: dict[str, tuple[int, float]] = {}
    for each in (each for each in moves if each.error):
        count, cost = kinds.get(each.kind, (0, 0.0))
        kinds[each.kind] = count + 1, cost + each.error
    return kinds


def _mistakes(moves: Sequence[Reviewed], review: Review) -> list[Mistake]:
    found = (
        Mistake(each.number - 1, each.kind, clear_loss(each.advice, each.move) / review.steps[0])
        for each in moves
        if each.error and each.advice
    )
    taken: Counter[str] = Counter()
    worst = []
    for each in sorted(found, key=lambda each: -each.size):
        taken[each.kind] += 1
        if each.size >= SMALLEST_OWN and taken[each.kind] <= _DRILLS_OF_A_KIND:
            worst.append(each)
    return worst
