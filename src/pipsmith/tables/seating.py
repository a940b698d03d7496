"""Who sits where."""

from collections.abc import Sequence

from pipsmith.core.errors import BadOption
from pipsmith.core.game import Setup
from pipsmith.core.names import YOU, default_name, read_name
from pipsmith.core.record import Record
from pipsmith.core.text import counted, quoted
from pipsmith.store.matches import Seat

BOT_NAMES = ("Brass", "Copper", "Nickel", "Pewter", "Cobalt", "Zinc", "Bronze", "Steel")
STAND_IN = "casual"
"""The bot that plays an empty or an absent player's seat."""


def seat(setup: Setup, wanted: Sequence[Seat]) -> tuple[Seat, ...]:
    """Check the seats, and name those that have no name."""
    players = setup.first_state.players
    if len(wanted) != players:
        raise BadOption(f"This game has {counted(players, 'seat')}, not {len(wanted)}.")
    taken = {each.name.strip().casefold() for each in wanted}
    spare = (name for name in BOT_NAMES if name.casefold() not in taken)
    alone = sum(each.bot is None for each in wanted) == 1
    seats = []
    for number, each in enumerate(wanted):
        name = read_name(each.name)
        if each.bot is not None:
            setup.game.bot(each.bot)
        if name.casefold() == YOU.casefold():
            name = YOU
        elif not name and each.bot:
            name = next(spare, default_name(number))
        elif not name and not each.absence:
            name = YOU if alone else default_name(number)
        seats.append(each._replace(name=name))
    folded = [each.name.casefold() for each in seats]
    for each in seats:
        if each.name and folded.count(each.name.casefold()) > 1:
            raise BadOption(f"Two seats are called {quoted(each.name)}. Give each its own name.")
    return tuple(seats)


def usual(setup: Setup, *, real_dice: bool) -> list[Seat]:
    """One person against bots, or with real dice a table of people."""
    rivals = setup.first_state.players - 1
    return [Seat("")] + [Seat("", None if real_dice else "casual")] * rivals


def of(record: Record) -> list[Seat]:
    """A record has only names, so those that bots go by are taken for bots."""
    return [Seat(name, "casual" if name in BOT_NAMES else None) for name in record.names]
