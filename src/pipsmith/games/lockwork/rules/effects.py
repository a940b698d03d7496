"""What crew, tools and complications do. The rules read these keys, never an entry's id."""

from collections.abc import Container
from dataclasses import dataclass, fields
from functools import cached_property, lru_cache
from math import prod
from typing import Annotated

from pipsmith.core.errors import BadOption
from pipsmith.core.settings import Between
from pipsmith.games.lockwork.rules.conditions import When
from pipsmith.games.lockwork.rules.links import LinkId

Times = Annotated[int, Between(1, 100)]
Count = Annotated[int, Between(0, 100)]
Shift = Annotated[int, Between(-1000, 1000)]

CARD_KEYS = (
    "face_value", "value_times", "first_card_times", "unlinked_times", "red_goes_up",
    "reverse", "red_divide", "red_times", "applications", "card_drift", "chain_add",
)  # fmt: skip
"""The keys that are read as a card is played."""
CALL_KEYS = ("standing_add", "exact_add", "chain_extra_percent", "tool_cut", "spare_turn_cut")
"""Those that are read at a call. All others shape the whole crack, and so take no condition."""


@dataclass(frozen=True)
class Effect:
    """A key left at its default does nothing. `edition-2.toml` shows where each one enters."""

    start_add: Shift = 0
    band_add: Shift = 0
    gap_add: Shift = 0
    par_add: Shift = 0
    hand_add: Annotated[int, Between(-10, 10)] = 0
    exact_add: Count = 0
    card_drift: Shift = 0
    slips: Count = 0
    value_times: Times = 1
    first_card_times: Times = 1
    unlinked_times: Times = 1
    red_divide: Times = 1
    red_times: Times = 1
    applications: Times = 1
    reverse: bool = False
    red_goes_up: bool = False
    alarm_never_stops: bool = False
    face_value: Count | None = None
    deal_par_plus: Count | None = None
    link: LinkId | None = None
    multiplier: Times = 1
    chain_add: Annotated[int, Between(0, 10)] = 0
    standing_add: Count = 0
    chain_extra_percent: Annotated[int, Between(0, 1000)] = 0
    tool_cut: Count = 0
    spare_turn_cut: Count = 0
    when: When | None = None

    def __post_init__(self) -> None:
        if self.when is None:
            return
        for key in self.keys_in_use:
            if key not in (*CARD_KEYS, *CALL_KEYS):
                raise BadOption(
                    f"An effect with {key} holds for the whole crack, so it cannot have a `when`."
                )

    @cached_property
    def keys_in_use(self) -> list[str]:
        """What it does, whatever its condition."""
        keys = (each.name for each in fields(self) if getattr(self, each.name) != each.default)
        return [key for key in keys if key != "when"]

    def uses_any(self, keys: Container[str]) -> bool:
        return any(key in keys for key in self.keys_in_use)


@lru_cache(maxsize=4096)
def together(*each: Effect) -> Effect:
    """Several effects as one, with their conditions met. Links never stack, so are left out."""
    faces = [effect.face_value for effect in each if effect.face_value is not None]
    deals = [effect.deal_par_plus for effect in each if effect.deal_par_plus is not None]
    return Effect(
        start_add=sum(effect.start_add for effect in each),
        band_add=sum(effect.band_add for effect in each),
        gap_add=sum(effect.gap_add for effect in each),
        par_add=sum(effect.par_add for effect in each),
        hand_add=sum(effect.hand_add for effect in each),
        exact_add=sum(effect.exact_add for effect in each),
        card_drift=sum(effect.card_drift for effect in each),
        slips=sum(effect.slips for effect in each),
        value_times=prod(effect.value_times for effect in each),
        first_card_times=prod(effect.first_card_times for effect in each),
        unlinked_times=prod(effect.unlinked_times for effect in each),
        red_divide=prod(effect.red_divide for effect in each),
        red_times=prod(effect.red_times for effect in each),
        applications=prod(effect.applications for effect in each),
        reverse=any(effect.reverse for effect in each),
        red_goes_up=any(effect.red_goes_up for effect in each),
        alarm_never_stops=any(effect.alarm_never_stops for effect in each),
        face_value=min(faces, default=None),
        deal_par_plus=min(deals, default=None),
        chain_add=sum(effect.chain_add for effect in each),
        standing_add=sum(effect.standing_add for effect in each),
        chain_extra_percent=sum(effect.chain_extra_percent for effect in each),
        tool_cut=sum(effect.tool_cut for effect in each),
        spare_turn_cut=sum(effect.spare_turn_cut for effect in each),
    )
