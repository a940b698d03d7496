"""When an effect holds, for those that do not always."""

from dataclasses import dataclass, field
from typing import Annotated, Literal, NamedTuple

from pipsmith.core.keys import about
from pipsmith.core.settings import Between
from pipsmith.games.lockwork.rules.cards import RANK, SUITS, SuitName, is_red, suit
from pipsmith.games.lockwork.rules.links import LINK_LABELS, LinkId

Rank = Annotated[int, Between(1, 13)]


class Moment(NamedTuple):
    """What a condition looks at: the card being played or, at a call, the last of the line."""

    card: str | None
    """None at a call on an empty line or a slipped card."""
    link: LinkId | None
    chain: int
    """As it stands: a card being played has yet to add to it."""
    within_par: bool
    """Counting that card's own turn."""


@dataclass(frozen=True)
class When:
    """Every part that is given must hold. Suit, colour and rank are those printed on the card."""

    suit: SuitName | None = field(default=None, metadata=about("Suit", "The card is of this suit."))
    colour: Literal["black", "red"] | None = field(
        default=None,
        metadata=about(
            "Colour", "The card is printed in this colour, whichever way it turns the dial."
        ),
    )
    rank_at_least: Rank | None = field(
        default=None,
        metadata=about("Lowest rank", "The card is of this rank or higher, from Ace 1 to King 13."),
    )
    rank_at_most: Rank | None = field(
        default=None,
        metadata=about("Highest rank", "The card is of this rank or lower, from Ace 1 to King 13."),
    )
    link: Literal[LinkId, "any", "none"] | None = field(
        default=None,
        metadata=about(
            "Link",
            "The card fires this link, any link or no link.",
            labels={**LINK_LABELS, "any": "any link", "none": "no link"},
        ),
    )
    chain_at_least: Annotated[int, Between(0, 100)] = field(
        default=0,
        metadata=about(
            "Shortest chain",
            "The chain has at least this many links, before a card being played adds to it.",
        ),
    )
    par: Literal["within", "past"] | None = field(
        default=None,
        metadata=about(
            "Par",
            "The turns taken, with the card's own, are within par or past it.",
            labels={"within": "within par", "past": "past par"},
        ),
    )

    def holds(self, moment: Moment) -> bool:
        card, link, chain, within_par = moment
        return (
            chain >= self.chain_at_least
            and self.par in (None, "within" if within_par else "past")
            and self.link in ((None, "any", link) if link else (None, "none"))
            and self.fits(card)
        )

    def fits(self, card: str | None) -> bool:
        if card is None:
            return not (self.suit or self.colour or self.rank_at_least or self.rank_at_most)
        return (
            (self.suit is None or SUITS[self.suit] == suit(card))
            and (self.colour is None or (self.colour == "red") == is_red(card))
            and (self.rank_at_least is None or RANK[card] >= self.rank_at_least)
            and (self.rank_at_most is None or RANK[card] <= self.rank_at_most)
        )
