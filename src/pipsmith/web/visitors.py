"""Who is asking. A visitor is a token; an address grants nothing."""

from asyncio import Lock, to_thread
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal
from weakref import WeakValueDictionary

from pydantic import BaseModel

from pipsmith.core.state import Json
from pipsmith.store.database import Database
from pipsmith.store.profiles import Profiles, digest
from pipsmith.store.schema import OWNER
from pipsmith.web.keys import same_secret

Coaching = Literal["off", "ask", "always"]
Speed = Literal["normal", "fast", "instant"]

_TOKENS_KEPT = 10_000


class Preferences(BaseModel, frozen=True):
    name: str = ""
    coach: Coaching = "ask"
    speed: Speed = "normal"
    tables: dict[str, Json] = {}
    """The latest set-up of each game, which the set-up screen offers again."""
    names: tuple[str, ...] = ()
    """People who have played at this device, the latest first."""
    opened_network: bool = False
    """Whether the owner has ever let phones in, and so may need reminding after a restart."""


@dataclass(eq=False)
class Visitor:
    """One for each profile, so that a change of preference reaches all of its tabs."""

    id: int
    preferences: Preferences
    saving: Lock = field(default_factory=Lock, init=False, repr=False)

    @property
    def owner(self) -> bool:
        return self.id == OWNER


class Visitors:
    def __init__(self, database: Database, owner_key: str) -> None:
        self._profiles = Profiles(database)
        self._owner_key = owner_key
        self._by_token: dict[str, Visitor] = {}
        self._by_id: WeakValueDictionary[int, Visitor] = WeakValueDictionary()

    async def holding(self, token: str) -> Visitor | None:
        if known := self._by_token.get(digest(token)):
            return known
        owner = same_secret(token, self._owner_key)
        profile = OWNER if owner else await to_thread(self._profiles.holder, token)
        if profile is None:
            return None
        visitor = self._by_token[digest(token)] = await self.numbered(profile)
        if len(self._by_token) > _TOKENS_KEPT:
            del self._by_token[next(iter(self._by_token))]
        return visitor

    async def numbered(self, profile: int) -> Visitor:
        if known := self._by_id.get(profile):
            return known
        saved = await to_thread(self._profiles.preferences, profile)
        return self._by_id.setdefault(profile, Visitor(profile, Preferences(**saved)))

    async def welcome(self, preferences: Preferences) -> tuple[Visitor, str]:
        """A new visitor, and their token."""
        profile, token = await to_thread(self._profiles.create, preferences.model_dump())
        return await self.numbered(profile), token

    async def prefer(self, visitor: Visitor, **changes: object) -> None:
        await self.revise(visitor, lambda _: changes)

    async def revise(self, visitor: Visitor, changes: Callable[[Preferences], Json]) -> None:
        # The preferences are saved whole, so each change must start from the last one's result.
        async with visitor.saving:
            preferences = visitor.preferences.model_copy(update=changes(visitor.preferences))
            if preferences != visitor.preferences:
                await to_thread(self._profiles.prefer, visitor.id, preferences.model_dump())
                visitor.preferences = preferences
