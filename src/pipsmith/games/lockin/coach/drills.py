"""How a drill of Lock In is varied. One die that fell otherwise would derail all that followed."""

from collections.abc import Sequence
from itertools import pairwise
from random import Random

from pipsmith.core.move import Move, Word
from pipsmith.core.state import CHANCE
from pipsmith.games.lockin.coach.bots import casual
from pipsmith.games.lockin.rules.state import LockIn


def varied(start: LockIn, moves: Sequence[Move], random: Random) -> list[Move]:
    """One earlier turn is played again for other points, if there is one, and the faces change."""
    states = [start]
    for move in moves:
        states.append(states[-1].play(move))
    if turns := list(pairwise(n for n, state in enumerate(states) if state.phase == "open")):
        first, following = random.choice(turns)
        again, after = _casual_turn(states[first], random)
        if after.scores == states[following].scores:
            return list(moves)
        if start.order_changes and not _same_movers(after, states[following:], moves[following:]):
            return list(moves)
        moves = [*moves[:first], *again, *moves[following:]]
    faces = range(1, start.house.sides + 1)
    other: dict[Word, Word] = dict(zip(faces, random.sample(faces, len(faces)), strict=True))
    return [Move(verb, tuple(other.get(word, word) for word in words)) for verb, words in moves]


def _same_movers(state: LockIn, before: Sequence[LockIn], moves: Sequence[Move]) -> bool:
    """Whether these moves can still be made by the same seats. Another leader would take them."""
    for move, old in zip(moves, before, strict=False):
        if (state.turn, state.phase) != (old.turn, old.phase):
            return False
        state = state.play(move)
    return (state.turn, state.phase) == (before[-1].turn, before[-1].phase)


def _casual_turn(state: LockIn, random: Random) -> tuple[list[Move], LockIn]:
    moves: list[Move] = []
    while not moves or state.phase not in ("open", "over"):
        by_chance = state.actor == CHANCE
        moves.append(state.chance().sample(random) if by_chance else casual(state, random))
        state = state.play(moves[-1])
    return moves, state
