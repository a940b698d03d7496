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
from pipsmith.web.peers import Peers

Coaching = Literal["off", "ask", "always"]
Speed = Literal["normal", "fast", "instant"]

VISITOR_NOTICE = "visitor"
"""The first word of a notice. The profile whose preferences have changed follows."""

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
    revisions: int = field(default=0, init=False, repr=False)
    """How often this process has changed the preferences."""

    @property
    def owner(self) -> bool:
        return self.id == OWNER


class Visitors:
    def __init__(self, database: Database, owner_key: str, peers: Peers) -> None:
        self._profiles = Profiles(database)
        self._owner_key, self._peers = owner_key, peers
        self._by_token: dict[str, Visitor] = {}
        self._by_id: WeakValueDictionary[int, Visitor] = WeakValueDictionary()

    async def holding(self, token: str, *, trusting: bool = False) -> Visitor | None:
        """Another process may have erased a visitor, so memory is good only for the `trusting`."""
        key = digest(token)
        if trusting and (known := self._by_token.get(key)):
            return known
        before = self._by_token.get(key)
        revisions = before.revisions if before else 0
        if (found := await to_thread(self._holder, token)) is None:
            self._by_token.pop(key, None)
            return None
        visitor = self._by_token[key] = self._seen(*found, revisions)
        if len(self._by_token) > _TOKENS_KEPT:
            del self._by_token[next(iter(self._by_token))]
        return visitor

    def _holder(self, token: str) -> tuple[int, Json] | None:
        if same_secret(token, self._owner_key):
            return OWNER, self._profiles.preferences(OWNER)
        return self._profiles.holder(token)

    def _seen(self, profile: int, saved: Json, revisions: int) -> Visitor:
        """What was read gives way to a change that this process has made since `revisions`."""
        preferences = Preferences(**saved)
        visitor = self._by_id.setdefault(profile, Visitor(profile, preferences))
        if visitor.revisions == revisions:
            visitor.preferences = preferences
        return visitor

    async def numbered(self, profile: int) -> Visitor:
        if known := self._by_id.get(profile):
            return known
        return self._seen(profile, await to_thread(self._profiles.preferences, profile), 0)

    async def read_again(self, profile: int) -> None:
        """After another process has changed their preferences."""
        if known := self._by_id.get(profile):
            revisions = known.revisions
            self._seen(profile, await to_thread(self._profiles.preferences, profile), revisions)

    def forget(self, erased: Visitor) -> None:
        self._by_token = {key: it for key, it in self._by_token.items() if it.id != erased.id}

    async def welcome(self, preferences: Preferences) -> tuple[Visitor, str]:
        """A new visitor, and their token."""
        profile, token = await to_thread(self._profiles.create, preferences.model_dump())
        return self._seen(profile, preferences.model_dump(), 0), token

    async def prefer(self, visitor: Visitor, **changes: object) -> None:
        await self.revise(visitor, lambda _: changes)

    async def revise(self, visitor: Visitor, changes: Callable[[Preferences], Json]) -> None:
        def revised(preferences: Preferences) -> Preferences:
            return preferences.model_copy(update=changes(preferences))

        def revised_as_saved(saved: Json) -> Json:
            return revised(Preferences(**saved)).model_dump()

        async with visitor.saving:
            if revised(visitor.preferences) == visitor.preferences:
                return
            saved = await to_thread(self._profiles.revise, visitor.id, revised_as_saved)
            visitor.preferences = Preferences(**saved)
            visitor.revisions += 1
        await self._peers.tell(f"{VISITOR_NOTICE} {visitor.id}")
