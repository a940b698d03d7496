"""A game as its list of moves."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, Self

from pipsmith.core.dealer import Dealer, read_seed
from pipsmith.core.errors import BadRecord, IllegalMove
from pipsmith.core.move import Move
from pipsmith.core.names import read_names
from pipsmith.core.record import FilePath, Record
from pipsmith.core.registry import find
from pipsmith.core.state import CHANCE, State


class Match:
    """A game that deals its own chance and keeps its moves.

    Further keywords are the game's options, `house` and `edition`.

    >>> match = Match("lockin", players=2, seed=7)
    >>> match.play("roll").actor
    0
    >>> [move.verb for move in match.moves]
    ['roll', 'dice']
    """

    def __init__(
        self,
        game: str,
        /,
        *,
        seed: int | str | None = None,
        names: Sequence[str] | None = None,
        **options: Any,
    ) -> None:
        setup = find(game).set_up(options)
        self._begin(Record(setup, read_names(names, setup.first_state.players), ()), seed)
        self.deal()

    @classmethod
    def _of(cls, record: Record, seed: int | str | None) -> Self:
        match = cls.__new__(cls)
        match._begin(record, seed)
        return match

    def _begin(self, record: Record, seed: int | str | None) -> None:
        self._record = record
        self._dealer = Dealer(read_seed(seed))
        self._state = record.setup.first_state
        self._moves: list[Move] = []
        for move, after in replay(record):
            self._take(move, after)

    @property
    def state(self) -> State:
        return self._state

    @property
    def moves(self) -> tuple[Move, ...]:
        """Every move so far, chance's included."""
        return tuple(self._moves)

    @property
    def names(self) -> tuple[str, ...]:
        return self._record.names

    def play(self, move: Move | str) -> State:
        """Make a move, then deal until a seat is to move or the game is over."""
        # By way of its notation, so that whatever is kept will replay.
        move = self._state.parse(str(move) if isinstance(move, Move) else move)
        self._take(move, self._state.play(move))
        return self.deal()

    def deal(self) -> State:
        """Answer chance, if it is to move. Only a loaded match ever waits for this."""
        while self._state.actor == CHANCE:
            move = self._dealer.answer(self._state.chance())
            self._take(move, self._state.play(move))
        return self._state

    def save(self, path: FilePath) -> None:
        replace(self._record, moves=tuple(map(str, self._moves))).save(path)

    def _take(self, move: Move, after: State) -> None:
        if self._state.actor == CHANCE:
            self._dealer.served(self._state.chance())
        self._moves.append(move)
        self._state = after


def load(path: FilePath, *, seed: int | str | None = None) -> Match:
    """The match in a record, exactly as recorded. `seed` deals whatever is played on from there."""
    return Match._of(Record.open(path), seed)


def replay(record: Record) -> Iterator[tuple[Move, State]]:
    """Each move of a record, with the state that it leads to."""
    state = record.setup.first_state
    for number, text in enumerate(record.moves, 1):
        try:
            move = state.parse(text)
        except IllegalMove as error:
            raise BadRecord(f"Move {number} of the record: {error}") from None
        state = state.play(move)
        yield move, state
