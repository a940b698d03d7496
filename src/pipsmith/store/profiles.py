"""Visitors: a profile for each, held by tokens that are stored only as digests."""

import secrets
import time
from collections.abc import Callable
from hashlib import sha256
from typing import Any

from sqlalchemy import Connection, Select, bindparam, exists, select

from pipsmith.core.state import Json
from pipsmith.store.database import Database
from pipsmith.store.schema import OWNER, profiles, tokens

_HOLDER = (
    select(profiles.c.id, profiles.c.preferences)
    .join(tokens)
    .where(tokens.c.digest == bindparam("digest"))
)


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
            profile = _insert(connection, preferences)
            return profile, _grant(connection, profile)

    def reserve(self) -> int:
        """A number that no device will have."""
        with self._database.writing() as connection:
            return _insert(connection, {})

    def grant(self, profile: int) -> str:
        """A token for one more device."""
        with self._database.writing() as connection:
            return _grant(connection, profile)

    def holder(self, token: str) -> tuple[int, Json] | None:
        """Its profile, with the preferences."""
        rows = self._database.rows(_HOLDER, {"digest": digest(token)})
        return (rows[0].id, dict(rows[0].preferences)) if rows else None

    def preferences(self, profile: int) -> Json:
        """None are left of a profile that has been deleted."""
        return dict(self._database.value(_preferences(profile)) or {})

    def revise(self, profile: int, revised: Callable[[Json], Json]) -> Json:
        """The preferences are saved whole, so each change must start from the last one's result."""
        with self._database.writing() as connection:
            lock_profile(connection, profile)
            preferences = revised(connection.execute(_preferences(profile)).scalar() or {})
            # A request that was under way as they were erased must not bring their name back.
            known = exists().where(tokens.c.profile == profile) | (profiles.c.id == OWNER)
            change = profiles.update().where(profiles.c.id == profile, known)
            connection.execute(change.values(preferences=preferences))
        return preferences


def _preferences(profile: int) -> Select[Any]:
    return select(profiles.c.preferences).where(profiles.c.id == profile)


def lock_profile(connection: Connection, profile: int) -> None:
    """Until the commit, so that what is read of a person's things still holds when they change."""
    query = select(profiles.c.id).where(profiles.c.id == profile)
    connection.execute(query.with_for_update(key_share=True))


def _insert(connection: Connection, preferences: Json) -> int:
    made = profiles.insert().values(preferences=preferences, used_at=time.time())
    profile: int = connection.execute(made.returning(profiles.c.id)).scalar_one()
    return profile


def _grant(connection: Connection, profile: int) -> str:
    token = new_token()
    connection.execute(tokens.insert().values(digest=digest(token), profile=profile))
    return token
