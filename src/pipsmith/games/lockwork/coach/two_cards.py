"""How `steady` cracks a dial: it plans two cards from its hand, on the rules themselves."""

from collections.abc import Callable

from pipsmith.core.move import Move
from pipsmith.games.lockwork.rules.crack import CALL, Crack
from pipsmith.games.lockwork.rules.run import Run

Judge = Callable[[Run, Crack], float]
"""How good it is to end a plan here, in points of the dial."""

_IN_BAND = 1000
_ANY_CALL = _IN_BAND / 2
"""A judge gives more than this only to a plan that ends in a call."""
_STUCK, _FAILED = -10_000, -100_000
"""A card after which nothing held is safe, and one that fails at once."""
_OVERSHOOT = 3
_LINK = 4
_SLIP = 8
"""A slip is kept for a card that would lose more than this."""
_TURN = 0.5
"""Of two plans that pay alike, the shorter is better."""


def on_the_way(crack: Crack) -> float:
    """Near is good, too high is worse than too low, and a chain is worth a detour, given time."""
    short = crack.number - crack.dial
    no_hurry = crack.effect.deal_par_plus is None and not crack.effect.alarm_never_stops
    return _LINK * crack.chain * no_hurry - (short if short >= 0 else -short * _OVERSHOOT)


def to_the_band(run: Run, crack: Crack) -> float:
    """Any call beats any hope of a better one."""
    return _IN_BAND + run.payout(crack).total if crack.in_band else on_the_way(crack)


def choose(run: Run, crack: Crack, judge: Judge = to_the_band) -> Move:
    """The first move of the best plan."""
    if not crack.in_band and (tool := _tool_to_set_to_work(crack)):
        return tool

    def worth(move: Move) -> float:
        if move == CALL:
            return judge(run, crack)
        one = crack.turn(move)
        if one.failed:
            return _FAILED
        twos = (one.turn(second) for second in one.moves() if second.verb in ("play", "use"))
        ends = [judge(run, two) - 2 * _TURN for two in twos if not two.tripped]
        alone = judge(run, one) - _TURN
        ends.append(alone if alone > _ANY_CALL else alone + _STUCK)
        best = max(ends)
        return best - _SLIP * (move.verb == "slip" and best < _ANY_CALL)

    moves = (it for it in crack.moves() if it.verb != "slip" or _hinders(crack, str(it.words[0])))
    return max(moves, key=worth)


def _hinders(crack: Crack, card: str) -> bool:
    """It thinks of slipping only a card that would go down, or too high."""
    moved = crack.travel(card, crack.link_to(card))
    return moved <= 0 or crack.dial + moved > crack.edges[1]


def _tool_to_set_to_work(crack: Crack) -> Move | None:
    """One that lasts shows its worth beyond two cards, so it goes down at once if it is safe."""
    for item in crack.hand:
        tool = crack.house.gear.get(item)
        if tool and tool.lasts == "crack" and tool.effect.band_add >= 0:
            move = Move("use", (item,))
            if not crack.turn(move).failed:
                return move
    return None
