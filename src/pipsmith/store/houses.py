"""The houses that one person has kept for one game."""

from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, select

from pipsmith.core.names import name_key
from pipsmith.core.state import Json
from pipsmith.core.text import quoted
from pipsmith.store.database import Database
from pipsmith.store.errors import Conflict
from pipsmith.store.profiles import lock_profile
from pipsmith.store.schema import houses

MOST_HOUSES = 100
UNNAMED = ""
"""The name of the one house that was played without being kept. The next such takes its place."""


class KeptHouse(NamedTuple):
    id: int
    name: str
    changes: Json


class KeptHouses:
    def __init__(self, database: Database, profile: int, game: str, edition: int) -> None:
        self._database, self._profile = database, profile
        self._owner = {"profile": profile, "game": game, "edition": edition}

    def _own(self) -> list[ColumnElement[bool]]:
        return [houses.c[name] == value for name, value in self._owner.items()]

    def all(self) -> list[KeptHouse]:
        """The newest first."""
        query = select(houses.c.id, houses.c.name, houses.c.changes).where(*self._own())
        return list(map(KeptHouse._make, self._database.rows(query.order_by(houses.c.id.desc()))))

    def keep(self, name: str, changes: Json, *, over: int | None = None) -> int:
        """In place of the house `over`, unless that has since been deleted. It gives the id."""
        with self._database.writing() as connection:
            lock_profile(connection, self._profile)
            names = self._names(connection)
            namesake = next((n for n in names if name_key(names[n]) == name_key(name)), None)
            over = namesake if name == UNNAMED else over if over in names else None
            if namesake not in (None, over):
                raise Conflict(f"You already have a house called {quoted(name)}.")
            row = {"name": name, "changes": changes}
            if over is not None:
                connection.execute(houses.update().where(houses.c.id == over), row)
                return over
            if name != UNNAMED and sum(map(bool, names.values())) >= MOST_HOUSES:
                raise Conflict(f"You can keep {MOST_HOUSES} houses for a game. Delete one first.")
            made = connection.execute(houses.insert().returning(houses.c.id), self._owner | row)
            return int(made.scalar_one())

    def delete(self, house: int) -> None:
        self._database.execute(houses.delete().where(*self._own(), houses.c.id == house))

    def _names(self, connection: Connection) -> dict[int, str]:
        rows = connection.execute(select(houses.c.id, houses.c.name).where(*self._own()))
        return {row.id: row.name for row in rows}
