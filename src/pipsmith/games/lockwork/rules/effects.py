"""What crew, tools and complications do. The rules read these keys, never an entry's id."""

from collections.abc import Container
from dataclasses import dataclass, field, fields
from functools import cached_property, lru_cache
from math import prod
from typing import Annotated

from pipsmith.core.keys import about
from pipsmith.core.settings import Between
from pipsmith.games.lockwork.rules.conditions import When
from pipsmith.games.lockwork.rules.links import LINK_LABELS, LinkId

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
LINK_KEYS = ("link", "multiplier")


@dataclass(frozen=True)
class Effect:
    """A key left at its default does nothing. `edition-2.toml` shows where each one enters."""

    start_add: Shift = field(
        default=0,
        metadata=about(
            "Dial starts higher by",
            "Every dial starts this much higher, or lower if it is negative.",
        ),
    )
    band_add: Shift = field(
        default=0,
        metadata=about(
            "Band wider by",
            "The band is this much wider on each side, or narrower if it is negative.",
        ),
    )
    gap_add: Shift = field(
        default=0,
        metadata=about(
            "Gap wider by",
            "The alarm line starts this much further away, or nearer if it is negative.",
        ),
    )
    par_add: Shift = field(
        default=0,
        metadata=about(
            "Par longer by", "Par is this many turns longer, or shorter if it is negative."
        ),
    )
    hand_add: Annotated[int, Between(-10, 10)] = field(
        default=0,
        metadata=about(
            "Extra cards in hand", "You hold this many more cards, or fewer if it is negative."
        ),
    )
    exact_add: Count = field(
        default=0,
        metadata=about(
            "Extra pay on the number", "A call exactly on the number pays this much more."
        ),
    )
    card_drift: Shift = field(
        default=0,
        metadata=about(
            "Jump after a card",
            "After a card's move the dial jumps up this far, or down if it is negative.",
        ),
    )
    slips: Count = field(
        default=0,
        metadata=about(
            "Slips", "This many cards can be slipped into the line face down in each crack."
        ),
    )
    value_times: Times = field(
        default=1,
        metadata=about("Card multiplier", "A card counts this many times, on top of any link."),
    )
    first_card_times: Times = field(
        default=1,
        metadata=about(
            "Opening card multiplier", "The first card of the line counts this many times."
        ),
    )
    unlinked_times: Times = field(
        default=1,
        metadata=about(
            "Unlinked card multiplier", "A card that makes no link counts this many times."
        ),
    )
    red_divide: Times = field(
        default=1,
        metadata=about(
            "Downward divisor",
            "A move that turns the dial down is divided by this, and rounded down.",
        ),
    )
    red_times: Times = field(
        default=1,
        metadata=about(
            "Downward multiplier",
            "A card that turns the dial down moves it this many times as far.",
        ),
    )
    applications: Times = field(
        default=1,
        metadata=about(
            "Moves per card", "A card makes its whole move this many times, in one turn."
        ),
    )
    reverse: bool = field(
        default=False,
        metadata=about(
            "Cards turn the other way", "Black cards turn the dial down, and red cards turn it up."
        ),
    )
    red_goes_up: bool = field(
        default=False,
        metadata=about("Red turns up", "Red cards turn the dial up, as black ones do."),
    )
    alarm_never_stops: bool = field(
        default=False,
        metadata=about(
            "Alarm never stops", "Past par, the alarm line keeps falling, right through the band."
        ),
    )
    face_value: Count | None = field(
        default=None,
        metadata=about(
            "Worth of a face card",
            "Jacks, Queens and Kings are worth this, though they link as printed.",
        ),
    )
    deal_par_plus: Count | None = field(
        default=None,
        metadata=about(
            "Cards dealt beyond par",
            "The deck runs dry once par and this many more playing cards have been drawn.",
        ),
    )
    link: LinkId | None = field(
        default=None,
        metadata=about(
            "Adds the link",
            "Cards can also make this link with the card before them.",
            labels=LINK_LABELS,
        ),
    )
    multiplier: Times = field(
        default=1,
        metadata=about(
            "Added link's multiplier", "A card that makes the added link counts this many times."
        ),
    )
    chain_add: Annotated[int, Between(0, 10)] = field(
        default=0,
        metadata=about(
            "Extra links of the chain", "A card that links adds this many more links to the chain."
        ),
    )
    standing_add: Count = field(
        default=0, metadata=about("Extra pay for a call", "A call pays this much more.")
    )
    chain_extra_percent: Annotated[int, Between(0, 1000)] = field(
        default=0,
        metadata=about(
            "Extra chain pay in percent", "The chain pays this much more: 100 doubles it."
        ),
    )
    tool_cut: Count = field(
        default=0,
        metadata=about(
            "Pay for each tool spent", "Each tool spent in a crack pays this at the call."
        ),
    )
    spare_turn_cut: Count = field(
        default=0,
        metadata=about(
            "Pay for each spare turn", "Each turn of par that is left at the call pays this."
        ),
    )
    when: When | None = field(
        default=None,
        metadata=about(
            "Only when",
            "Limits what it does to a card or a call; a call looks at the last card of the line.",
        ),
    )

    @cached_property
    def keys_in_use(self) -> list[str]:
        """What it does, whatever its condition."""
        keys = (each.name for each in fields(self) if getattr(self, each.name) != each.default)
        return [key for key in keys if key != "when"]

    @property
    def only_moves_cards(self) -> bool:
        return {*self.keys_in_use} <= {*CARD_KEYS, *LINK_KEYS}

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
