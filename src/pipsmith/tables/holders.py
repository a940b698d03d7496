"""Who holds which seat and by what name, as people come and go. Nothing here saves a change."""

from collections.abc import Mapping, Sequence

from pipsmith.core.names import YOU, name_key
from pipsmith.store.errors import Conflict
from pipsmith.store.matches import Handover, Seat

NAMELESS_HOST = "Host"

Seats = tuple[Seat, ...]


def default_member_name(member: int, host: int) -> str:
    return NAMELESS_HOST if member == host else "A guest"


def names_for(viewer: int, seats: Sequence[Seat]) -> tuple[str, ...]:
    """A seat called "You" is so only to the person who holds it."""

    def to_others(seat: Seat) -> str:
        taken = any(name_key(other.name) == name_key(seat.holder_name) for other in seats)
        return NAMELESS_HOST if taken or not seat.holder_name else seat.holder_name

    return tuple(to_others(s) if s.name == YOU and s.holder != viewer else s.name for s in seats)


def given_to(seats: Sequence[Seat], member: int, name: str = "") -> Seats:
    """Whoever sets up a game holds each person's seat that nobody else does."""
    unheld = {seat for seat in seats if not (seat.bot or seat.absence or seat.holder)}
    return tuple(s._replace(holder=member, holder_name=name) if s in unheld else s for s in seats)


def with_holders_names(seats: Sequence[Seat], names: Mapping[int, str]) -> Seats:
    return tuple(
        seat._replace(holder_name=names.get(seat.held_by, seat.holder_name))
        if seat.held_by
        else seat
        for seat in seats
    )


def replaced(seats: Sequence[Seat], number: int, seat: Seat) -> Seats:
    return (*seats[:number], seat, *seats[number + 1 :])


def renamed(seats: Sequence[Seat], member: int, old: str, new: str) -> Seats:
    """A seat that went by its holder's name takes the new one."""
    return tuple(
        seat._replace(name=new) if seat.held_by == member and seat.name == old else seat
        for seat in seats
    )


def seated(seats: Sequence[Seat], member: int, name: str) -> Seats:
    """Someone who arrives gets back the seats that they left, or else takes an open one."""
    vacant = [number for number, seat in enumerate(seats) if seat.absence == "vacant"]
    if not vacant:
        raise Conflict("Someone has taken the last seat. You can still watch.")
    own = [number for number in vacant if seats[number].holder == member]
    if len(own) > 1 and all(seats[number].name for number in own):
        return tuple(s._replace(absence=None) if n in own else s for n, s in enumerate(seats))
    # The same name on a new device is most likely the same person.
    named = [number for number in vacant if name_key(seats[number].name) == name_key(name)]
    unclaimed = [number for number in vacant if seats[number].holder is None]
    best_first = [*own, *named, *unclaimed, *vacant]
    return replaced(seats, best_first[0], Seat(name, holder=member))


def vacated(seat: Seat, *, in_play: bool, kept_for: int | None = None) -> Seat:
    """In play it keeps the name that its score is under."""
    return (seat if in_play else Seat(""))._replace(bot=None, holder=kept_for, absence="vacant")


def left_by(seats: Sequence[Seat], member: int, *, in_play: bool) -> Seats:
    return tuple(
        vacated(seat, in_play=in_play, kept_for=member) if seat.held_by == member else seat
        for seat in seats
    )


def among(seats: Sequence[Seat], names: Mapping[int, str]) -> Seats:
    """Seats from between games, for the people who are in the room now and by their names now."""
    for seat in seats:
        if seat.held_by and seat.held_by not in names:
            seats = left_by(seats, seat.held_by, in_play=False)
        elif seat.held_by and names[seat.held_by]:
            seats = renamed(seats, seat.held_by, seat.holder_name, names[seat.held_by])
    return with_holders_names(seats, names)


def taken_back(seats: Sequence[Seat], member: int) -> Seats:
    return tuple(seat._replace(absence=None) if seat.held_by == member else seat for seat in seats)


def handed_over(before: Sequence[Seat], after: Sequence[Seat], moves: int) -> list[Handover]:
    """The seats that their holders lose. One that keeps its name has only changed device."""
    return [
        Handover(number, moves, old.name, old.holder)
        for number, (old, new) in enumerate(zip(before, after, strict=True))
        if old.holder is not None
        and new.holder != old.holder
        and (new.holder is None or name_key(new.name) != name_key(old.name))
    ]


def after_game(seats: Sequence[Seat]) -> Seats:
    """No bot stands in any longer, and no open seat goes by the name of someone who has gone."""
    return tuple(
        vacated(seat, in_play=False, kept_for=seat.holder)
        if seat.absence == "vacant"
        else seat._replace(absence=None)
        for seat in seats
    )
