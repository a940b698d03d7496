"""Who sits where."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import chain, count
from typing import Annotated, get_args, get_origin

from pipsmith.core.errors import BadOption
from pipsmith.core.game import Game, Setup
from pipsmith.core.names import NAME_LENGTH, YOU, default_name, name_key, read_name, reads_as_you
from pipsmith.core.settings import hints
from pipsmith.core.text import counted, quoted
from pipsmith.store.matches import Seat

BOT_NAMES = ("Brass", "Copper", "Nickel", "Pewter", "Cobalt", "Zinc", "Bronze", "Steel")
STAND_IN = "casual"
"""The bot that plays an empty or an absent player's seat."""


@cache
def seat_counts(game: Game) -> range:
    """How many can play."""
    players = hints(game.options).get("players")
    if get_origin(players) is Annotated:
        bounds = get_args(players)[1]
        return range(bounds.low, bounds.high + 1)
    usual = game.set_up({}).first_state.players
    return range(usual, usual + 1)


def check(setup: Setup, seats: Sequence[Seat]) -> None:
    players = setup.first_state.players
    if len(seats) != players:
        raise BadOption(f"This game has {counted(players, 'seat')}, not {len(seats)}.")


def is_own(game: Game, level: str) -> bool:
    """Whether a seat's level is a user's own bot, which may or may not be here to play."""
    return level != STAND_IN and level not in game.bots()


def stand_in_level(game: Game) -> str:
    """For play that must go on even if an added game has no bot of its own."""
    return STAND_IN if STAND_IN in game.bots() else "random"


def own_name(level: str) -> str:
    """What an own bot's seat is called, unless it is given a name.

    >>> own_name("mybots:thrifty"), own_name("PPO-2")
    ('Thrifty', 'PPO-2')
    """
    name = read_name(level.rpartition(":")[2][:NAME_LENGTH])
    return (name[:1].upper() + name[1:])[:NAME_LENGTH]


def with_bot(game: Game, seat: Seat, level: str) -> Seat:
    """It keeps a name that a person chose, but goes by no other bot's."""
    was_own = seat.bot and is_own(game, seat.bot) and seat.name.startswith(own_name(seat.bot))
    renamed = was_own or (is_own(game, level) and seat.name in BOT_NAMES)
    return Seat("" if renamed else seat.name, level)


def named(setup: Setup, wanted: Sequence[Seat]) -> tuple[Seat, ...]:
    """Check the seats, and name those that have no name."""
    check(setup, wanted)
    spare = _bot_names(wanted)
    alone = sum(each.bot is None for each in wanted) == 1
    seats: list[Seat] = []
    for number, each in enumerate(wanted):
        name = read_name(each.name)
        if reads_as_you(name):
            name = YOU
        elif not name and each.bot and is_own(setup.game, each.bot):
            taken = [YOU, *(other.name for other in (*seats, *wanted))]
            name = spare_name(own_name(each.bot) or default_name(number), taken)
        elif not name and each.bot:
            name = next(spare, default_name(number))
        elif not name and not each.absence:
            name = YOU if alone else default_name(number)
        seats.append(each._replace(name=name))
    uses = Counter(name_key(each.name) for each in seats)
    for each in seats:
        if each.name and uses[name_key(each.name)] > 1:
            raise BadOption(f"Two seats are called {quoted(each.name)}. Give each its own name.")
    return tuple(seats)


def require_bots(setup: Setup, seats: Sequence[Seat]) -> None:
    """For a new game. A saved one opens even if a bot cannot play it, so the seat can be freed.

    An own bot is checked where it is chosen, as a rematch keeps one that is not here.
    """
    for level in {each.bot for each in seats if each.bot and not is_own(setup.game, each.bot)}:
        setup.require_bot(level)


def bot_elsewhere(seat: Seat) -> str | None:
    """Who plays a seat in a record or in the terminal, where nobody can take an open one."""
    return STAND_IN if seat.absence == "vacant" else seat.bot


def _bot_names(seats: Sequence[Seat]) -> Iterator[str]:
    taken = {name_key(each.name) for each in seats}
    return (name for name in BOT_NAMES if name_key(name) not in taken)


def with_open_seats_named(seats: Sequence[Seat]) -> tuple[Seat, ...]:
    """Open seats stay open in a new game, under bots' names."""
    spare = _bot_names(seats)
    return tuple(
        each._replace(name=next(spare, default_name(number))) if each.absence == "vacant" else each
        for number, each in enumerate(seats)
    )


def spare_name(wanted: str, taken: Iterable[str]) -> str:
    """
    >>> spare_name("Cy", ["Ada"]), spare_name("Cy", ["Ada", "cy"])
    ('Cy', 'Cy (2)')
    """
    keys = set(map(name_key, taken))
    numbered = (f"{wanted[: NAME_LENGTH - 5]} ({number})" for number in count(2))
    return next(name for name in chain([wanted], numbered) if name_key(name) not in keys)


def told_apart(seats: Sequence[Seat]) -> tuple[Seat, ...]:
    """Records and saved games may hold names that differ only in ways that do not show."""
    names: list[str] = []
    for each in seats:
        names.append(spare_name(each.name, names) if each.name else "")
    return tuple(each._replace(name=name) for each, name in zip(seats, names, strict=True))


def usual_seats(setup: Setup, *, real_dice: bool) -> list[Seat]:
    """One person against bots, or with real dice a table of people."""
    rivals = setup.first_state.players - 1
    return [Seat("")] + [Seat("", None if real_dice else STAND_IN)] * rivals
