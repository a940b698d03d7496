"""How a drill of Lock In is varied. One die that fell otherwise would derail all that followed."""

from collections.abc import Sequence
from random import Random

from pipsmith.core.move import Move, Word
from pipsmith.core.state import CHANCE
from pipsmith.games.lockin.coach.bots import casual
from pipsmith.games.lockin.rules.state import LockIn

_NEW_TURN_CHANCE = 0.8


def varied(start: LockIn, moves: Sequence[Move], random: Random) -> list[Move]:
    """Other faces, and most often one earlier turn played again, which moves the scores."""
    states = [start]
    for move in moves:
        states.append(states[-1].play(move))
    openings = [place for place, state in enumerate(states) if state.phase == "open"]
    if len(openings) > 1 and random.random() < _NEW_TURN_CHANCE:
        turn = random.randrange(len(openings) - 1)
        first, following = openings[turn : turn + 2]
        moves = [*moves[:first], *_casual_turn(states[first], random), *moves[following:]]
    faces = range(1, start.house.sides + 1)
    other: dict[Word, Word] = dict(zip(faces, random.sample(faces, len(faces)), strict=True))
    return [Move(verb, tuple(other.get(word, word) for word in words)) for verb, words in moves]


def _casual_turn(state: LockIn, random: Random) -> list[Move]:
    moves: list[Move] = []
    while not moves or state.phase not in ("open", "over"):
        by_chance = state.actor == CHANCE
        moves.append(state.chance().sample(random) if by_chance else casual(state, random))
        state = state.play(moves[-1])
    return moves
