"""A review in words, for the terminal and the browser alike."""

from pipsmith.coach.advice import amount
from pipsmith.coach.review import Review, Reviewed, Swing
from pipsmith.core.names import Cast

_EVENTS_TOLD = 3


def measure(review: Review) -> str:
    return "points of win chance" if review.unit == "win" else "points"


def signed(difference: float, review: Review) -> str:
    return f"{round(amount(difference, review.unit), 1) + 0.0:+.1f}"


def verdict(review: Review, seat: int) -> str:
    """Unlucky, or just bad?"""
    cast, luck, error = Cast(review.names), review.luck(seat), review.error(seat)
    dice = f"{'gave' if luck >= 0 else 'cost'} {abs(amount(luck, review.unit)):.1f}"
    choices = f"cost {amount(error, review.unit):.1f}" if error else "cost nothing"
    return (
        f"{cast.whose(seat, opening=True)} luck {dice}, and {cast.whose(seat)} choices {choices}."
    )


def decision(each: Reviewed, review: Review) -> str:
    assert each.advice
    best = each.advice.moves[0]
    chose = f"{Cast(review.names).does(each.seat, 'play')} '{each.move}'"
    grade = f"{each.grade.capitalize()}: " if each.grade else ""
    return f"{grade}{chose}, but '{best.move}' was better. {best.reason}"


def swing(each: Swing, review: Review) -> str:
    if each.decision:
        return decision(each.decision, review)
    told = [event.tell(review.names) for event in each.events]
    return " ".join(told if len(told) <= _EVENTS_TOLD else [told[0], "…", *told[-_EVENTS_TOLD:]])
