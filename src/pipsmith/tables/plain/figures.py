"""Sorts a state's view into labelled figures: those of the table, and those of each seat."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from typing import Any, NamedTuple

from pipsmith.core.game import Game
from pipsmith.core.move import Move
from pipsmith.core.state import Json, State
from pipsmith.tables.plain.pieces import (
    NOTHING,
    Piece,
    Reader,
    Rows,
    drawn,
    holds_dice,
    in_words,
    is_nested,
    label,
)

_SEAT_LISTS = ("seats", "players")
_MOVES_TRIED = 100
_SINGULAR = {"scores": "score", "hands": "hand"}

Path = tuple[str, ...]


class Figure(NamedTuple):
    label: str
    rows: Rows

    @property
    def has_pieces(self) -> bool:
        return any(piece.kind in ("die", "card") for row in self.rows for piece in row)

    @property
    def is_the_dice(self) -> bool:
        """The dice on the table, or the empty place for them."""
        pieces = (piece for row in self.rows for piece in row)
        only_dice = all(piece.kind == "die" or piece.text == NOTHING for piece in pieces)
        return self.label in ("Dice", "Die") and only_dice


class Figures(NamedTuple):
    table: tuple[Figure, ...]
    seats: tuple[tuple[Figure, ...], ...]
    """Every seat has the same labels, in the same order."""

    @property
    def cards(self) -> set[Piece]:
        rows = (row for some in (self.table, *self.seats) for each in some for row in each.rows)
        return {piece for row in rows for piece in row if piece.kind == "card"}


def figures(game: Game, state: State, reader: Reader) -> Figures:
    view = {key: _listed(value, state.players) for key, value in state.view().items()}
    # The tables show these in their own places.
    apart = {"turn": turn_in(view, state.players) is not None, "round": bool(round_in(view))}
    table: list[Figure] = []
    seats: list[dict[Path, object]] = [{} for _ in range(state.players)]
    for path, value in _leaves({key: each for key, each in view.items() if not apart.get(key)}):
        if not _by_seat(game, state.players, path, value):
            table.append(_figure(path, value, reader))
            continue
        key = _SINGULAR.get(path[-1], path[-1])
        for seat, own in zip(seats, value, strict=True):
            whole = key in _SEAT_LISTS and isinstance(own, dict)
            seat.update(_leaves(own if whole else {key: own}, path[:-1]))
    if result := state.result():
        for seat, score in zip(seats, result["scores"], strict=True):
            seat["score",] = score
    paths = sorted(dict.fromkeys(p for seat in seats for p in seat), key=lambda p: p != ("score",))
    columns = (tuple(_figure(path, seat.get(path), reader) for path in paths) for seat in seats)
    return Figures(tuple(table), tuple(columns))


def _listed(value: object, players: int) -> object:
    """A dict whose keys are the seats' numbers is as good as a list."""
    if isinstance(value, dict) and list(map(str, value)) == list(map(str, range(players))):
        return list(value.values())
    return value


def _figure(path: Path, value: object, reader: Reader) -> Figure:
    return Figure(label(" ".join(path)), reader.rows(path[-1], value))


def _leaves(values: Json, above: Path = ()) -> Iterator[tuple[Path, Any]]:
    """A dict of plain values is one figure. One with more in it is a figure for each key."""
    for key, value in values.items():
        if isinstance(value, dict) and any(map(is_nested, value.values())):
            yield from _leaves(value, (*above, str(key)))
        else:
            yield (*above, str(key)), value


def _by_seat(game: Game, players: int, path: Path, value: object) -> bool:
    if not isinstance(value, list | tuple) or len(value) != players:
        return False
    if not any(map(is_nested, value)):
        cards = all(drawn(each).kind == "card" for each in value)
        if cards or path[-1] == "hand" or holds_dice(path[-1]):
            return False
    return path[-1] in (*_SEAT_LISTS, "scores") or path not in _other_lists(game)


@cache
def _other_lists(game: Game) -> frozenset[Path]:
    """Lists whose length can only match the seats by accident, as the game's openings show."""
    usual = game.set_up({}).first_state
    openings = [usual]
    for players in (usual.players - 1, usual.players + 1):
        # Its options may allow a number of seats that its rules were never meant for.
        with suppress(Exception):
            openings.append(game.set_up(game.for_players(max(1, players))).first_state)
    return frozenset(
        path
        for state in openings
        for path, value in _leaves(state.view())
        if isinstance(value, list | tuple) and len(value) != state.players
    )


def turn_in(view: Json, players: int) -> int | None:
    turn = view.get("turn")
    return turn if type(turn) is int and 0 <= turn < players else None


def round_in(view: Json) -> str:
    return f"Round {view['round']}" if type(view.get("round")) is int else ""


def scores_in(state: State) -> list[float]:
    """Empty if the game keeps none that can be found."""
    if result := state.result():
        return list(result["scores"])
    view = state.view()
    for key in ("scores", *_SEAT_LISTS):
        scores: Any = _listed(view.get(key), state.players)
        if isinstance(scores, list | tuple) and len(scores) == state.players:
            if key in _SEAT_LISTS:
                scores = [seat.get("score") if isinstance(seat, dict) else None for seat in scores]
            if all(type(each) in (int, float) for each in scores):
                return list(scores)
    return []


def gains(state: State) -> dict[Move, str]:
    """What moves do at once to the mover's score, as in `+14`, for those that change it."""
    before, seat, moves = scores_in(state), state.actor, state.legal_moves()
    if not before or not isinstance(seat, int) or len(moves) > _MOVES_TRIED:
        return {}
    changes = {move: (scores_in(state.play(move)) or before)[seat] - before[seat] for move in moves}
    return {
        move: f"{'+' if change > 0 else '−'}{in_words(abs(change))}"
        for move, change in changes.items()
        if change
    }
