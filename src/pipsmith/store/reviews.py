"""What the coach has made of matches that are over, kept so that it is worked out once."""

from typing import NamedTuple

from sqlalchemy import Table, select

from pipsmith.core.state import Json
from pipsmith.store.database import Database
from pipsmith.store.dialects import insert
from pipsmith.store.schema import assessments, reviews


class ReviewKey(NamedTuple):
    match: int
    number: int
    """Of its latest entry. Real dice that ended a game can still be retyped."""
    coach: str
    """Changes with the coach's code."""


class KeptReviews:
    def __init__(self, database: Database) -> None:
        self._database = database

    def read(self, key: ReviewKey) -> bytes | None:
        same = (reviews.c[name] == value for name, value in key._asdict().items())
        packed: bytes | None = self._database.value(select(reviews.c.packed).where(*same))
        return packed

    def keep(self, key: ReviewKey, packed: bytes) -> None:
        self._replace(reviews, key, {"packed": packed})

    def keep_assessments(self, key: ReviewKey, seats: list[Json]) -> None:
        """There are none for a match in which nothing counts, or that cannot be reviewed."""
        self._replace(assessments, key, {"seats": seats})

    def _replace(self, table: Table, key: ReviewKey, content: Json) -> None:
        row = key._asdict() | content
        with self._database.writing() as connection:
            made = insert(connection, table).values(row)
            connection.execute(made.on_conflict_do_update(index_elements=["match"], set_=row))
