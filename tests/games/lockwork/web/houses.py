"""Houses that fix every number that the tests of Lockwork's table lean on."""

TOOLS = ["crowbar", "chalk", "mirror", "wax-impression", "shim", "penlight"]


def short(crew="muscle cat", jobs=2, tools=(), **changes):
    """A run of one dial a job. Every number is 6, ±6, so a call needs no card, and pays 100.

    The alarm line starts at 14, so with the Muscle a first black card from 7 up trips it.
    """
    return {
        "jobs": {
            "dials": [1] * jobs,
            "number_from": [6] * jobs,
            "number_spread": 0,
            "band": [6] * jobs,
            "gap": [2] * jobs,
        },
        "endless": {"dials": 1, "number_step": 0, "band": 6},
        "links": {"twin": 3, "smooth": 2},
        "cut": {"standing": 100, "standing_per_job": 0, "precision": [8], "chain": [0, 5]},
        "fence": {"card_price": 20, "burn_price": 3, "burn_step": 1}
        | {f"{kind}_offers": 2 for kind in ("crew", "tool", "card")},
        "complications": {
            "guard-rotation": {"effect": {"start_add": 1}},
            "backspring": {"effect": {"card_drift": 0}},
        },
        "loadouts": {"old-firm": {"crew": crew.split(), "deck": {"tools": list(tools)}}},
        **changes,
    }


def creeping(tools=("chalk", "crowbar", "mirror"), **changes):
    """The number is 20, ±1, and the line falls from 23 to 22 on the fourth turn."""
    house = short("cat appraiser", jobs=1, tools=tools, **changes)
    house["jobs"] |= {"number_from": [20], "band": [1]}
    return house


TO_THE_LINE = (
    "draw 20; draw KS 9C chalk crowbar mirror; play KS; draw AD; play 9C; draw 2D; use crowbar;"
    " draw 3D"
)
"""The dial is on 22, and any further turn brings the line down to it."""
