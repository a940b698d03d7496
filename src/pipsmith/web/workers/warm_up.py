"""Jobs that nobody asked for, which make later ones quick."""

from importlib import import_module
from random import Random

from pipsmith.coach.advice import advise
from pipsmith.core.bots import random_bot
from pipsmith.core.dealer import Dealer
from pipsmith.core.game import Game
from pipsmith.core.state import CHANCE

_MOVES = 80


def load_tables() -> None:
    """Uploads and exports need them, and they take half a second to import."""
    import_module("pipsmith.tables.records")


def warm_up(game: Game) -> None:
    """Have a coach compile whatever it needs, by asking it about its newest edition's opening."""
    openings = [game.set_up({}, edition).first_state for edition in reversed(game.editions)]
    # Rollouts have nothing to compile, and would hold a worker for minutes.
    covered = (each for each in openings if not game.evaluator().uses_rollouts(each))
    state = next(covered, openings[0])
    dealer, random = Dealer("warm-up"), Random(0)
    for _ in range(_MOVES):
        if state.actor is None:
            return
        game.evaluator().seat_values(state)
        if state.actor == CHANCE:
            move = dealer.answer(state.chance())
            dealer.served(state.chance())
        else:
            advise(game, state)
            move = random_bot(state, random)
        state = state.play(move)
