"""Has a game's coach compile whatever it needs, by asking it about the opening of a game."""

from random import Random

from pipsmith.coach.advice import advise
from pipsmith.core.dealer import Dealer
from pipsmith.core.game import Game, random_bot
from pipsmith.core.state import CHANCE

_MOVES = 80


def warm_up(game: Game) -> None:
    state, dealer, random = game.set_up({}).first_state, Dealer("warm-up"), Random(0)
    for _ in range(_MOVES):
        if state.actor is None:
            return
        game.evaluator().standing(state)
        if state.actor == CHANCE:
            move = dealer.answer(state.chance())
            dealer.served(state.chance())
        else:
            advise(game, state)
            move = random_bot(state, random)
        state = state.play(move)
