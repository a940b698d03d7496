"""An attempt with real dice, which is entered by its faces or by what became of each pin."""

from typing import NamedTuple

from pipsmith.core.chance import UNSEEN
from pipsmith.core.move import Move, Word
from pipsmith.games.lockdice.rules.events import a_face
from pipsmith.games.lockdice.rules.lock import Attack
from pipsmith.games.lockdice.rules.moves import ROLL, lock_owner
from pipsmith.games.lockdice.rules.state import LockDice
from pipsmith.games.lockdice.web.cutaway import overlifting
from pipsmith.web.scene import Scene


class PinInput(NamedTuple):
    place: int
    wanted: str
    outcomes: list[tuple[Word, str]]
    """A die that represents each, with its name: a miss, a hit, and perhaps an over-lift."""


class Entry(NamedTuple):
    lead: tuple[Move, ...]
    """The forced moves before the dice, which need no tap of their own."""
    owner: int | None
    attack: Attack
    inputs: list[PinInput]
    sides: int

    def showing(self, *dice: Word) -> tuple[Move, ...]:
        return (*self.lead, Move("dice", dice))

    @property
    def all_set(self) -> tuple[Move, ...]:
        return self.showing(*self.attack.wanted)

    @property
    def all_missed(self) -> tuple[Move, ...]:
        return self.showing(*[UNSEEN] * len(self.inputs))


def entry(scene: Scene[LockDice]) -> Entry | None:
    if not (scene.real_dice and scene.asked):
        return None
    state = scene.state
    lead, owner, attack = state.legal_moves(), state.target, state.attack
    if scene.forced and lead[0].verb == "pick":
        owner = lock_owner(lead[0].words[0])
        if not state.needs_check(state.turn, owner):
            lead, attack = (*lead, ROLL), state.fresh_attack(state.turn, owner)
    if attack is None:
        return None
    inputs = [_input(attack, place) for place in attack.window]
    return Entry(lead, owner, attack, inputs, state.house.sides)


def _input(attack: Attack, place: int) -> PinInput:
    height = attack.pins[place]
    over = [(face, "Over") for face in overlifting(height, attack.slack)[:1]]
    return PinInput(place, a_face(height), [(UNSEEN, "Miss"), (height, "Set"), *over])
