"""Reaches Lockwork positions through the public API, with a house to suit and a stacked deck."""

from collections import Counter

import pipsmith
from tests.games.script import steps


def deal(state, wanted=()):
    """Answer chance, with the wanted things first and otherwise from the front of the pool."""
    while state.actor == "chance":
        request, crack = state.chance(), state.view()["crack"]
        held, pool, first = Counter(crack["hand"] if crack else ()), list(request.pool), []
        for item in wanted:
            if held[item]:
                held[item] -= 1
            elif item in pool:
                first.append(pool.pop(pool.index(item)))
        state = state.play("draw " + " ".join(map(str, (first + pool)[: request.count])))
    return state


def go(state, script):
    """Play a script, dealing whatever it is about to need. Chance after its end is left waiting."""
    moves = steps(script)
    for number, move in enumerate(moves):
        if not move.startswith("draw"):
            state = deal(state, [word for later in moves[number:] for word in later.split()[1:]])
        state = state.play(move)
    return state


def dial(
    script="",
    *,
    number=90,
    band=2,
    gap=5,
    crew="appraiser",
    under=None,
    deck=(),
    edition=1,
    **house,
):
    """A script played on the first dial of job 2, `under` a complication or none.

    The deck is the plain 52, but for the suits in `deck`, and the tools that the script uses.
    The Appraiser, who moves no dial, is the crew unless others are named.
    """
    tools = [move.split()[1] for move in steps(script) if move.startswith("use")]
    house = {
        "jobs": {
            "dials": [1, 2],
            "number_from": [1, number],
            "number_spread": 0,
            "band": [50, band],
            "gap": [2, gap],
        },
        "loadouts": {"old-firm": {"crew": crew.split(), "deck": {"tools": tools, **dict(deck)}}},
        **({} if under else {"complications": {"sticky-dial": {"effect": {"red_divide": 1}}}}),
        **house,
    }
    state = pipsmith.new("lockwork", edition=edition, house=house)
    return go(state, f"call; draw {under or 'sticky-dial'}; leave; draw {number}; {script}")


def crack(state):
    return state.view()["crack"]


def moved(script, **options):
    """How far the script's last card moves the dial."""
    return crack(dial(script, **options))["line"][-1]["moved"]


def easy(*, heat=1, loadout="old-firm", rich=False, edition=1, **house):
    """A run in which every number is 2, ±2, and no complication moves the dial.

    So `call` cracks a dial for its standing Cut alone, `play 10S` trips the alarm, and with the
    Muscle `play AS` lands on the number. A `rich` run is paid 10,000 more a dial.
    """
    house = {
        "jobs": {"number_from": [2] * 8, "number_spread": 0, "band": [2] * 8, "gap": [2] * 8},
        "endless": {"number_step": 0, "band": 2},
        "heat": {"band_loss": [0] * 5},
        "cut": {"standing": 10_008 if rich else 8},
        "complications": {
            "guard-rotation": {"effect": {"start_add": 0}},
            "backspring" if edition == 1 else "hair-trigger": {"effect": {"card_drift": 0}},
        },
        **house,
    }
    return pipsmith.new("lockwork", edition=edition, heat=heat, loadout=loadout, house=house)


def before(job, state, each_dial="call"):
    """Crack every vault before this job, stopping with its complication still to be drawn."""
    while state.view()["job"] < job:
        at_fence = state.view()["fence"] or state.view()["phase"] == "complication"
        state = go(state, "leave" if at_fence else each_dial)
    return state
