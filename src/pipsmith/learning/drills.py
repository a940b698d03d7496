"""Finds and varies drills: positions with a tempting move that is clearly wrong."""

import json
import time
from collections.abc import Sequence
from functools import lru_cache
from math import hypot, inf
from random import Random
from typing import Literal, NamedTuple

from pipsmith.coach.advice import Advice, advise
from pipsmith.coach.mistakes import kind_of
from pipsmith.coach.review import steps_for
from pipsmith.core.bots import bot_move
from pipsmith.core.errors import IllegalMove
from pipsmith.core.evaluation import NOISE, TIE
from pipsmith.core.game import Game, Setup
from pipsmith.core.match import replay
from pipsmith.core.move import Move
from pipsmith.core.parts import part
from pipsmith.core.record import Record
from pipsmith.core.state import CHANCE, Json, State
from pipsmith.learning.positions import seated_for_one, state_of
from pipsmith.tables.seating import stand_in_level

CLEAR = 4
"""Standard errors. A search looks at hundreds of positions, and noise passes two in many."""
SMALLEST_OWN = 0.25
"""Of an inaccuracy. A small slip of one's own is worth a drill, as it is likely to be a habit."""

_TRIES, _TRIES_BY_ROLLOUTS = 600, 60
_TRIES_IN_A_GAME = 12
_LONGEST_GAME = 2000
_PROPOSALS, _APPRAISALS = 80, 10
_CHANGES = 3

Verdict = Literal["right", "close", "wrong"]


class Drill(NamedTuple):
    position: Record
    trap: str
    """The move that was made, or that comes naturally."""
    kind: str

    def data(self) -> Json:
        return {"record": json.loads(self.position.encode()), "trap": self.trap, "kind": self.kind}

    @classmethod
    def read(cls, data: Json) -> "Drill":
        return cls(Record.read(data["record"]), data["trap"], data["kind"])


class Posed(NamedTuple):
    """A drill as it is put to the player this time, with its answer."""

    original: Drill
    position: Record
    advice: Advice
    inaccuracy: float

    @property
    def varied(self) -> bool:
        return self.position.moves != self.original.position.moves

    def verdict(self, move: Move) -> Verdict:
        """A move is close if it loses little, and far less than the trap does."""
        if not (loss := self.advice.loss(move)):
            return "right"
        trap = next(each.move for each in self.advice.moves if str(each.move) == self.original.trap)
        return "close" if loss < min(self.inaccuracy, self.advice.loss(trap) / 2) else "wrong"


def clear_loss(advice: Advice, move: Move) -> float:
    """Nothing, unless it passes the noise in the two values as well as that in their gap."""
    loss = advice.loss(move, noise=CLEAR)
    return loss if loss > NOISE * hypot(advice.moves[0].stderr, advice.of(move).stderr) else 0.0


class Search(NamedTuple):
    """For a fresh drill. It is limited by tries, not by time, so a seed finds the same anywhere."""

    game: Game
    seed: str
    kind: str = ""
    tried: int = 0
    found: Drill | None = None
    exhausted: bool = False

    def onward(self, seconds: float = inf) -> "Search":
        """Until it ends, or for about this long."""
        deadline, search = time.monotonic() + seconds, self
        while not (search.found or search.exhausted):
            search = search._try_one()
            if time.monotonic() >= deadline:
                break
        return search

    def _try_one(self) -> "Search":
        game, (number, place) = self.game, divmod(self.tried, _TRIES_IN_A_GAME)
        setup, moves, decisions = _casual_game(game, f"{self.seed} {number}")
        most = _TRIES_BY_ROLLOUTS if game.evaluator().uses_rollouts(setup.first_state) else _TRIES
        found = None
        for made, state in decisions[place : place + 1]:
            advice, least = advise(game, state), steps_for(game, setup.first_state)[0]
            wrong = [it.move for it in advice.moves if clear_loss(advice, it.move) > least - TIE]
            if self.kind:
                traps = [it for it in wrong if kind_of(game, state, it, advice) == self.kind]
            elif self.tried < most:
                traps = [it for it in wrong if it == moves[made]]
            else:
                traps = wrong  # The casual bot is too good here to show what tempts.
            for trap in traps[:1]:
                position = seated_for_one(setup, moves[:made])
                found = Drill(position, str(trap), kind_of(game, state, trap, advice))
        exhausted = not found and self.tried + 1 >= (most if self.kind else 2 * most)
        return self._replace(tried=self.tried + 1, found=found, exhausted=exhausted)


@lru_cache(maxsize=8)
def _casual_game(game: Game, seed: str) -> tuple[Setup, list[Move], list[tuple[int, State]]]:
    """Its moves, and its decisions in no order, each with the number of moves before it."""
    random, own = Random(seed), part(game.package, "drills")
    setup = game.set_up(random.choice(getattr(own, "SET_UPS", [{}])), game.edition)
    level = stand_in_level(game)
    state, moves, decisions = setup.first_state, list[Move](), []
    while state.actor is not None and len(moves) < _LONGEST_GAME:
        if state.actor == CHANCE:
            move = state.chance().sample(random)
        else:
            move = bot_move(game.bot(level), level, state, random)
            decisions += [(len(moves), state)] if len(state.legal_moves()) > 1 else []
        moves.append(move)
        state = state.play(move)
    random.shuffle(decisions)
    return setup, moves, decisions


def pose(drill: Drill, showing: int) -> Posed:
    """After its first showing it is varied, if its best move stays best and its trap a mistake."""
    position, game = drill.position, drill.position.setup.game
    setup, state = position.setup, state_of(position)
    advice, inaccuracy = advise(game, state), steps_for(game, setup.first_state)[0]
    best, trap = advice.moves[0].move, state.parse(drill.trap)
    least = min(inaccuracy, clear_loss(advice, trap) / 2)
    moves, random = [move for move, _ in replay(position)], Random(showing)
    vary, appraised = getattr(part(game.package, "drills"), "varied", _rerolled), 0
    for _ in range(_PROPOSALS if showing and least else 0):
        proposed = vary(setup.first_state, moves, random)
        other = _end_of(setup.first_state, proposed)
        if other is None or other == state or other.actor != state.actor:
            continue
        if not {best, trap} <= set(other.legal_moves()):
            continue
        new = advise(game, other)
        survives = not new.loss(best) and clear_loss(new, trap) >= least
        if survives and kind_of(game, other, trap, new) == kind_of(game, state, trap, advice):
            return Posed(drill, seated_for_one(setup, proposed), new, inaccuracy)
        if (appraised := appraised + 1) == _APPRAISALS:
            break
    return Posed(drill, position, advice, inaccuracy)


def _end_of(state: State, moves: Sequence[Move]) -> State | None:
    try:
        for move in moves:
            state = state.play(move)
    except IllegalMove:
        return None
    return state


def _rerolled(start: State, moves: Sequence[Move], random: Random) -> list[Move]:
    """The same moves, after a few dice or cards have fallen otherwise."""
    changed = list(moves)
    for _ in range(random.randint(1, _CHANGES)):
        states = [start]
        for move in changed:
            states.append(states[-1].play(move))
        chances = [place for place, state in enumerate(states[:-1]) if state.actor == CHANCE]
        if not chances:
            break
        # The first lay out the table and the latest are still on it. Those between leave less.
        weights = [1 / (n + 1) + 1 / (len(chances) - n) for n in range(len(chances))]
        place = random.choices(chances, weights)[0]
        (verb, words), fresh = changed[place], states[place].chance().sample(random).words
        word = random.randrange(len(words))
        move = Move(verb, (*words[:word], fresh[word], *words[word + 1 :]))
        if _end_of(states[place], [move, *changed[place + 1 :]]) is not None:
            changed[place] = move
    return changed
