"""Whose games are whose, on a device that several people may have shared."""

import json
from collections import Counter
from typing import NamedTuple

from pipsmith.core.game import Game
from pipsmith.core.names import YOU, default_name, name_key, reads_as_you
from pipsmith.core.text import listed, quoted
from pipsmith.learning.assessment import Assessment
from pipsmith.store.database import Database
from pipsmith.store.errors import NotFound
from pipsmith.store.played import Played, PlayedSeat
from pipsmith.store.profiles import Profiles

_MOST_SEATS = 100
_NAMELESS = frozenset(map(default_name, range(_MOST_SEATS)))
"""At a shared screen, "Player 2" may be someone else each time."""


class Player(NamedTuple):
    name: str
    key: str
    """Empty for the person whose device it is."""


OWN = Player(YOU, "")


class Assessed(NamedTuple):
    """One player's part in one game."""

    assessment: Assessment
    match: int | None = None
    played_at: float | None = None
    """A record has neither."""


class History(NamedTuple):
    games: list[Assessed]
    """The earliest first."""
    waiting: int
    """How many more the coach has yet to go over."""


class Players:
    """A seat is the device's own person's if it is called "You" or by the name that they gave.

    So is a seat that the device held alone, unless its name is one that has shared the screen.
    """

    def __init__(self, database: Database, profile: int) -> None:
        self.database, self.profile = database, profile
        self._played = Played(database, profile)
        self._own_name = name_key(Profiles(database).preferences(profile).get("name", ""))
        self._others: dict[str, Player] = {}
        names = self._played.names()
        for name, shared in names:
            if shared and not (self._is_own(name) or name in _NAMELESS):
                self._others.setdefault(name_key(name), Player(name, name_key(name)))
        has_own = not self._others or any(self._owner(*each) == OWN for each in names)
        self.everyone = [OWN] * has_own + sorted(self._others.values(), key=lambda each: each.key)

    def named(self, name: str) -> Player:
        """With no name, the device's own person or, if they have never played, the first other."""
        if not name:
            return self.everyone[0]
        if self._is_own(name):
            return OWN
        if (player := self._others.get(name_key(name))) is None:
            known = listed((each.name for each in self.everyone), "or")
            raise NotFound(f"Nobody called {quoted(name)} has shared this screen. Try {known}.")
        return player

    def history(self, game: Game, player: Player) -> History:
        seats = self._played.seats(game.id)
        held = Counter(each.match for each in seats)
        owners = {(each.name, held[each.match] > 1) for each in seats}
        theirs = {each for each in owners if self._owner(*each) == player}
        own = [each for each in seats if (each.name, held[each.match] > 1) in theirs]
        games = [found for each in own if (found := _assessed(each))]
        return History(games, sum(each.assessments is None for each in own))

    def _is_own(self, name: str) -> bool:
        return reads_as_you(name) or (bool(self._own_name) and name_key(name) == self._own_name)

    def _owner(self, name: str, shared: bool) -> Player | None:
        if self._is_own(name):
            return OWN
        return self._others.get(name_key(name), None if shared else OWN)


def _assessed(seat: PlayedSeat) -> Assessed | None:
    try:
        own = [each for each in json.loads(seat.assessments or "[]") if each["seat"] == seat.seat]
        return Assessed(Assessment.read(own[0]), seat.match, seat.played_at) if own else None
    except (ValueError, TypeError, LookupError):
        return None  # It is damaged, or in an earlier release's form and about to be renewed.
