"""The options, house keys and effect keys that Lockwork's fast paths implement.

They are listed by hand, so that a new key stays uncovered until someone has checked the fast paths
against it. One that only the planner or only the reckoning implements goes in that one's Coverage.
"""

from pipsmith.core.coverage import Coverage

_ENTRY = "id name text published house_keys"
_EFFECT = (
    "start_add band_add gap_add par_add hand_add exact_add card_drift slips value_times"
    " first_card_times unlinked_times red_divide red_times applications reverse red_goes_up"
    " alarm_never_stops face_value deal_par_plus link multiplier chain_add standing_add tool_cut"
    " chain_extra_percent when.suit when.colour when.rank_at_least when.rank_at_most when.link"
    " when.chain_at_least when.par spare_turn_cut"
)
_TABLES = {
    "limits": "hand rail tools_in_deck band_floor gap_floor par_floor min_playing_cards",
    "links": "twin smooth",
    "jobs": "dials number_from number_spread band gap",
    "endless": "dials number_step band gap",
    "heat": "band_loss price_percent standing_bonus score_percent",
    "cut": "standing standing_per_job precision chain chain_beyond",
    "fence": (
        "crew_offers tool_offers card_offers card_suits card_ranks card_price burn_price burn_step"
        " refund_percent dismissals"
    ),
    "crew": f"{_ENTRY} price",
    "crew.effect": _EFFECT,
    "tools": f"{_ENTRY} price lasts",
    "tools.effect": _EFFECT,
    "complications": _ENTRY,
    "complications.effect": _EFFECT,
    "loadouts": f"{_ENTRY} crew opened_by",
    "loadouts.deck": "spades clubs hearts diamonds tools",
    "feats": _ENTRY,
    "feats.condition": (
        "when chain_at_least crew_at_least dials_at_least heat_at_least job_at_least falls_at_most"
        " falls_in_job_at_most deck_divisor all_exact tools_at_least"
    ),
}
_HOUSE = [f"{table}.{key}" for table, keys in _TABLES.items() for key in keys.split()]

PLANNER = Coverage("heat", "loadout", "hide_previews", *_HOUSE)
"""With its kernel, searcher and shopper."""
RECKONING = Coverage(*_HOUSE)
"""`advise lockwork` takes no options, and rebuilds a crack from only a part of its history."""
