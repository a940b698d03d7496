"""What the set-up screen offers: a game's options, and the seats as they were last time."""

import json
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple
from urllib.parse import urlencode

from pipsmith.core.editions import typed_edition
from pipsmith.core.game import Game
from pipsmith.core.house_rules import Change, changes_in_words
from pipsmith.core.keys import Key, keys
from pipsmith.core.pasted import whole_number
from pipsmith.core.settings import ANY_NUMBER, Between, whole
from pipsmith.core.state import Json
from pipsmith.store.matches import Matches
from pipsmith.tables.personal import career_so_far, personal_options
from pipsmith.tables.seating import STAND_IN, seat_counts
from pipsmith.web.site import Site
from pipsmith.web.visitors import Preferences, Visitor
from pipsmith.web.workshop.shelf import Shelf, Shelved, page_link


class Option(NamedTuple):
    key: Key
    value: Any

    @property
    def name(self) -> str:
        return self.key.name

    @property
    def help(self) -> str:
        return self.key.help

    @property
    def bounds(self) -> Between | None:
        return None if self.key.bounds is ANY_NUMBER else self.key.bounds

    @property
    def choices(self) -> tuple[Any, ...]:
        """Empty unless it is one of a few values that a tick box cannot show."""
        key = self.key
        if key.choices:
            return (None, *key.choices) if key.is_optional else tuple(key.choices)
        return (None, True, False) if key.holds is bool and key.is_optional else ()

    @property
    def step(self) -> str | None:
        """None unless it is a number."""
        return {float: "any", int: "1"}.get(self.key.holds)

    def read(self, text: str) -> object:
        """Text that is no such value is left for the game to refuse."""
        if self.key.is_optional and text == "null":
            return None
        if self.key.holds is str or text in self.choices:
            return text
        if (number := whole_number(text)) is not None:
            return number
        with suppress(ValueError, RecursionError):
            return float(text) if self.key.holds is float else whole(json.loads(text))
        return text


class SeatRow(NamedTuple):
    name: str
    player: str


class HouseChoice(NamedTuple):
    chosen: Shelved
    rules: tuple[Change, ...]
    links: list[tuple[Shelved, str]]
    """To this page, for each house."""
    workshop: str


class Form(NamedTuple):
    way: str
    seed: str
    options: list[Option]
    players: int
    counts: range
    seats: list[SeatRow]
    """As many as there can be. Those past `players` are not sent."""
    bots: list[str]
    name: str
    names: tuple[str, ...]
    career_so_far: list[Json]
    """The visitor's career in this game, if it has one."""
    edition: int
    other_editions: dict[int, str]
    """The link to this page for each."""
    house: HouseChoice


def set_up_form(
    site: Site, visitor: Visitor | None, game: Game, way: str, seed: str, query: Mapping[str, str]
) -> Form:
    known = visitor.preferences if visitor else Preferences()
    last = known.tables.get(game.id, {})
    career = career_so_far(Matches(site.database, visitor.id), game) if visitor else []
    edition, personal = _edition(game, seed, query), personal_options(game, career)
    # A seed's link is someone else's game, and their taste does not come with it.
    house = _house(Shelf(site.database, visitor.id if visitor else None, game, edition), query)
    chosen = last.get("options", {}) | personal | _linked(game, edition, query)
    chosen |= personal if seed else {}
    options = {each.name: each for each in _options(game, chosen)}
    usual = game.set_up({}, edition).first_state.players
    players = options.pop("players", None)
    counts = seat_counts(game)
    levels = site.bots.levels(game)
    earlier = [seat["player"] for seat in last.get("seats", [])]
    earlier = [each if each in ("person", "open", *levels) else STAND_IN for each in earlier]
    linked = players.value if players and "players" in query else 0
    count = max(linked or len(earlier) or usual, min(2, counts[-1]) if way == "friends" else 1)
    return Form(
        way,
        seed,
        list(options.values()),
        count,
        counts,
        _seats(way, earlier, counts[-1], known),
        list(levels),
        known.name,
        known.names,
        career,
        edition,
        _other_editions(game, edition, query),
        house,
    )


def _house(shelf: Shelf, query: Mapping[str, str]) -> HouseChoice:
    game, edition, chosen = shelf.game, shelf.edition, shelf.find(query.get("house", ""))
    links = [(each, f"?{urlencode({**query, 'house': each.label})}") for each in shelf.houses]
    rules = changes_in_words(game, edition, chosen.changes)
    return HouseChoice(chosen, rules, links, page_link("workshop", game, edition, chosen.label))


def _edition(game: Game, seed: str, query: Mapping[str, str]) -> int:
    """A seed's link that names none was made for edition 1, and must go on dealing that game."""
    if "edition" in query and not game.has_edition_option:
        return typed_edition(game, query["edition"])
    return 1 if seed else game.edition


def _other_editions(game: Game, edition: int, query: Mapping[str, str]) -> dict[int, str]:
    editions = () if game.one_roll or game.has_edition_option else game.editions
    # A house is for one edition.
    kept = {key: value for key, value in query.items() if key != "house"}
    return {n: f"?{urlencode({**kept, 'edition': n})}" for n in editions if n != edition}


def _linked(game: Game, edition: int, query: Mapping[str, str]) -> Json:
    """The options that a link gives, as in `?heat=2`."""
    given = (each for each in _options(game, {}) if each.name in query)
    linked = {each.name: each.read(query[each.name]) for each in given}
    if linked:
        game.set_up(linked, edition)
    return linked


def _options(game: Game, last: Json) -> list[Option]:
    return [Option(key, last.get(key.name, key.default)) for key in keys(game.options).values()]


def _seats(way: str, earlier: list[str], most: int, known: Preferences) -> list[SeatRow]:
    if way or "open" in earlier:
        earlier = []
    other = {"friends": "open", "dice": "person"}.get(way, STAND_IN)
    players = [*(earlier or ["person"]), *[other] * most][:most]
    names = iter(known.names or (known.name,))
    return [SeatRow(next(names, "") if each == "person" else "", each) for each in players]
