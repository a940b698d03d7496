"""An effect in a few words. They are read off its keys, so they stay true on a changed house."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from pipsmith.games.lockwork.rules.conditions import When
from pipsmith.games.lockwork.rules.effects import Effect
from pipsmith.games.lockwork.rules.links import Link

_GISTS: dict[str, Callable[[Any], str]] = {
    "start_add": "Start {:+}".format,
    "band_add": "Band {:+}".format,
    "gap_add": "Gap {:+}".format,
    "par_add": "Par {:+}".format,
    "hand_add": "Hand {:+}".format,
    "exact_add": "Exact {:+}".format,
    "card_drift": "Each card {:+}".format,
    "slips": lambda n: "Slip a card" if n == 1 else f"Slip {n} cards",
    "value_times": "Card ×{}".format,
    "first_card_times": "First card ×{}".format,
    "unlinked_times": "No link ×{}".format,
    "red_divide": "Moves down ÷{}".format,
    "red_times": "Moves down ×{}".format,
    "applications": "Move ×{}".format,
    "reverse": lambda _: "Reverses",
    "red_goes_up": lambda _: "Red cards go up",
    "alarm_never_stops": lambda _: "The alarm line never rests",
    "face_value": "Face cards count {}".format,
    "deal_par_plus": "Only par + {} cards".format,
    "chain_add": "Chain {:+}".format,
    "standing_add": "Cut {:+}".format,
    "tool_cut": "Each tool pays {}".format,
    "spare_turn_cut": "Spare turns pay {}".format,
    "chain_extra_percent": "Chain pays {:+}%".format,
}


@lru_cache(maxsize=256)
def gist(effect: Effect) -> str:
    """
    >>> gist(Effect(band_add=-1, link="step", multiplier=2))
    'Step ×2, Band −1'
    >>> gist(Effect(value_times=2, when=When(colour="black", par="past")))
    'Black, past par: card ×2'
    """
    parts = [str(Link(effect.link, effect.multiplier))] if effect.link else []
    parts += [_GISTS[key](getattr(effect, key)) for key in effect.keys_in_use if key in _GISTS]
    does = ", ".join(parts).replace("-", "−") or "No effect"
    condition = _condition(effect.when) if effect.when else ""
    return f"{condition}: {does}".capitalize() if condition else does


def _condition(when: When) -> str:
    links = {None: "", "any": "linked", "none": "no link"}
    parts = (
        when.suit,
        when.colour,
        when.rank_at_least and f"{when.rank_at_least} or more",
        when.rank_at_most and f"{when.rank_at_most} or less",
        links.get(when.link, when.link),
        when.chain_at_least and f"chain {when.chain_at_least}+",
        when.par and f"{when.par} par",
    )
    return ", ".join(part for part in parts if part)
