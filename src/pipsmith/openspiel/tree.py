"""A game as OpenSpiel walks it: numbered actions, and one die or card a step."""

import json
from collections.abc import Iterable
from typing import Any, NamedTuple, Self

from pipsmith.core.chance import Roll
from pipsmith.core.errors import IllegalMove
from pipsmith.core.move import Move
from pipsmith.core.state import CHANCE, State
from pipsmith.core.text import listed
from pipsmith.envs.encoding import Encoding
from pipsmith.openspiel.deal import Deal

MOST_CHANCE_STEPS = 1_000_000
"""Far beyond any sensible game. Dice alone can put off the end for ever, as ties to start do."""

_CARD_WIDTH = 128
_FIRST_MOVES = 100


class Node(NamedTuple):
    """A position with a seat's choices, or with a deal under way, or with neither at the end."""

    position: State
    choices: dict[int, Move]
    deal: Deal | None
    steps: int
    chance_steps: int

    @property
    def is_over(self) -> bool:
        return not (self.choices or self.deal)

    @property
    def actions(self) -> Iterable[int]:
        return self.deal.steps if self.deal else self.choices

    def notation(self, action: int) -> str:
        return self.deal.notation(action) if self.deal else str(self.choices[action])

    def __str__(self) -> str:
        """Solvers tell positions apart by this, so it has no history and no count of steps."""
        view = json.dumps(self.position.view(), separators=(",", ":"))
        if deal := self.deal:
            return f"{view}\n{deal.move} ... of {' '.join(str(word) for word, _ in deal.left)}"
        return f"{view}\ncut off" if self.is_over and self.position.actor is not None else view

    def __deepcopy__(self, memo: object) -> Self:
        """OpenSpiel clones a state by deep copy, and nothing here ever changes."""
        return self


class Tree:
    """One game with its options settled."""

    def __init__(self, encoding: Encoding[Any], max_steps: int) -> None:
        self.encoding, self.max_steps = encoding, max_steps
        self.width = _width(encoding.first)
        self.root = self._node(encoding.first, 0, 0, [])

    @property
    def is_zero_sum(self) -> bool:
        return self.encoding.reward == "win" and self.encoding.first.players > 1

    @property
    def bounds(self) -> tuple[float, float]:
        """The least and the most that a seat can be returned."""
        if self.encoding.reward == "points":
            least, most = self.encoding.score_bounds()
            # A game that is cut off may have banked nothing.
            return min(least, 0), max(most, 0)
        return self._for_share(0.0), 1.0

    def after(self, node: Node, action: int, played: list[Move] | None = None) -> Node:
        """`played` is given each move of the rules that this makes."""
        played = [] if played is None else played
        position, choices, deal, steps, chance_steps = node
        if action not in node.actions:
            raise _illegal(node, action)
        if deal:
            deal, chance_steps = deal.after(action), chance_steps + 1
            if not deal.is_done:
                going_on = deal if chance_steps < MOST_CHANCE_STEPS else None
                return Node(position, choices, going_on, steps, chance_steps)
            move = deal.move
        else:
            move, steps = choices[action], steps + 1
        played.append(move)
        return self._node(position.play(move), steps, chance_steps, played)

    def moves(self, actions: Iterable[int]) -> list[Move]:
        """The moves of the rules that these actions make from the start."""
        played: list[Move] = []
        node = self._node(self.encoding.first, 0, 0, played)
        for action in actions:
            node = self.after(node, action, played)
        return played

    def returns(self, node: Node) -> list[float]:
        position = node.position
        if not node.is_over:
            return [0.0] * position.players
        result = position.result()
        if self.encoding.reward == "points":
            if result:
                return list(map(float, result["scores"]))
            return [float(self.encoding.banked(position))] * position.players
        if not (result and (winners := result["winners"])):
            return [0.0] * position.players
        shares = ((seat in winners) / len(winners) for seat in range(position.players))
        return list(map(self._for_share, shares))

    def _for_share(self, share: float) -> float:
        """A share of the win, scaled so that a table's add up to 0 and a whole win is still 1."""
        players = self.encoding.first.players
        return (players * share - 1) / (players - 1) if players > 1 else share

    def _node(self, position: State, steps: int, chance_steps: int, played: list[Move]) -> Node:
        while isinstance(position.actor, int) and (move := self._unasked(position)):
            played.append(move)
            position = position.play(move)
        choices, deal = {}, None
        if position.actor == CHANCE:
            if chance_steps < MOST_CHANCE_STEPS:
                deal = Deal.begin(position.chance(), self.width)
        elif steps < self.max_steps:
            numbered = ((self.encoding.action(position, m), m) for m in position.legal_moves())
            choices = dict(sorted(dict(numbered).items()))
        return Node(position, choices, deal, steps, chance_steps)

    def _unasked(self, position: State) -> Move | None:
        """A forced move is asked for if it has an action.

        Otherwise a game whose every turn is forced would be chance with no end, and solvers that
        look through chance to the next choice would never come back.
        """
        encoding, move = self.encoding, self.encoding.automatic(position)
        if move is None or len(position.legal_moves()) > 1:
            return move
        return None if encoding.named(position, move) in encoding.actions else move


def _width(position: State) -> int:
    """The most outcomes of a chance step: in a game with no cards, the sides of its first die."""
    for _ in range(_FIRST_MOVES):
        if not isinstance(position.actor, int):
            break
        position = position.play(position.legal_moves()[0])
    request = position.chance() if position.actor == CHANCE else None
    if isinstance(request, Roll) and "draw" not in position.verbs:
        return max(2, request.sides)
    return _CARD_WIDTH


def _illegal(node: Node, action: int) -> IllegalMove:
    if node.is_over:
        return IllegalMove(f"The game is over, so action {action} cannot be played.")
    legal = (f"{each} ({node.notation(each)})" for each in node.actions)
    return IllegalMove(f"Action {action} cannot be played now. Try {listed(legal, 'or')}.")
