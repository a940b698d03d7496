"""Visitors: a profile for each, held by tokens that are stored only as digests."""

import secrets
from hashlib import sha256

from sqlalchemy import Connection, select

from pipsmith.core.state import Json
from pipsmith.store.database import Database
from pipsmith.store.schema import profiles, tokens


def new_token() -> str:
    return secrets.token_urlsafe(32)


def digest(token: str) -> str:
    """A token is 256 random bits, so it needs neither salt nor a slow hash."""
    return sha256(token.encode(errors="replace")).hexdigest()


class Profiles:
    def __init__(self, database: Database) -> None:
        self._database = database

    def create(self, preferences: Json) -> tuple[int, str]:
        """A new profile, and its first token."""
        with self._database.writing() as connection:
            made = connection.execute(profiles.insert().values(preferences=preferences))
            return made.lastrowid, _grant(connection, made.lastrowid)

    def reserve(self) -> int:
        """A number that no device will have."""
        with self._database.writing() as connection:
            return connection.execute(profiles.insert().values(preferences={})).lastrowid

    def grant(self, profile: int) -> str:
        """A token for one more device."""
        with self._database.writing() as connection:
            return _grant(connection, profile)

    def holder(self, token: str) -> int | None:
        query = select(tokens.c.profile).where(tokens.c.digest == digest(token))
        return next((row.profile for row in self._database.rows(query)), None)

    def preferences(self, profile: int) -> Json:
        query = select(profiles.c.preferences).where(profiles.c.id == profile)
        return dict(self._database.value(query))

    def prefer(self, profile: int, preferences: Json) -> None:
        change = profiles.update().where(profiles.c.id == profile).values(preferences=preferences)
        self._database.execute(change)


def _grant(connection: Connection, profile: int) -> str:
    token = new_token()
    connection.execute(tokens.insert().values(digest=digest(token), profile=profile))
    return token
