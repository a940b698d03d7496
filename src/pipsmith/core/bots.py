"""What a bot is."""

from collections.abc import Callable
from random import Random
from typing import Any

from pipsmith.core.errors import BrokenGame, IllegalMove
from pipsmith.core.move import Move
from pipsmith.core.state import State

Bot = Callable[[Any, Random], Move]
"""Chooses the acting seat's move in a state, using no randomness but the one given."""


class BotBug(BrokenGame):
    """An illegal move, with the bot's name, so that a player does not take it for their own."""

    def __init__(self, level: str, error: IllegalMove) -> None:
        super().__init__(f"The game's bot {level} has a bug. {error}")


def random_bot(state: State, random: Random) -> Move:
    return random.choice(state.legal_moves())


def bot_move(bot: Bot, level: str, state: State, random: Random) -> Move:
    move = bot(state, random)
    try:
        return state.parse(move)
    except IllegalMove as error:
        raise BotBug(level, error) from None
