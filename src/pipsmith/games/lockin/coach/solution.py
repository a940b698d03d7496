"""What `solve lockin` reports, as plain data."""

from pipsmith.core.state import Json
from pipsmith.games.lockin.coach.card import Card, strategy_card
from pipsmith.games.lockin.coach.evaluator import seat_values, unit
from pipsmith.games.lockin.coach.outlook import is_exact
from pipsmith.games.lockin.rules.state import LockIn


def solution(start: LockIn) -> Json:
    """Each seat's value in a new game, with the strategy card and what following it costs."""
    seats, card = seat_values(start), strategy_card(start.house, start.rounds)
    return {
        "players": start.players,
        "rounds": start.rounds,
        "unit": unit(start),
        "exact": is_exact(start),
        "value": seats[0].value,
        "stderr": seats[0].stderr,
        "seats": [seat._asdict() for seat in seats],
        "card": {
            "chips": sum(start.chips[0]),
            "columns": _columns(card),
            "stop_at": list(card.stop_at),
            "points_cost": card.points_cost(),
            "win_cost": [card.win_cost(0), card.win_cost(1)] if start.players == 2 else None,
        },
    }


def _columns(card: Card) -> list[Json]:
    """In the order of play, each with its first and last round."""
    lasts = range(card.rounds - len(card.limits) + 1, card.rounds + 1)
    return [
        {
            "rounds": [1 if last == lasts[0] else last, last],
            "spend_below_discard": {str(aside): limit for aside, limit in enumerate(limits, 1)},
        }
        for last, limits in zip(lasts, reversed(card.limits), strict=True)
    ]
