"""The house's named entries: crew, tools, complications, loadouts and feats."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, TypeVar

from pipsmith.core.errors import BadOption
from pipsmith.core.keys import about
from pipsmith.core.pasted import plain
from pipsmith.core.settings import Amount, Positive
from pipsmith.core.text import quoted, suggestion
from pipsmith.games.lockwork.rules.cards import SUITS, card_of, in_order, read_card
from pipsmith.games.lockwork.rules.conditions import Rank
from pipsmith.games.lockwork.rules.effects import Effect

HEATS = ("I", "II", "III", "IV", "V")

Ranks = tuple[Rank, ...]
Lasts = Literal["card", "crack"]


@dataclass(frozen=True, kw_only=True)
class Entry:
    table = ""
    """The house's list that holds this kind."""

    id: str = field(
        metadata=about(
            "Short name", "What records and typed moves call it: small letters, digits and hyphens."
        )
    )
    name: str = field(metadata=about("Name", "What the players see it called."))
    text: str = field(
        default="",
        metadata=about(
            "Text", "What it tells the players; left empty or as published, it is written for you."
        ),
    )
    published: bool = field(
        default=False,
        metadata=about("Published", "Whether the published game has it.", hidden=True),
    )
    house_keys: tuple[str, ...] = field(
        default=(),
        metadata=about(
            "House design", "The parts of a published entry that are house design.", hidden=True
        ),
    )

    def __post_init__(self) -> None:
        if not re.fullmatch("[a-z][a-z0-9-]{1,23}", self.id) or read_card(self.id):
            raise BadOption(
                f"In house.{self.table}, the id {quoted(self.id)} must be 2 to 24 small letters, "
                "digits or hyphens, starting with a letter, and must not read as a card."
            )
        object.__setattr__(self, "name", self.name or self.id)

    @property
    def key(self) -> str:
        return f"house.{self.table}.{self.id}"


@dataclass(frozen=True, kw_only=True)
class Complication(Entry):
    table = "complications"

    effect: Effect = field(metadata=about("Effect", "What it does to every dial of its job."))


@dataclass(frozen=True, kw_only=True)
class Member(Entry):
    table = "crew"

    price: Amount = field(metadata=about("Price", "What they cost to recruit at Heat I."))
    effect: Effect = field(metadata=about("Effect", "What they do while they are on the rail."))


@dataclass(frozen=True, kw_only=True)
class Tool(Entry):
    table = "tools"

    price: Amount = field(metadata=about("Price", "What it costs at Heat I."))
    effect: Effect = field(metadata=about("Effect", "What it does once it is spent."))
    lasts: Lasts | None = field(
        default=None,
        metadata=about(
            "Lasts for",
            "How long it works; unless you say, for one card if all it changes is a card's move.",
            labels={"card": "the next card", "crack": "the rest of the crack"},
        ),
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.lasts is None:
            object.__setattr__(self, "lasts", "card" if self.effect.only_moves_cards else "crack")


def lasts(entry: Entry) -> Lasts | None:
    """None for all but a tool."""
    return entry.lasts if isinstance(entry, Tool) else None


@dataclass(frozen=True)
class Deck:
    spades: Ranks = field(
        default=(),
        metadata=about(
            "Spades",
            "The ranks of its spades, from Ace 1 to King 13; a rank given twice is two cards.",
        ),
    )
    clubs: Ranks = field(
        default=(),
        metadata=about(
            "Clubs",
            "The ranks of its clubs, from Ace 1 to King 13; a rank given twice is two cards.",
        ),
    )
    hearts: Ranks = field(
        default=(),
        metadata=about(
            "Hearts",
            "The ranks of its hearts, from Ace 1 to King 13; a rank given twice is two cards.",
        ),
    )
    diamonds: Ranks = field(
        default=(),
        metadata=about(
            "Diamonds",
            "The ranks of its diamonds, from Ace 1 to King 13; a rank given twice is two cards.",
        ),
    )
    tools: tuple[str, ...] = field(
        default=(), metadata=about("Tools", "The short names of the tools that it starts with.")
    )

    @property
    def items(self) -> tuple[str, ...]:
        cards = [card_of(rank, suit) for suit in SUITS for rank in getattr(self, suit)]
        return in_order([*cards, *self.tools])


@dataclass(frozen=True, kw_only=True)
class Loadout(Entry):
    table = "loadouts"

    crew: tuple[str, ...] = field(
        metadata=about("Crew", "The short names of those who start on the rail, from the left.")
    )
    deck: Deck = field(metadata=about("Deck", "The cards and tools that the run starts with."))
    opened_by: str | None = field(
        default=None,
        metadata=about(
            "Opened by", "The short name of the feat that opens it; with none, it is always open."
        ),
    )


@dataclass(frozen=True)
class Condition:
    when: Literal["call", "vault", "win"] = field(
        metadata=about(
            "Tested",
            "The moment at which all the rest must hold.",
            labels={"call": "at every call", "vault": "as a vault opens", "win": "at the win"},
        )
    )
    chain_at_least: Amount = field(
        default=0,
        metadata=about(
            "Shortest chain", "The dial is called on a chain of at least this many links."
        ),
    )
    crew_at_least: Amount = field(
        default=0, metadata=about("Fewest crew", "At least this many crew are on the rail.")
    )
    dials_at_least: Amount = field(
        default=0,
        metadata=about("Fewest dials", "At least this many dials of the vault have been cracked."),
    )
    heat_at_least: Amount = field(
        default=0, metadata=about("Lowest Heat", "The run is at this Heat or above, from 1 to 5.")
    )
    job_at_least: Amount = field(
        default=0, metadata=about("Earliest job", "It is this job or a later one.")
    )
    falls_at_most: Amount | None = field(
        default=None,
        metadata=about("Most falls in the run", "No more than this many crew have taken the fall."),
    )
    falls_in_job_at_most: Amount | None = field(
        default=None,
        metadata=about(
            "Most falls in the job", "No more than this many crew have taken the fall on this job."
        ),
    )
    deck_divisor: Positive | None = field(
        default=None,
        metadata=about(
            "Deck thinned to one in",
            "The deck holds no more than one card for every so many that it started with.",
        ),
    )
    all_exact: bool = field(
        default=False,
        metadata=about(
            "Every dial exact", "Each dial of the vault so far was called exactly on its number."
        ),
    )
    tools_at_least: Amount = field(
        default=0, metadata=about("Fewest tools", "The deck holds at least this many tools.")
    )


@dataclass(frozen=True, kw_only=True)
class Feat(Entry):
    table = "feats"

    condition: Condition = field(
        metadata=about("Condition", "What earns it; every part that is given must hold.")
    )


_E = TypeVar("_E", bound=Entry)


def by_id(entries: Iterable[_E]) -> dict[str, _E]:
    return {entry.id: entry for entry in entries}


def slug(name: str) -> str:
    """A name as people type it, spelled as an id.

    >>> slug("The Inside Man")
    'inside-man'
    """
    return re.sub(r"[\s_,;]+", "-", plain(name).strip().lower()).removeprefix("the-")


def find_entry(entries: Iterable[_E], name: str, what: str) -> _E:
    """The entry with this id or name."""
    known = by_id(entries)
    for entry in known.values():
        if name == entry.id or slug(name) in (entry.id, slug(entry.name)):
            return entry
    raise BadOption(f"There is no {what} {quoted(name)}. {suggestion(slug(name), known)}")
