"""An effect in a few words. They are read off its keys, so they stay true on a changed house."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from typing import Any

from pipsmith.games.lockwork.rules.cards import card_of
from pipsmith.games.lockwork.rules.conditions import When
from pipsmith.games.lockwork.rules.effects import CALL_KEYS, Effect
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
    "chain_add": lambda n: f"Chain {n + 1:+}",
    "standing_add": "{:+} Cut".format,
    "chain_extra_percent": "Chain {:+}%".format,
    "tool_cut": "Each tool: {:+} Cut".format,
    "spare_turn_cut": "Spare turn: {:+} Cut".format,
}
_OF_NAMED_CARDS: dict[str, Callable[[Any], str]] = {
    "value_times": "×{}".format,
    "red_goes_up": lambda _: "goes up",
}
"""For where a condition has already said which cards."""


@lru_cache(maxsize=256)
def gist(effect: Effect) -> str:
    """
    >>> gist(Effect(band_add=-1, link="step", multiplier=2))
    'Step ×2, band −1'
    >>> gist(Effect(value_times=2, when=When(colour="black", par="past")))
    'Past par: black ×2'
    >>> gist(Effect(chain_add=1, when=When(rank_at_most=5)))
    'A–5 link: chain +2'
    >>> gist(Effect(standing_add=14, when=When(colour="red")))
    'Call on red: +14 Cut'
    >>> gist(Effect(chain_extra_percent=50, when=When(chain_at_least=6)))
    'Chain 6+: pays +50%'
    """
    when, keys = effect.when or When(), [key for key in effect.keys_in_use if key in _GISTS]
    if effect.when and keys == ["red_goes_up"] and not when.colour:
        when = replace(when, colour="red")
    if effect.chain_add and not when.link and len(keys) == 1:
        when = replace(when, link="any")
    cards, moment = _cards(when), _moment(when)
    words = _GISTS | (_OF_NAMED_CARDS if cards else {})
    if effect.reverse and effect.red_goes_up:
        keys.remove("red_goes_up")
        words["reverse"] = lambda _: "Goes down" if cards else "All cards go down"
    if when.chain_at_least:
        words["chain_extra_percent"] = "Pays {:+}%".format
    parts = [words[key](getattr(effect, key)).replace("-", "−") for key in keys]
    links = [str(Link(effect.link, effect.multiplier))] if effect.link else []
    does = ", ".join([*links, *(part[0].lower() + part[1:] for part in parts)]) or "no effect"
    if cards and all(key in CALL_KEYS for key in keys):
        cards = f"call on {cards}"
    if cards and moment:
        does, cards = f"{cards} {does}", ""
    said = f"{moment or cards}: {does}" if moment or cards else does
    return said[0].upper() + said[1:]


def _cards(when: When) -> str:
    lowest, highest = when.rank_at_least or 1, when.rank_at_most or 13
    ranks = dict.fromkeys(card_of(rank, "spades")[:-1] for rank in (lowest, highest))
    kind = when.suit.removesuffix("s") if when.suit else when.colour or ""
    cards = f"{kind} {'–'.join(ranks)}".strip() if (lowest, highest) != (1, 13) else kind
    match when.link:
        case None:
            return cards
        case "any":
            return f"{cards or 'any'} link"
        case "none":
            return f"unlinked {cards or 'card'}"
        case link:
            return f"{cards} {link.title()}".strip()


def _moment(when: When) -> str:
    parts = (
        when.chain_at_least and f"chain {when.chain_at_least}+",
        when.par and f"{when.par} par",
    )
    return ", ".join(part for part in parts if part)
