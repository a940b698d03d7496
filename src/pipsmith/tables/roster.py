"""A room's characters and foes, and who may see and change them."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

from pipsmith.core.errors import BadOption
from pipsmith.core.names import name_key, read_name, reads_as_you
from pipsmith.core.text import quoted
from pipsmith.store.errors import Conflict, NotFound
from pipsmith.store.rosters import Character, Foe, Rosters, deleting, saving
from pipsmith.tables.room import Room

CHARACTERS = 12
"""For each member of a room."""
FOES = 50

_One = TypeVar("_One", Character, Foe)


class Roster:
    def __init__(self, room: Room) -> None:
        self._room, saved = room, Rosters(room.database)
        self._characters = {each.id: each for each in saved.characters(room.id)}
        self._foes = {each.id: each for each in saved.foes(room.id)}

    # Characters

    def own(self, member: int) -> list[Character]:
        return _by_name(each for each in self._characters.values() if each.profile == member)

    def characters(self, member: int) -> list[Character]:
        """A player sees their own, and the game master those of everyone in the room."""
        others = self._room.members if member == self._room.host else ()
        return [each for whose in dict.fromkeys([member, *others]) for each in self.own(whose)]

    def character(self, member: int, number: int) -> Character:
        return _numbered(self.characters(member), number, "character")

    def save_character(self, character: Character) -> Character:
        others = [each for each in self.own(character.profile) if each.id != character.id]
        if len(others) >= CHARACTERS:
            raise Conflict(f"A room keeps at most {CHARACTERS} characters for each person.")
        name = _free_name(character.name, (each.name for each in others), "character")
        if reads_as_you(name):
            raise BadOption("Give the character a name that the others will know.")
        character = character._replace(name=name, virtues=_virtues(character.virtues))
        self._room.version.save(saving(self._room.id, character))
        self._characters[character.id] = character
        return character

    def delete_character(self, member: int, number: int) -> None:
        self._room.version.save(deleting(self.character(member, number)))
        del self._characters[number]

    def spent(self, character: Character) -> None:
        """Catch up with a roll that has used a character's modifier."""
        self._characters[character.id] = character._replace(modifier=0)

    # Foes

    def foes(self, member: int) -> list[Foe]:
        """Those that a member knows of. Whoever shows one must still heed its `shown`."""
        host = member == self._room.host
        return _by_name(foe for foe in self._foes.values() if host or foe.shown != "nothing")

    def foe(self, member: int, number: int) -> Foe:
        return _numbered(self.foes(member), number, "foe")

    def save_foe(self, member: int, foe: Foe) -> Foe:
        self._room.require_host(member, "change the foes")
        others = [each.name for each in self._foes.values() if each.id != foe.id]
        if len(others) >= FOES:
            raise Conflict(f"A room keeps at most {FOES} foes.")
        foe = foe._replace(name=_free_name(foe.name, others, "foe"))
        self._room.version.save(saving(self._room.id, foe))
        self._foes[foe.id] = foe
        return foe

    def delete_foe(self, member: int, number: int) -> None:
        self._room.require_host(member, "change the foes")
        self._room.version.save(deleting(self.foe(member, number)))
        del self._foes[number]


def _by_name(some: Iterable[_One]) -> list[_One]:
    return sorted(some, key=lambda each: each.name.casefold())


def _numbered(known: list[_One], number: int, kind: str) -> _One:
    """Worded alike whether it is missing or hidden."""
    for each in known:
        if each.id == number:
            return each
    raise NotFound(f"There is no such {kind} in this room.")


def _free_name(name: str, taken: Iterable[str], kind: str) -> str:
    name = read_name(name)
    if not name:
        raise BadOption(f"Give the {kind} a name.")
    if name_key(name) in map(name_key, taken):
        raise Conflict(f"There is already a {kind} called {quoted(name)}. Choose another name.")
    return name


def _virtues(wanted: Mapping[str, int]) -> dict[str, int]:
    virtues: dict[str, int] = {}
    for name, rank in wanted.items():
        virtues[_free_name(name, virtues, "virtue")] = rank
    return virtues
