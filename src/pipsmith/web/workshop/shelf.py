"""The houses that one visitor can choose from, for one edition of a game."""

from functools import cache
from itertools import chain, count
from typing import NamedTuple
from urllib.parse import urlencode

from pipsmith.core.game import Game
from pipsmith.core.houses import combined
from pipsmith.core.names import NAME_LENGTH, name_key
from pipsmith.core.ready_made import ready_made
from pipsmith.core.state import Json
from pipsmith.store.database import Database
from pipsmith.store.errors import NotFound
from pipsmith.store.houses import UNNAMED, KeptHouses


class Shelved(NamedTuple):
    label: str
    """As an address names it: a kept house's id, a ready-made one's name, or nothing."""
    title: str
    changes: Json
    about: str = ""
    kept: int | None = None
    name: str = UNNAMED
    """The visitor's own for it."""


PUBLISHED = Shelved("", "The published game", {})


def page_link(page: str, game: Game, edition: int, house: str = "", /, **options: str) -> str:
    """To a game's workshop or set-up page, with a house chosen."""
    query = {"edition": edition if game.edition > 1 else "", "house": house} | options
    given = urlencode({key: value for key, value in query.items() if value != ""})
    return f"/{page}/{game.id}?{given}".removesuffix("?")


@cache
def _ready_made(game: Game, edition: int) -> list[Shelved]:
    return [
        Shelved(each.name, each.title, combined(game, [each], edition), each.about)
        for each in ready_made(game).values()
        if each.edition == edition
    ]


class Shelf:
    def __init__(self, database: Database, visitor: int | None, game: Game, edition: int) -> None:
        self.game, self.edition = game, edition
        self._store = KeptHouses(database, visitor or 0, game.id, edition)
        self.ready_made = _ready_made(game, edition)
        self.kept = [
            Shelved(str(id), name or "Your unnamed house", changes, kept=id, name=name)
            for id, name, changes in (self._store.all() if visitor else ())
        ]

    @property
    def houses(self) -> list[Shelved]:
        return [PUBLISHED, *self.ready_made, *self.kept]

    def get(self, label: str) -> Shelved | None:
        return next((each for each in self.houses if each.label == label), None)

    def find(self, label: str) -> Shelved:
        if house := self.get(label):
            return house
        raise NotFound(
            "There is no such house. It has been deleted, or is someone else's: a house is passed "
            "on as a file, or by an invitation to a table."
        )

    def keep(self, name: str, changes: Json, over: str) -> str:
        """`over` is the house that was opened. Changed and named anew, it is kept as a copy."""
        for each in self.kept:
            is_same = each.changes == changes or each.label == over
            if is_same and name_key(each.name) == name_key(name):
                return str(self._store.keep(name, changes, over=each.kept))
        opened = self.get(over)
        renamed = opened.kept if opened and opened.changes == changes else None
        return str(self._store.keep(name, changes, over=renamed))

    def add(self, name: str, changes: Json) -> str:
        """Keep a house beside all the others, with a number after its name if that is taken."""
        if same := [each for each in self.kept if (each.name, each.changes) == (name, changes)]:
            return same[0].label
        numbered = (f"{name[: NAME_LENGTH - 4]} {number}" for number in count(2))
        free = next(each for each in chain([name], numbered) if not self._has(each))
        return str(self._store.keep(free, changes))

    def for_play(self, name: str, changes: Json) -> str:
        """A label for these changes. To play them never alters a named house."""
        same = [each for each in self.houses if each.changes == changes]
        if name and changes and not self._has(name):
            return str(self._store.keep(name, changes))
        if same:
            return next((each for each in same if each.name == name), same[0]).label
        return str(self._store.keep(UNNAMED, changes))

    def delete(self, house: int) -> None:
        self._store.delete(house)

    def _has(self, name: str) -> bool:
        return any(name_key(each.name) == name_key(name) for each in self.kept)
