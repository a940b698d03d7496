"""Whose games are whose, on a device that several people may have shared."""

import json
from collections import Counter, defaultdict
from typing import NamedTuple

from pipsmith.core.game import Game
from pipsmith.core.names import YOU, default_name, name_key
from pipsmith.core.text import listed, quoted
from pipsmith.learning.assessment import Assessment
from pipsmith.store.database import Database
from pipsmith.store.errors import NotFound
from pipsmith.store.played import Company, Played, PlayedSeat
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
    left_out: int
    """How many more the coach has gone over, and found nothing in that counts."""
    under_house_rules: list[Assessed]
    """They make drills, but their errors and luck are those of another game."""


class Players:
    """A seat is the device's own person's if it is called "You" or by the name that they gave.

    So is any name that first played alone, unless it has since sat beside that person.
    """

    def __init__(self, database: Database, profile: int) -> None:
        self.database, self.profile = database, profile
        self._played = Played(database, profile)
        given = Profiles(database).preferences(profile).get("name") or YOU
        company = self._played.company()
        self._own = {name_key(YOU), name_key(given)}
        names: dict[str, Company] = {}
        beside = defaultdict[str, set[str]](set)
        for each in (each for each in company if each.name not in _NAMELESS):
            names.setdefault(name_key(each.name), each)
            beside[name_key(each.name)].update([name_key(each.beside)] if each.beside else [])
        for key, first in names.items():
            if first.beside is None and not beside[key] & self._own:
                self._own.add(key)
        others = sorted(names.keys() - self._own)
        self._others = {key: Player(names[key].name, key) for key in others}
        has_own = any(self._owner(each.name, each.beside is not None) == OWN for each in company)
        self.everyone = [OWN] * (has_own or not others) + list(self._others.values())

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
        held = Counter(match for match, _ in {(each.match, each.seat) for each in seats})
        kinds = {(each.name, held[each.match] > 1) for each in seats}
        owners = {each: self._owner(*each) for each in kinds}
        games, passed_over, claimed = [], set(), set()
        for each in (each for each in seats if each.assessments is not None):
            owner = owners[each.name, held[each.match] > 1]
            if owner == player and (found := _assessed(each)):
                games.append(found)
            elif owner in (player, None):
                passed_over.add(each.match)
                continue
            claimed.add(each.match)
        published = [each for each in games if not each.assessment.house_rules]
        changed = [each for each in games if each.assessment.house_rules]
        return History(published, len(passed_over - claimed), changed)

    def _is_own(self, name: str) -> bool:
        return name_key(name) in self._own

    def _owner(self, name: str, shared: bool) -> Player | None:
        if self._is_own(name):
            return OWN
        return self._others.get(name_key(name), None if shared else OWN)


def _assessed(seat: PlayedSeat) -> Assessed | None:
    try:
        for each in json.loads(seat.assessments or "[]"):
            if (each["seat"], each["until"]) == (seat.seat, seat.until):
                return Assessed(Assessment.read(each), seat.match, seat.played_at)
    except (ValueError, TypeError, LookupError):
        pass  # It is damaged, or in an earlier release's form and about to be renewed.
    return None
