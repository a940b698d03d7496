"""What crew, tools and complications do. The rules read these keys, never an entry's id."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from math import prod
from typing import Annotated, Literal, NamedTuple

from pipsmith.core.settings import Between
from pipsmith.games.lockwork.rules.cards import JACK, RANK, suit

Times = Annotated[int, Between(1, 100)]
Count = Annotated[int, Between(0, 100)]
Shift = Annotated[int, Between(-1000, 1000)]
LinkId = Literal["twin", "smooth", "step", "fifteen", "court"]

_JOINS: dict[LinkId, Callable[[str, str], bool]] = {
    "twin": lambda last, card: RANK[last] == RANK[card],
    "smooth": lambda last, card: suit(last) == suit(card),
    "step": lambda last, card: abs(RANK[last] - RANK[card]) == 1,
    "fifteen": lambda last, card: RANK[last] + RANK[card] == 15,
    "court": lambda last, card: min(RANK[last], RANK[card]) >= JACK,
}


class Link(NamedTuple):
    id: LinkId
    multiplier: int

    def joins(self, last: str, card: str) -> bool:
        return _JOINS[self.id](last, card)

    def __str__(self) -> str:
        return f"{self.id.title()} ×{self.multiplier}"


@dataclass(frozen=True)
class Effect:
    """A key left at its default does nothing. `edition-1.toml` shows where each one enters."""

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


def together(effects: Iterable[Effect]) -> Effect:
    """Several effects as one. Links never stack, so they are left out."""
    each = list(effects)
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
    )
