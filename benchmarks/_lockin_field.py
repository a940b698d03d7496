"""The method for 3 to 8 players of Lock In, used for two, where its loss can be found exactly."""

from functools import partial

from pipsmith.games.lockin.coach.duel import strategy_loss
from pipsmith.games.lockin.coach.field import best_response
from pipsmith.games.lockin.coach.rivals import LIKELY, at_least, reach, share_against
from pipsmith.games.lockin.coach.solo import solo_press
from pipsmith.games.lockin.coach.tables import tables_for
from pipsmith.games.lockin.coach.turn import solve_turn


def field_loss(house, rounds, seat):
    """What it gives up against a rival who exploits it."""
    return strategy_loss(house, rounds, seat, partial(field_strategy, house, rounds))


def field_strategy(house, rounds, number, leads):
    """Its every choice in one turn."""
    tables, later = tables_for(house), rounds - number // 2 - 1
    first = number % 2 == 0
    rival = reach(house, later + first, after_you=first)[LIKELY]

    def worth(keys):
        return share_against(at_least(rival, keys)[None], at_least(rival, keys + 1)[None])

    ending = best_response(tables, later, worth, int(leads[0]), int(leads[-1]))
    return solve_turn(tables, ending).best(solo_press(house, later + 1))
