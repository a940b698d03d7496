"""The positions that an attack can end in, with their exact chances."""

from collections.abc import Iterator

from pipsmith.core.chance import UNSEEN
from pipsmith.core.move import Move
from pipsmith.core.state import replace
from pipsmith.games.lockdice.coach.odds import odds, pass_chance
from pipsmith.games.lockdice.rules.state import LockDice


def endings(state: LockDice) -> Iterator[tuple[float, LockDice]]:
    """From any point of an attack, its check included. XP is paid as far as the first level."""
    if state.phase == "check":
        passes, tool = pass_chance(state, state.turn, state.target), state.chance().count
        for weight, face in ((passes, state.house.sides), (1 - passes, 1)):
            if weight:
                checked = state.play(Move("dice", (face,) * tool))
                yield from ((weight * chance, after) for chance, after in endings(checked))
        return
    attack = state.attack
    assert attack
    # The rules settle each ending themselves, from a last attempt that is made up to reach it.
    last_try = attack._replace(tool=1, failures=attack.skill - 1)
    last_pin = last_try._replace(unset=(0,))
    miss, hit = Move("dice", (UNSEEN,)), Move("dice", attack.pins[:1])
    finishes = ((last_try, miss), (last_pin, miss), (last_pin, hit))
    for chance, (last, dice) in zip(odds(attack, state.house.sides), finishes, strict=True):
        if chance:
            yield chance, replace(state, phase="attempt", attack=last).play(dice)
