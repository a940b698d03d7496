"""Takes an erased person's names out of the matches and seats that others keep."""

import json
from collections.abc import Callable, Collection
from contextlib import suppress

from sqlalchemy import Connection, Text, cast, select

from pipsmith.core.names import YOU, name_key
from pipsmith.core.state import Json
from pipsmith.store.matches import Seat
from pipsmith.store.schema import handovers, matches, rooms, seats

FORMER_PLAYER = "Former player"
OWN_WORDS = ("player", "character", "virtue", "label")
"""The keys of a roll's note that are its roller's."""

# So that each process reads the match again.
_REWRITTEN = matches.update().values(seating=matches.c.seating + 1)
_SEAT = [cast(seats.c[name], Text) if "name" in name else seats.c[name] for name in Seat._fields]


def _former_player(seat: int) -> str:
    """The seats of a match need names that differ."""
    return f"{FORMER_PLAYER} {seat + 1}"


def _seats_in(connection: Connection, room: int) -> list[tuple[int, str, int, Seat]]:
    """Each with its match, that match's status, and its number."""
    query = select(matches.c.id, matches.c.status, seats.c.seat, *_SEAT).join_from(matches, seats)
    rows = connection.execute(query.where(matches.c.room == room))
    return [(match, status, number, Seat(*seat)) for match, status, number, *seat in rows]


def _lost_seats(connection: Connection, room: int, member: int) -> set[tuple[int, int, str]]:
    """The match, number and name of each seat that a member lost in the middle of play."""
    query = select(handovers.c.match, handovers.c.seat, handovers.c.name).join(matches)
    rows = connection.execute(query.where(matches.c.room == room, handovers.c.holder == member))
    return {(match, number, name) for match, number, name in rows}


def unname_member(connection: Connection, room: int, member: int, *, of_rolls: bool) -> None:
    """Their seats in play are left open, for a bot to play until someone takes them."""
    lost = _lost_seats(connection, room, member)
    for match, status, number, seat in _seats_in(connection, room):
        left_open = seat.holder is None and (match, number, seat.name) in lost
        if seat.holder == member or left_open:
            name = FORMER_PLAYER if of_rolls else _former_player(number)
            absence = "vacant" if status == "live" and not of_rolls else seat.absence
            _rewrite(
                connection, match, number, {"name": name, "holder_name": "", "absence": absence}
            )
            if of_rolls:
                _unname_roll(connection, match)
    for match, number, _ in lost:
        which = handovers.c.match == match, handovers.c.seat == number, handovers.c.holder == member
        connection.execute(handovers.update().where(*which), {"name": _former_player(number)})
    here = matches.c.room == room
    connection.execute(matches.update().where(here, matches.c.career == member), {"career": None})
    vacant = Seat("", absence="vacant")
    _rewrite_planned(connection, room, lambda _, seat: vacant if seat.holder == member else seat)


def unname_copies(connection: Connection, room: int, names: Collection[str]) -> None:
    """In a room that was made to try a decision again, where bots have others' names."""
    keys = {name_key(name) for name in names if name != YOU}

    def unnamed(number: int, seat: Seat) -> Seat:
        return seat._replace(name=_former_player(number)) if name_key(seat.name) in keys else seat

    for match, _, number, seat in _seats_in(connection, room):
        if (new := unnamed(number, seat)) != seat:
            _rewrite(connection, match, number, {"name": new.name})
    _rewrite_planned(connection, room, unnamed)


def forget_secrets(connection: Connection, room: int) -> None:
    """What a game master has hidden in the rolls that everyone sees."""
    noted = select(matches.c.id, cast(matches.c.note, Text)).where(matches.c.room == room)
    for match, written in connection.execute(noted).all():
        if (note := _read(written)).get("hidden_target") is not None:
            del note["hidden_target"]
            if note.get("shown") == "nothing":
                note.pop("foe_name", None)
            connection.execute(_REWRITTEN.where(matches.c.id == match), {"note": note})


def _rewrite(connection: Connection, match: int, number: int, changes: Json) -> None:
    connection.execute(
        seats.update().where(seats.c.match == match, seats.c.seat == number), changes
    )
    connection.execute(_REWRITTEN.where(matches.c.id == match))


def _unname_roll(connection: Connection, match: int) -> None:
    which = matches.c.id == match
    note = _read(connection.execute(select(cast(matches.c.note, Text)).where(which)).scalar())
    kept = {key: value for key, value in note.items() if key not in OWN_WORDS}
    connection.execute(matches.update().where(which), {"note": kept | {"player": FORMER_PLAYER}})


def _rewrite_planned(
    connection: Connection, room: int, change: Callable[[int, Seat], Seat]
) -> None:
    """The seats of a lobby and of the next game. Both stay in the row after they have been used."""
    for column in (rooms.c.lobby, rooms.c.next_seats):
        written = connection.execute(select(cast(column, Text)).where(rooms.c.id == room)).scalar()
        plan = _read(written)
        with suppress(KeyError, TypeError):
            plan["seats"] = [change(n, Seat(*seat)) for n, seat in enumerate(plan["seats"])]
            connection.execute(rooms.update().where(rooms.c.id == room), {column.name: plan})


def _read(written: str | None) -> Json:
    """Nothing, if it is damaged."""
    with suppress(ValueError):
        if isinstance(read := json.loads(written or "{}"), dict):
            return read
    return {}
