"""The house's named entries: crew, tools, complications, loadouts and feats."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, TypeVar

from pipsmith.core.errors import BadOption
from pipsmith.core.settings import Amount, Positive
from pipsmith.core.text import quoted, suggestion
from pipsmith.games.lockwork.rules.cards import SUITS, card_of, in_order, read_card
from pipsmith.games.lockwork.rules.conditions import Rank
from pipsmith.games.lockwork.rules.effects import Effect

Ranks = tuple[Rank, ...]


@dataclass(frozen=True, kw_only=True)
class Entry:
    id: str
    name: str
    text: str
    published: bool = False
    house_keys: tuple[str, ...] = ()
    """The parts of a published entry that are house design."""

    def __post_init__(self) -> None:
        if not re.fullmatch("[a-z][a-z0-9-]{1,23}", self.id) or read_card(self.id):
            raise BadOption(
                f"The house id {quoted(self.id)} must be 2 to 24 small letters, digits or "
                "hyphens, starting with a letter, and must not read as a card."
            )


@dataclass(frozen=True, kw_only=True)
class Complication(Entry):
    effect: Effect


@dataclass(frozen=True, kw_only=True)
class Member(Entry):
    price: Amount
    effect: Effect


@dataclass(frozen=True, kw_only=True)
class Tool(Entry):
    price: Amount
    effect: Effect
    lasts: Literal["card", "crack"]


@dataclass(frozen=True)
class Deck:
    spades: Ranks = ()
    clubs: Ranks = ()
    hearts: Ranks = ()
    diamonds: Ranks = ()
    tools: tuple[str, ...] = ()

    @property
    def items(self) -> tuple[str, ...]:
        cards = [card_of(rank, suit) for suit in SUITS for rank in getattr(self, suit)]
        return in_order([*cards, *self.tools])


@dataclass(frozen=True, kw_only=True)
class Loadout(Entry):
    crew: tuple[str, ...]
    deck: Deck
    opened_by: str | None = None


@dataclass(frozen=True)
class Condition:
    when: Literal["call", "vault", "win"]
    chain_at_least: Amount = 0
    crew_at_least: Amount = 0
    dials_at_least: Amount = 0
    heat_at_least: Amount = 0
    job_at_least: Amount = 0
    falls_at_most: Amount | None = None
    falls_in_job_at_most: Amount | None = None
    deck_divisor: Positive | None = None
    all_exact: bool = False
    tools_at_least: Amount = 0


@dataclass(frozen=True, kw_only=True)
class Feat(Entry):
    condition: Condition


_E = TypeVar("_E", bound=Entry)


def by_id(entries: Iterable[_E]) -> dict[str, _E]:
    return {entry.id: entry for entry in entries}


def slug(name: str) -> str:
    """A name as people type it, spelled as an id.

    >>> slug("The Inside Man")
    'inside-man'
    """
    return re.sub(r"[\s_]+", "-", name.strip().lower()).removeprefix("the-")


def find_entry(entries: Iterable[_E], name: str, what: str) -> _E:
    """The entry with this id or name."""
    known = by_id(entries)
    for entry in known.values():
        if name == entry.id or slug(name) in (entry.id, slug(entry.name)):
            return entry
    raise BadOption(f"There is no {what} {quoted(name)}. {suggestion(slug(name), known)}")
