"""Lockwork's bots."""

from collections.abc import Mapping
from random import Random

from pipsmith.core.bots import Bot
from pipsmith.core.coverage import covered
from pipsmith.core.move import Move
from pipsmith.games.lockwork.coach import limits, two_cards
from pipsmith.games.lockwork.coach.coverage import PLANNER
from pipsmith.games.lockwork.coach.thumb_rules import Shopper
from pipsmith.games.lockwork.rules import fence
from pipsmith.games.lockwork.rules.cards import RANK, red_cards
from pipsmith.games.lockwork.rules.crack import CALL, Crack
from pipsmith.games.lockwork.rules.state import Lockwork

_CALLED, _FAILED = 1000, -1000
_OVERSHOOT = 3
_KEPT_FOR_CREW = 40


def casual(state: Lockwork, random: Random) -> Move:
    """Play the card that lands nearest, recruit when it can, and burn the big red cards."""
    if state.phase == "fall":
        cheapest = min(state.crew, key=lambda member: state.house.members[member].price)
        return Move("fall", (cheapest,))
    if state.crack is None:
        return _shop(state)
    crack = state.crack
    return max(crack.moves(), key=lambda move: _worth(state, crack, move))


def _worth(state: Lockwork, crack: Crack, move: Move) -> float:
    if move == CALL:
        return _CALLED + state.payout(crack).total
    after = crack.turn(move)
    if after.failed:
        return _FAILED
    if after.in_band:
        # Calling now wins a tie.
        return _CALLED + state.payout(after).total - 0.5
    return -abs(after.number - after.dial) * (_OVERSHOOT if after.dial > after.number else 1)


def _shop(state: Lockwork) -> Move:
    if state.won:
        return fence.RETIRE
    moves = state.legal_moves()
    recruits = [m for m in moves if m.verb == "buy" and m.words[0] in state.house.members]
    if recruits:
        return max(recruits, key=lambda move: fence.price(state, str(move.words[0])))
    reds = red_cards(state.deck)
    room = len(state.rail) < state.house.limits.rail
    if reds and state.cut - fence.burn_price(state) >= _KEPT_FOR_CREW * room:
        burn = Move("burn", (max(reds, key=RANK.__getitem__),))
        if burn in moves:
            return burn
    return fence.LEAVE


def steady(state: Lockwork, random: Random) -> Move:
    """Plan two cards, call as soon as nothing in sight pays more, and shop by rules of thumb."""
    if state.phase == "fall":
        return Shopper(state).fall()
    return two_cards.choose(state, state.crack) if state.crack else Shopper(state).trade()


def require_playable(level: str, start: Lockwork) -> None:
    # A run that the planner does not cover is played by rollouts, which have no such limits.
    if level == "best" and covered(start, PLANNER):
        limits.check_run(start)


BOTS: dict[str, Bot] = {"casual": casual, "steady": steady}

HABITS: Mapping[str, tuple[str, ...]] = {
    # It takes the dearest recruit for the best, saves a fixed sum, and buys no tool or card.
    "casual": ("crew", "tools", "cut", "fence", "heat.price_percent", "heat.standing_bonus"),
    # A link is worth a fixed detour, and it stops at five tools.
    "steady": ("cut.chain", "cut.chain_beyond", "limits.tools_in_deck"),
}
