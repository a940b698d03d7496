"""The characters and foes of a room of rolls."""

import secrets
from typing import Literal, NamedTuple

from sqlalchemy import ColumnElement, Connection, Table, exists, select

from pipsmith.store.batches import Write
from pipsmith.store.database import Database
from pipsmith.store.dialects import insert
from pipsmith.store.schema import characters, devices, foes

Shown = Literal["defence", "verdict", "name", "nothing"]
"""The most that players are told of a foe. Each includes those after it."""


class Character(NamedTuple):
    id: int
    profile: int
    name: str
    virtues: dict[str, int]
    """Each one's rank."""
    modifier: int
    """For the next roll only."""


class Foe(NamedTuple):
    id: int
    name: str
    defence: int
    shown: Shown


def new_id() -> int:
    """Random, as a gap in a count would show a hidden foe. JavaScript can hold it exactly."""
    return secrets.randbits(52)


def spending(character: Character) -> Write:
    """Clears a modifier, in the transaction that saves the roll it was for."""
    change = characters.update().where(characters.c.id == character.id).values(modifier=0)
    return lambda connection: connection.execute(change)


class Rosters:
    def __init__(self, database: Database) -> None:
        self._database = database

    def characters(self, room: int) -> list[Character]:
        return self._characters(characters.c.room == room)

    def characters_of(self, profile: int) -> list[Character]:
        """In every room that a device has been in."""
        there = (devices.c.room == characters.c.room) & (devices.c.member == characters.c.profile)
        return self._characters(exists().where(there, devices.c.profile == profile))

    def _characters(self, which: ColumnElement[bool]) -> list[Character]:
        query = select(*(characters.c[name] for name in Character._fields)).where(which)
        return list(map(Character._make, self._database.rows(query)))

    def foes(self, room: int) -> list[Foe]:
        query = select(*(foes.c[name] for name in Foe._fields)).where(foes.c.room == room)
        return list(map(Foe._make, self._database.rows(query)))


def saving(room: int, one: Character | Foe) -> Write:
    def write(connection: Connection) -> None:
        row = insert(connection, _table(one)).values(room=room, **one._asdict())
        connection.execute(row.on_conflict_do_update(index_elements=["id"], set_=one._asdict()))

    return write


def deleting(one: Character | Foe) -> Write:
    table = _table(one)
    return lambda connection: connection.execute(table.delete().where(table.c.id == one.id))


def _table(one: Character | Foe) -> Table:
    return characters if isinstance(one, Character) else foes
