"""Houses that fix every number that the tests of Lockwork's table lean on."""

from pipsmith.core.settings import overlaid
from pipsmith.games.lockwork import GAME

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


_EFFECTS = {
    "crew": {
        "cat": {"slips": 1},
        "muscle": {"first_card_times": 2},
        "tailor": {"link": "smooth", "multiplier": 3},
        "painter": {"link": "shade", "multiplier": 1},
        "digger": {"chain_add": 1, "when": {"suit": "spades"}},
        "watchmaker": {"card_drift": 4, "when": {"colour": "black", "rank_at_most": 5}},
        "turncoat": {"red_goes_up": True, "when": {"colour": "red", "link": "any"}},
        "jeweller": {"standing_add": 14, "when": {"colour": "red"}},
        "gambler": {"chain_extra_percent": 50, "when": {"par": "past"}},
        "courier": {"standing_add": 20, "when": {"par": "within"}},
        "runner": {"hand_add": 1},
    },
    "tools": {
        "chalk": {"value_times": 2},
        "magnet": {"red_goes_up": True, "when": {"rank_at_least": 7}},
        "nitro": {"chain_extra_percent": 100, "band_add": -2},
    },
    "complications": {"hair-trigger": {"applications": 2, "when": {"link": "any"}}},
}
FULL_RAIL = "digger watchmaker turncoat jeweller courier"
TO_A_FULL_FENCE = (
    "draw 6; draw AS 2S KS 3H AD; call; draw hair-trigger; draw painter night-owl acrobat;"
    " draw nitro magnet; draw 10S KC 2C"
)


def second(crew=FULL_RAIL, jobs=2, tools=(), number=6, band=6, **changes):
    """Edition 2's entries, with `short`'s vaults. A recruit costs 40, and burns 3, 6, 9 and so on.

    The chain pays 0, 2, 6, 12 and 20, and then 10 more a link.
    """
    tables, fixed = GAME.tables(2), short(crew, jobs, tools)
    for kind, effects in _EFFECTS.items():
        for entry in tables[kind]:
            entry["effect"] = effects.get(entry["id"], entry["effect"])
            entry |= {"price": 40} if "price" in entry else {}
    del fixed["complications"]
    tables["loadouts"] = tables["loadouts"][:1]
    fixed["jobs"] |= {"number_from": [number] * jobs, "band": [band] * jobs}
    fixed["cut"] |= {"chain": [0, 2, 6, 12, 20], "chain_beyond": 10}
    fixed["fence"] |= {"crew_offers": 3, "card_offers": 3, "burn_step": 3, "dismissals": True}
    fixed["fence"] |= {"card_suits": ["spades", "clubs"], "card_ranks": list(range(1, 14))}
    fixed["heat"] = {"band_loss": [0] * 5, "standing_bonus": [0] * 5, "price_percent": [100] * 5}
    fixed["limits"] = {"hand": 5, "rail": 5, "par_floor": 3, "min_playing_cards": 10}
    return overlaid(overlaid(tables, fixed, "house"), changes, "house")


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


def with_muscle(effect, tools=()):
    """The number is 20, ±1, with a par of 3, and the Muscle has this effect and no other."""
    house = short("muscle", jobs=1, tools=tools, limits={"par_floor": 3})
    house["jobs"] |= {"number_from": [20], "band": [1]}
    return house | {"crew": {"muscle": {"effect": {"first_card_times": 1} | effect}}}


def closing():
    """The line starts at 23 and never stops, so the seventh turn brings it down to 19."""
    return with_muscle({"alarm_never_stops": True}, tools=["chalk"])


TO_THE_LAST_TURN = (
    "draw 20; draw AS 2H 3S 4H chalk",
    "play AS; draw 5S",
    "play 2H; draw 6H",
    "play 3S; draw 7S",
    "play 4H; draw 8H",
    "play 5S; draw 9S",
    "play 6H; draw 10H",
)
