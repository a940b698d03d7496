"""Who sits where."""

from collections.abc import Sequence

from pipsmith.core.errors import BadOption
from pipsmith.core.game import Setup
from pipsmith.core.names import YOU, default_name, read_names
from pipsmith.core.record import Record
from pipsmith.core.text import counted, quoted
from pipsmith.store.matches import Seat

BOT_NAMES = ("Brass", "Copper", "Nickel", "Pewter", "Cobalt", "Zinc", "Bronze", "Steel")


def seat(setup: Setup, wanted: Sequence[Seat]) -> tuple[Seat, ...]:
    """Check the seats, and name those that have no name."""
    players = setup.first_state.players
    if len(wanted) != players:
        raise BadOption(f"This game has {counted(players, 'seat')}, not {len(wanted)}.")
    taken = {each.name.strip().casefold() for each in wanted}
    spare = (name for name in BOT_NAMES if name.casefold() not in taken)
    alone = sum(each.bot is None for each in wanted) == 1
    names = []
    for number, (name, bot) in enumerate(wanted):
        if bot is not None:
            setup.game.bot(bot)
        if name.strip():
            names.append(YOU if name.strip().casefold() == YOU.casefold() else name)
        elif bot:
            names.append(next(spare, default_name(number)))
        else:
            names.append(YOU if alone else default_name(number))
    clean = read_names(names, players)
    folded = [name.casefold() for name in clean]
    for name in clean:
        if folded.count(name.casefold()) > 1:
            raise BadOption(f"Two seats are called {quoted(name)}. Give each its own name.")
    return tuple(Seat(name, each.bot) for name, each in zip(clean, wanted, strict=True))


def usual(setup: Setup, *, real_dice: bool) -> list[Seat]:
    """One person against bots, or with real dice a table of people."""
    rivals = setup.first_state.players - 1
    return [Seat("")] + [Seat("", None if real_dice else "casual")] * rivals


def of(record: Record) -> list[Seat]:
    """A record has only names, so those that bots go by are taken for bots."""
    return [Seat(name, "casual" if name in BOT_NAMES else None) for name in record.names]
