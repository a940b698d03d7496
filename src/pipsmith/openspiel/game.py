"""OpenSpiel's game and state, and their registration."""

import logging
from collections.abc import Mapping
from typing import Any, ClassVar

import pyspiel
from open_spiel.python.observation import IIGObserverForPublicInfoGame

from pipsmith.core.errors import BadOption, blame
from pipsmith.core.game import Game
from pipsmith.core.keys import keys
from pipsmith.core.names import read_names
from pipsmith.core.parts import has_part
from pipsmith.core.record import FilePath, Record
from pipsmith.core.registry import shelf
from pipsmith.core.state import State
from pipsmith.openspiel.observer import RowObserver
from pipsmith.openspiel.parameters import Parameters, defaults, load
from pipsmith.openspiel.tree import MOST_CHANCE_STEPS, Node, Tree

_CHANCE, _TERMINAL = int(pyspiel.PlayerId.CHANCE), int(pyspiel.PlayerId.TERMINAL)


def register_games() -> None:
    """Each game with an `env.py`. One that is broken spoils no other."""
    for game in shelf():
        if not has_part(game.package, "env"):
            continue
        try:
            unnamed = defaults(game)
            game_type = _game_type(game, unnamed, load(game, unnamed, unnamed).tree)
        except Exception as error:
            log = logging.getLogger(__name__)
            log.warning("The game %s is left out of OpenSpiel. %s", game.id, blame(error))
            continue
        # OpenSpiel lets go of this after Python has shut down. Freeing a function then would
        # crash, and a class, which refers to itself, is not freed.
        maker = type(SpielGame.__name__, (SpielGame,), {"_game": game, "_unnamed": unnamed})
        pyspiel.register_game(game_type, maker)


def _game_type(game: Game, unnamed: Parameters, tree: Tree) -> Any:
    kinds, seats = pyspiel.GameType, keys(game.options).get("players")
    players = tree.encoding.first.players
    return kinds(
        short_name=f"pipsmith_{game.id}",
        long_name=f"pipsmith {game.title}",
        dynamics=kinds.Dynamics.SEQUENTIAL,
        chance_mode=kinds.ChanceMode.EXPLICIT_STOCHASTIC,
        information=kinds.Information.PERFECT_INFORMATION,
        utility=kinds.Utility.ZERO_SUM if tree.is_zero_sum else kinds.Utility.GENERAL_SUM,
        reward_model=kinds.RewardModel.TERMINAL,
        max_num_players=max(seats.choices or [seats.bounds.high]) if seats else players,
        min_num_players=min(seats.choices or [max(1, seats.bounds.low)]) if seats else players,
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=unnamed,
    )


class SpielGame(pyspiel.Game):
    _game: ClassVar[Game]
    _unnamed: ClassVar[Parameters]

    def __init__(self, given: Parameters) -> None:
        self._setup, tree, parameters = load(self._game, given, self._unnamed)
        self._tree = tree
        least, most = tree.bounds
        info = pyspiel.GameInfo(
            num_distinct_actions=len(tree.encoding.actions),
            max_chance_outcomes=tree.width,
            num_players=tree.encoding.first.players,
            min_utility=least,
            max_utility=most,
            utility_sum=0.0 if tree.is_zero_sum else None,
            max_game_length=tree.max_steps,
        )
        super().__init__(_game_type(self._game, self._unnamed, tree), info, parameters)

    def new_initial_state(self) -> "SpielState":
        return SpielState(self, self._tree.root)

    def max_chance_nodes_in_history(self) -> int:
        return MOST_CHANCE_STEPS

    def make_py_observer(self, kind: Any = None, params: Mapping[str, object] | None = None) -> Any:
        """Nothing is private, so with perfect recall a seat sees the history of actions."""
        if isinstance(kind, Mapping):  # With no kind, OpenSpiel's C++ gives the parameters first.
            kind, params = None, kind
        if params:
            raise BadOption("An observer of pipsmith's games takes no parameters.")
        if kind is None or (kind.public_info and not kind.perfect_recall):
            return RowObserver(self._tree.encoding)
        return IIGObserverForPublicInfoGame(kind, None)

    def __reduce__(self) -> tuple[Any, ...]:
        return _loaded, (str(self),)


class SpielState(pyspiel.State):
    """OpenSpiel copies and pickles a state's attributes, so its node is the only one."""

    def __init__(self, game: SpielGame, node: Node) -> None:
        super().__init__(game)
        self._node = node

    @property
    def position(self) -> State:
        """pipsmith's own state. It takes a roll or a draw once the whole of it has been dealt."""
        return self._node.position

    def save(self, path: FilePath) -> None:
        """Write the game so far as a record."""
        moves = tuple(map(str, self._tree.moves(self.history())))
        names = read_names(None, self.position.players)
        Record(self.get_game()._setup, names, moves).save(path)

    def current_player(self) -> int:
        node = self._node
        if node.deal:
            return _CHANCE
        seat = node.position.actor
        return seat if node.choices and isinstance(seat, int) else _TERMINAL

    def is_terminal(self) -> bool:
        return self._node.is_over

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return self._node.deal.chances() if self._node.deal else []

    def returns(self) -> list[float]:
        return self._tree.returns(self._node)

    def __str__(self) -> str:
        return str(self._node)

    def __reduce__(self) -> tuple[Any, ...]:
        return _replayed, (self.get_game(), self.history())

    def __deepcopy__(self, memo: object = None) -> Any:
        return self.clone()

    __copy__ = __deepcopy__

    @property
    def _tree(self) -> Tree:
        tree: Tree = self.get_game()._tree
        return tree

    def _legal_actions(self, player: int) -> list[int]:
        return list(self._node.choices)

    def _apply_action(self, action: int) -> None:
        self._node = self._tree.after(self._node, action)

    def _action_to_string(self, player: int, action: int) -> str:
        """The move that it makes here. Any other action has the name that its encoding gives it."""
        if player == self.current_player() and action in self._node.actions:
            return self._node.notation(action)
        if player == _CHANCE:
            return f"outcome {action}"
        named = list(self._tree.encoding.actions)
        return str(named[action]) if 0 <= action < len(named) else f"action {action}"


def _loaded(game: str) -> Any:
    """A pickle names this function, so reading it in a new process registers the games."""
    return pyspiel.load_game(game)


def _replayed(game: SpielGame, actions: list[int]) -> SpielState:
    state = game.new_initial_state()
    for action in actions:
        state.apply_action(action)
    return state
