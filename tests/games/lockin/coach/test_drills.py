from random import Random

import pipsmith
from pipsmith.games.lockin.coach.bots import casual
from pipsmith.games.lockin.coach.drills import varied


def seats_through(state, moves):
    seats = []
    for move in moves:
        state = state.play(move)
        seats += [state.turn] * (state.phase == "open")
    return seats


def test_a_varied_drill_leaves_every_turn_with_the_seat_that_had_it():
    start = state = pipsmith.new("lockin", players=3, house={"turn_order": "leader-first"})
    random, moves = Random(1), []
    while (state.round, state.phase) != (4, "miss"):
        by_chance = state.actor == "chance"
        moves.append(state.chance().sample(random) if by_chance else casual(state, random))
        state = state.play(moves[-1])
    proposals = [varied(start, moves, random) for _ in range(30)]
    assert any(each != moves for each in proposals)
    assert all(seats_through(start, each) == seats_through(start, moves) for each in proposals)
