"""Lock In for a learner. Every face is as good a target, so the one choice is to stop or go on."""

from collections.abc import Iterator
from typing import ClassVar

from pipsmith.core.move import Move
from pipsmith.envs.encoding import Encoding, Feature, from_seat
from pipsmith.games.lockin.rules.state import ROLL, SPEND, STOP, LockIn


class LockInEncoding(Encoding[LockIn]):
    solo_options: ClassVar = {"players": 1}

    def every_move(self) -> tuple[Move, ...]:
        return STOP, ROLL

    def named(self, state: LockIn, move: Move) -> Move:
        return ROLL if move == SPEND else move

    def automatic(self, state: LockIn) -> Move | None:
        return state.legal_moves()[0] if state.phase in ("open", "choose") else None

    def banked(self, state: LockIn) -> int:
        return state.scores[0]

    def score_bounds(self) -> tuple[float, float]:
        chips, points = _most_chips_and_points(self.first)
        return 0, points + chips * self.first.house.chip_points

    def features(self, state: LockIn, seat: int) -> Iterator[Feature]:
        house, own = state.house, state.chips[seat]
        chips, most = _most_chips_and_points(state)
        yield Feature("round", state.round, state.rounds, 1)
        yield Feature("missed", state.phase == "miss")
        yield Feature("spent", state.spent)
        yield Feature("aside", state.aside, house.dice - 1)
        yield Feature("chips", own.in_play, chips)
        yield Feature("reserve", own.reserve, house.chips_in_reserve)
        # The first state sets the row, so a policy that learnt alone can sit at any table.
        if self.first.players == 1:
            yield Feature("score", state.scores[seat], most)
            return
        rivals = from_seat(seat, state.players)[1:]
        piles = [state.chips[rival] for rival in rivals]
        yield Feature("seat", seat, len(rivals))
        yield Feature("turn", (state.turn - seat) % state.players, len(rivals))
        # Leads rather than scores: they are all that the win turns on, and what the solver knows.
        yield Feature("lead", [state.scores[seat] - state.scores[r] for r in rivals], most, -most)
        yield Feature("rival_chips", [pile.in_play for pile in piles], chips)
        yield Feature("rival_reserve", [pile.reserve for pile in piles], house.chips_in_reserve)
        if self.first.order_changes:
            yield Feature("place", state.place(seat), len(rivals))


def _most_chips_and_points(state: LockIn) -> tuple[int, int]:
    """That a seat can have, with its points counted before its chips'."""
    house = state.house
    full = max(house.points(house.dice, spent=True), house.points(house.dice, spent=False))
    best_turn = max(full, house.points(house.dice - 1, spent=False))
    head_start = max(map(house.first_score, range(state.players)))
    return max(map(sum, state.chips)), state.rounds * best_turn + head_start


ENCODING = LockInEncoding
