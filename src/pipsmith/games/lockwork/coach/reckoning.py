"""The arithmetic of a crack that is being played with real cards."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Annotated

from pipsmith.core.errors import BadOption
from pipsmith.core.move import Move
from pipsmith.core.settings import Amount, Between, Positive
from pipsmith.core.state import Json, replace
from pipsmith.core.text import quoted, suggestion
from pipsmith.games.lockwork.coach.coverage import RECKONING
from pipsmith.games.lockwork.rules.cards import RANK
from pipsmith.games.lockwork.rules.catalogue import by_id, slug
from pipsmith.games.lockwork.rules.crack import CALL, Crack, Laid
from pipsmith.games.lockwork.rules.house import House, Vault
from pipsmith.games.lockwork.rules.notation import spelled

LARGEST_HAND = 20


@dataclass(frozen=True)
class Told:
    """A crack as a person types it. `core.settings.read` makes one, and checks its bounds."""

    number: Positive
    band: Amount
    """The vault's at this Heat, before crew and tools. So is the gap."""
    gap: Amount
    hand: str
    dial: int | None = None
    """Where the crack starts, unless given."""
    turns: Amount = 0
    chain: Amount = 0
    slipped: Annotated[int, Between(0, 100)] = 0
    last: str = ""
    crew: str = ""
    armed: str = ""
    complication: str = ""


def crack_of(told: Told, house: House) -> Crack:
    RECKONING.require("advise lockwork", house)
    limits = house.limits
    if told.band < limits.band_floor or told.gap < limits.gap_floor:
        raise BadOption(
            f"A band is at least {limits.band_floor}, and a gap at least {limits.gap_floor}."
        )
    hand = _items(told.hand, house, "card or tool", [*RANK, *house.gear])
    last = _items(told.last, house, "playing card", RANK)
    crew = _items(told.crew, house, "crew member", house.members)
    armed = _items(told.armed, house, "tool", house.gear)
    complication = _items(told.complication, house, "complication", by_id(house.complications))
    for name, items, most in (
        ("hand", hand, LARGEST_HAND),
        ("last", last, 1),
        ("crew", crew, limits.rail),
        ("complication", complication, 1),
    ):
        if len(items) > most:
            raise BadOption(f"{name} takes at most {most}, not {len(items)}.")
    if not hand:
        raise BadOption("The hand needs at least one card or tool, as in KH,9S,chalk.")
    if len(set(crew)) < len(crew):
        raise BadOption("Nobody is on the rail twice. Name each crew member once.")
    if (told.slipped or told.chain) and not last:
        raise BadOption("After a slip or a link the line is not empty, so give its last card.")
    vault = Vault(1, range(told.number, told.number + 1), told.band, told.gap)
    crack = Crack.begin(house, vault, told.number, crew + complication, ())
    # Of the line, only its last card and the number of slips bear on what comes next.
    line = [Laid(card, slipped=n < told.slipped) for card in last for n in range(told.slipped + 1)]
    return replace(
        crack.with_tools(tuple(sorted(set(armed)))),
        hand=hand,
        line=tuple(line),
        dial=crack.dial if told.dial is None else told.dial,
        turns=told.turns,
        chain=told.chain,
    )


def _items(text: str, house: House, what: str, known: Collection[str]) -> tuple[str, ...]:
    parts = (spelled(tuple(part.split()), house) for part in text.split(","))
    items = tuple(str(item) for part in parts for item in part)
    for item in items:
        if item not in known:
            names = [each for each in known if each not in RANK]
            cards = " Write a card as in KH or 10S." if len(names) < len(known) else ""
            others = f" {suggestion(slug(item), names)}" if names else ""
            raise BadOption(f"{quoted(item)} is not a {what}.{cards}{others}")
    return items


def reckoned(crack: Crack) -> Json:
    """Where every legal move leaves the dial. `band`, `gap` and `par` count every modifier."""
    view = crack.view()
    shown = ("number", "band", "gap", "par", "alarm", "turns", "dial", "zone")
    moves = [_outcome(crack, move) for move in crack.moves()]
    return {key: view[key] for key in shown} | {"exact": True, "moves": moves}


def _outcome(crack: Crack, move: Move) -> Json:
    after = crack if move == CALL else crack.turn(move)
    link = after.line[-1].link if move.verb == "play" else None
    return {
        "move": str(move),
        "dial": after.dial,
        "link": link.id if link else None,
        "zone": after.zone,
        "moved": after.dial - crack.dial,
        "multiplier": link.multiplier if link else 1,
        "chain": after.chain,
        "alarm": after.alarm,
        "trips": after.tripped,
    }
