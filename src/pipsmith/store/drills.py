"""The drills that one player has answered, and when each is next due."""

from datetime import date
from typing import NamedTuple

from sqlalchemy import ColumnElement, select

from pipsmith.core.state import Json
from pipsmith.store.database import Database
from pipsmith.store.profiles import lock_profile
from pipsmith.store.schema import drills


class Answered(NamedTuple):
    source: str
    """Names the drill, by where it came from."""
    kind: str
    answers: int
    right_first: bool
    first_day: date
    last_day: date
    due_day: date | None
    """None for a fresh position that was right at once, and so has nothing to teach."""
    stability: float
    difficulty: float
    """These two are the scheduler's model of the player's memory."""


class KeptDrills:
    def __init__(self, database: Database, profile: int, player: str, game: str) -> None:
        self._database, self._profile = database, profile
        self._owner = {"profile": profile, "player": player, "game": game}

    def _own(self) -> list[ColumnElement[bool]]:
        return [drills.c[name] == value for name, value in self._owner.items()]

    def answered(self) -> dict[str, Answered]:
        query = select(*(drills.c[name] for name in Answered._fields)).where(*self._own())
        return {row.source: Answered._make(row) for row in self._database.rows(query)}

    def position(self, source: str) -> Json | None:
        query = select(drills.c.position).where(*self._own(), drills.c.source == source)
        position: Json | None = self._database.value(query)
        return position

    def keep(self, answered: Answered, position: Json) -> bool:
        """False if this answer has been given already, as by a second tap or a second device."""
        same = *self._own(), drills.c.source == answered.source
        with self._database.writing() as connection:
            lock_profile(connection, self._profile)
            before = connection.execute(select(drills.c.answers).where(*same)).scalar() or 0
            if answered.answers != before + 1:
                return False
            if before:
                connection.execute(drills.update().where(*same), answered._asdict())
            else:
                row = self._owner | answered._asdict() | {"position": position}
                connection.execute(drills.insert(), row)
        return True
