"""The keys of an effect that can do nothing where they are put.

They are told and not refused, since a saved game may have them.
"""

from dataclasses import replace
from functools import lru_cache

from pipsmith.games.lockwork.rules.cards import JACK, RANK, is_red
from pipsmith.games.lockwork.rules.catalogue import Lasts
from pipsmith.games.lockwork.rules.conditions import When
from pipsmith.games.lockwork.rules.effects import CALL_KEYS, Effect
from pipsmith.games.lockwork.rules.links import Link

_NEVER = "its condition can never be met"
_RULED_OUT = "its condition rules out"


@lru_cache(maxsize=256)
def idle_keys(effect: Effect, lasts: Lasts | None = None) -> dict[str, str]:
    """Each with the reason. Only a tool has a `lasts`."""
    idle = _under(effect.when) if effect.when else {}
    if effect.when and not _cards_meeting(effect.when):
        idle = dict.fromkeys(effect.keys_in_use, _NEVER)
    if not effect.link:
        idle["multiplier"] = "it adds no link to multiply"
    if lasts:
        idle["start_add"] = "a tool comes too late to change where the dial starts"
    if lasts == "card":
        gone = "a tool for one card is gone before the alarm is judged"
        idle |= {"gap_add": gone, "alarm_never_stops": gone}
    return {key: idle[key] for key in effect.keys_in_use if key in idle}


@lru_cache(maxsize=256)
def working(effect: Effect, lasts: Lasts | None = None) -> Effect:
    """The effect without its idle keys."""
    idle = idle_keys(effect, lasts)
    if len(idle) == len(effect.keys_in_use):
        return Effect()
    return replace(effect, **{key: getattr(Effect, key) for key in idle})


def _under(when: When) -> dict[str, str]:
    cards, linked, idle = _cards_meeting(when), when.link not in (None, "none"), {}
    if linked or when.chain_at_least:
        idle["first_card_times"] = f"{_RULED_OUT} the opening card"
    if linked:
        idle["unlinked_times"] = f"{_RULED_OUT} a card that makes no link"
    if when.link == "none":
        idle["chain_add"] = f"{_RULED_OUT} a card that links"
    if when.par == "past":
        idle["spare_turn_cut"] = f"{_RULED_OUT} any turn to spare"
    if not any(RANK[card] >= JACK for card in cards):
        idle["face_value"] = f"{_RULED_OUT} every face card"
    if not any(map(is_red, cards)):
        idle["red_goes_up"] = f"{_RULED_OUT} every red card"
    if when.link == "none" and when.chain_at_least:
        idle |= dict.fromkeys(CALL_KEYS, "a line that ends with no link has no chain")
    return idle


def _cards_meeting(when: When) -> list[str]:
    cards = list(filter(when.fits, RANK))
    if when.link is None or when.link == "any" or when.link == "none":
        return cards
    link = Link(when.link, 1)
    return [card for card in cards if any(link.joins(last, card) for last in RANK)]
