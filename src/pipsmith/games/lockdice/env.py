"""Lock Dice for a learner, who always sees the table as if from seat 1."""

from collections.abc import Iterator

from pipsmith.core.move import Move
from pipsmith.envs.encoding import Encoding, Feature, from_seat
from pipsmith.games.lockdice.rules import moves
from pipsmith.games.lockdice.rules.lock import Lock
from pipsmith.games.lockdice.rules.moves import lock_owner, lock_word, pick
from pipsmith.games.lockdice.rules.state import LockDice

_CHOICES = ("anchor", "turn", "level", "swap")


class LockDiceEncoding(Encoding[LockDice]):
    def every_move(self) -> Iterator[Move]:
        options = self.first.options
        pins = range(1, options.share + 1)
        yield from map(pick, range(1, options.players))
        yield from moves.RAISE.values()
        yield from (Move("anchor", (pin,)) for pin in pins)
        # These two are forced unless a variant offers something else.
        yield from (pick(None), moves.WAIT)
        if options.replacement:
            yield from (Move("build", (pin,)) for pin in pins)
        if options.rekey:
            yield from (Move("rekey", (level,)) for level in moves.LEVELS)
            for owner in (*range(options.players), None):
                for pin in range(1, self._length(owner) + 1):
                    yield Move("swap", (lock_word(owner), pin))
            yield moves.KEEP

    def named(self, state: LockDice, move: Move) -> Move:
        if move.verb not in ("pick", "swap") or (owner := lock_owner(move.words[0])) is None:
            return move
        return Move(move.verb, (lock_word((owner - state.turn) % state.players), *move.words[1:]))

    def features(self, state: LockDice, seat: int) -> Iterator[Feature]:
        house, order = state.house, from_seat(seat, state.players)
        players, owed = [state.seats[each] for each in order], dict(state.owed)
        locks = {None: state.challenge} | {s: state.seats[s].lock or Lock() for s in order}
        pins = {
            owner: [*lock.pins, *[0] * (self._length(owner) - len(lock.pins))]
            for owner, lock in locks.items()
        }
        anchors = [0 if player.anchor is None else player.anchor + 1 for player in players]
        yield Feature("phase", [state.phase == phase for phase in _CHOICES])
        yield Feature("turn", order.index(state.turn), state.players - 1)
        yield Feature("starter", order.index(state.starter or 0), state.players - 1)
        yield Feature("die", state.die or 0, house.sides)
        yield Feature("challenge", pins[None], house.sides)
        yield Feature("locks", [pin for each in order for pin in pins[each]], house.sides)
        yield Feature("tool", [player.tool for player in players], house.levels.top, 1)
        yield Feature("skill", [player.skill for player in players], house.levels.top, 1)
        yield Feature("xp", [player.xp for player in players], house.xp.level - 1)
        most_owed = max(house.xp.held, house.xp.untouched)
        yield Feature("owed", [owed.get(each, 0) for each in order], most_owed)
        yield Feature("anchor", anchors, self._length(None))
        yield Feature("rebuilt", [player.rebuilt for player in players])
        yield Feature("lost_turns", [player.lost_turns for player in players], house.lost_turns)
        yield Feature("passed", [each in lock.passed for lock in locks.values() for each in order])

    def _length(self, owner: int | None) -> int:
        options, house = self.first.options, self.first.house
        return options.share * options.players if owner is None else house.personal_pins(options)


ENCODING = LockDiceEncoding
