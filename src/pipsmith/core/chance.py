"""A state's requests for dice or cards. Something outside the rules answers them."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations_with_replacement, product
from math import comb, factorial, prod
from random import Random
from typing import overload

from pipsmith.core.errors import IllegalMove, MalformedMove
from pipsmith.core.move import Move, Word
from pipsmith.core.text import counted, listed, quoted

UNSEEN = "?"
"""A harmless miss whose face nobody noted."""

Outcome = tuple[Move, int]
Pick = Callable[[int], int]
"""Given n, a fair choice from 0 to n - 1."""


class Outcomes(Sequence[Outcome]):
    """Moves with their weights. There can be millions, so a loop makes them one at a time."""

    def __init__(self, generate: Callable[[], Iterator[Outcome]]) -> None:
        self._generate = generate

    def __iter__(self) -> Iterator[Outcome]:
        return self._generate()

    @cached_property
    def _all(self) -> list[Outcome]:
        return list(self._generate())

    def __len__(self) -> int:
        return len(self._all)

    @overload
    def __getitem__(self, index: int) -> Outcome: ...
    @overload
    def __getitem__(self, index: slice) -> list[Outcome]: ...
    def __getitem__(self, index: int | slice) -> Outcome | list[Outcome]:
        return self._all[index]


@dataclass(frozen=True)
class Roll:
    """A request for dice.

    `handfuls` splits them into runs within which order means nothing, so that `outcomes` lists
    each such handful once. Without it every die has its own meaning.

    >>> [(str(move), weight) for move, weight in Roll(2, 2, handfuls=(2,)).outcomes()]
    [('dice 1 1', 1), ('dice 1 2', 2), ('dice 2 2', 1)]
    """

    count: int
    sides: int
    handfuls: tuple[int, ...] = field(default=(), kw_only=True, compare=False, repr=False)
    unseen: int = field(default=0, kw_only=True, compare=False, repr=False)
    """How many of the dice may be given as `?`."""
    stream: str = field(default="dice", kw_only=True, compare=False, repr=False)

    def sample(self, random: Random) -> Move:
        uniform, sides = random.random, self.sides
        return Move("dice", tuple([int(uniform() * sides) + 1 for _ in range(self.count)]))

    def deal(self, pick: Pick) -> Move:
        return Move("dice", tuple(pick(self.sides) + 1 for _ in range(self.count)))

    def outcomes(self) -> Sequence[Outcome]:
        """Every answer, with weights that sum to `sides ** count`."""
        return Outcomes(self._outcomes)

    def _outcomes(self) -> Iterator[Outcome]:
        faces = range(1, self.sides + 1)
        handfuls = [
            [(dice, _orders(dice)) for dice in combinations_with_replacement(faces, size)]
            for size in self.handfuls or (1,) * self.count
        ]
        for parts in product(*handfuls):
            dice = tuple(face for handful, _ in parts for face in handful)
            yield Move("dice", dice), prod(orders for _, orders in parts)

    @cached_property
    def _faces(self) -> frozenset[int]:
        return frozenset(range(1, self.sides + 1))

    def check(self, move: Move) -> Move:
        """The answer as it is recorded, or an error that says what is wanted."""
        verb, dice = move
        if verb == "dice" and len(dice) == self.count and self._faces.issuperset(dice):
            return move
        if verb != "dice" or len(dice) != self.count:
            example = self.deal(lambda sides: sides // 2)
            wanted = counted(self.count, "die", "dice")
            raise IllegalMove(f"This roll is {wanted}, as in '{example}', not {quoted(str(move))}.")
        if dice.count(UNSEEN) > self.unseen:
            needed = "at least one face" if self.unseen else "every face"
            raise IllegalMove(f"This roll needs {needed}, so {UNSEEN} will not do.")
        return Move("dice", tuple(map(self._face, dice)))

    def _face(self, word: Word) -> Word:
        if word == 0 and self.sides == 10:
            return 10
        if word in self._faces or word == UNSEEN:
            return word
        error = IllegalMove if isinstance(word, int) else MalformedMove
        raise error(f"A die here shows 1 to {self.sides}, not {quoted(word)}.")


def _orders(dice: tuple[int, ...]) -> int:
    return factorial(len(dice)) // prod(map(factorial, Counter(dice).values()))


@dataclass(frozen=True)
class Draw:
    """A request for things from a pool, which has repeats and no order.

    >>> [(str(move), weight) for move, weight in Draw(2, ("AS", "AS", "KH")).outcomes()]
    [('draw AS AS', 1), ('draw AS KH', 2)]
    """

    count: int
    pool: tuple[Word, ...]
    stream: str = field(default="draws", kw_only=True, compare=False, repr=False)

    def sample(self, random: Random) -> Move:
        return Move("draw", tuple(random.sample(self.pool, self.count)))

    def deal(self, pick: Pick) -> Move:
        pool = sorted(self.pool)
        return Move("draw", tuple(pool.pop(pick(len(pool))) for _ in range(self.count)))

    def outcomes(self) -> Sequence[Outcome]:
        """Every different handful, with weights that sum to the ways of choosing it."""
        kinds = list(Counter(self.pool).items())

        def handfuls(first: int, count: int) -> Iterator[tuple[tuple[Word, ...], int]]:
            if not count:
                yield (), 1
                return
            for index, (item, copies) in enumerate(kinds[first:], first):
                for taken in range(min(copies, count), 0, -1):
                    for rest, ways in handfuls(index + 1, count - taken):
                        yield (item,) * taken + rest, comb(copies, taken) * ways

        return Outcomes(
            lambda: ((Move("draw", got), ways) for got, ways in handfuls(0, self.count))
        )

    def check(self, move: Move) -> Move:
        """The answer as it is recorded, or an error that says what is wanted."""
        verb, drawn = move
        if verb == "draw" and drawn and len(drawn) != self.count:
            raise IllegalMove(f"This is a draw of {self.count}, but you entered {len(drawn)}.")
        if verb != "draw" or len(drawn) != self.count:
            example = Move("draw", self.pool[: self.count])
            raise IllegalMove(
                f"This is a draw of {self.count}, as in '{example}', not {quoted(str(move))}."
            )
        drawn = tuple(item if item in self.pool else self._spelled(item) for item in drawn)
        for item in drawn:
            if drawn.count(item) > self.pool.count(item):
                raise IllegalMove(self._missing(item))
        return Move(verb, drawn)

    def _spelled(self, word: Word) -> Word:
        """Notation ignores case, and a game may spell its cards `KH`."""
        return next((item for item in self.pool if str(item).lower() == str(word)), word)

    def _missing(self, item: Word) -> str:
        words = f"{quoted(item)} is not there to be drawn"
        if copies := self.pool.count(item):
            return f"{words} that often: there {'is' if copies == 1 else 'are'} only {copies}."
        if all(isinstance(each, int) for each in self.pool):
            return f"{words}. It must be from {min(self.pool)} to {max(self.pool)}."
        return f"{words}. There is {listed(dict.fromkeys(self.pool), 'or')}."


Request = Roll | Draw
