"""Sets a Lock Dice table through the public API. Pins are written as digits: `51346`."""

import pipsmith
from tests.games.script import play

PLAIN = "12345"


def table(*locks, tool=1, skill=1, house=None, **variants):
    """Seat 0 starts. Each anchors on the first pin of their share, and the rest of it is 2, 4."""
    players, share = len(locks), 7 - len(locks[0])
    house = {"levels": {"tool": tool, "skill": skill}} | (house or {})
    state = pipsmith.new("lockdice", players=players, house=house, **variants)
    state = play(state, "dice 1; dice 1" + " 2" * (players - 1))
    for lock in locks:
        state = state.play("dice " + " ".join((lock[0] + "24")[:share]))
    for lock in locks:
        state = play(state, "anchor 1; dice " + " ".join(lock[1:]))
    return state


def against(lock, **options):
    """Seat 0 of three, having picked this lock of seat 1's."""
    return table(PLAIN, lock, PLAIN, **options).play("pick 2")


def attempts(state, *rolls):
    for dice in rolls:
        state = play(state, "roll; dice " + " ".join(dice))
    return state


def fail(state, lock):
    """A whole attack that sets nothing."""
    state = state.play(f"pick {lock}")
    while state.view()["attack"]:
        state = attempts(state, "?" * len(state.view()["attack"]["window"]))
    return state


def open_lock(state, lock, then="raise skill"):
    """A whole attack that sets every pin. `then` spends the level that this brings."""
    view = state.view()
    pins = view["challenge"] if lock == "challenge" else view["seats"][lock - 1]["lock"]
    state = state.play(f"pick {lock}")
    if state.actor == "chance":
        state = state.play("dice" + " 1" * state.chance().count)
    while attack := state.view()["attack"]:
        state = attempts(state, [str(pins[place]) for place in attack["window"]])
    return play(state, then)


def column(state, key):
    return [seat[key] for seat in state.view()["seats"]]


def pins_set(state):
    """Such as `xx.x.`, for the attack under way."""
    return "".join("x" if is_set else "." for is_set in state.view()["attack"]["set"])
