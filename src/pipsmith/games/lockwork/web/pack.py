"""Cards laid out by suit and rank, and what a player with real cards is to draw."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from pipsmith.core.chance import Draw
from pipsmith.core.text import counted, spaced
from pipsmith.games.lockwork.rules.cards import RANK, SUITS, card_of, pictured
from pipsmith.games.lockwork.rules.catalogue import Tool
from pipsmith.games.lockwork.rules.fence import SUPPLIES
from pipsmith.games.lockwork.rules.house import House
from pipsmith.games.lockwork.rules.state import Lockwork

_MOST_AT_FULL_SIZE = 12
"""Of the things that the Fence may be stocked from."""


class Stack(NamedTuple):
    """A card or a tool, and how many of it there are."""

    item: str
    name: str
    copies: int
    rank: str = ""
    tool: Tool | None = None


class Suit(NamedTuple):
    letter: str
    cards: tuple[Stack, ...]
    spoken: str


class Pack(NamedTuple):
    size: int
    suits: list[Suit]
    tools: list[Stack]
    first: str


def pack_of(house: House, items: tuple[str, ...], among: Iterable[str] = ()) -> Pack:
    """A suit keeps its row while `among` has any of it."""
    copies = Counter(items)
    letters = {item[-1] for item in (*copies, *among) if item in RANK}
    suits = [
        _suit(name, tuple(copies.get(card, 0) for card in _CARDS[name]))
        for name, letter in SUITS.items()
        if letter in letters
    ]
    tools = [Stack(t.id, t.name, copies[t.id], tool=t) for t in house.tools if t.id in copies]
    return Pack(len(items), suits, tools, next(iter(items), ""))


_CARDS = {suit: [card_of(rank, suit) for rank in range(1, 14)] for suit in SUITS}


@lru_cache(maxsize=1024)
def _suit(name: str, copies: tuple[int, ...]) -> Suit:
    counts = zip(_CARDS[name], copies, strict=True)
    cards = tuple(Stack(card, pictured(card), count, card[:-1]) for card, count in counts)
    left = ", ".join(each.rank for each in cards for _ in range(each.copies))
    return Suit(SUITS[name], cards, f"{name.capitalize()}: {left or 'none'}")


class Drawing:
    def __init__(self, state: Lockwork) -> None:
        draw, house = state.chance(), state.house
        assert isinstance(draw, Draw)
        pool, of_cards = tuple(map(str, draw.pool)), state.phase in ("deal", "cards")
        self.title = {
            "deal": f"Draw {counted(draw.count, 'card')}",
            "number": "The dial's number",
            "complication": "The complication",
            "crew": f"{draw.count} crew on offer",
            "tools": f"{counted(draw.count, 'tool')} on offer",
            "cards": f"{counted(draw.count, 'card')} on offer",
        }[state.phase]
        self.wanted, self.example = draw.count, f"as in {spaced(pool[: min(2, draw.count)])}"
        self.pack = pack_of(house, pool, state.deck if state.crack else ()) if of_cards else None
        self.other_items = () if of_cards else pool
        self.crowded = state.phase in SUPPLIES and len(pool) > _MOST_AT_FULL_SIZE
        self.held = spaced(map(house.name, state.crack.hand)) if state.crack else ""
