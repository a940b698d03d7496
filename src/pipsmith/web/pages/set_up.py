"""What the set-up screen offers: a game's options, and the seats as they were last time."""

from collections.abc import Mapping
from dataclasses import fields
from typing import Annotated, Any, NamedTuple, get_args, get_origin

from pipsmith.core.game import Game
from pipsmith.core.pasted import whole_number
from pipsmith.core.settings import Between, hints
from pipsmith.core.state import Json
from pipsmith.store.matches import Matches
from pipsmith.tables.seating import STAND_IN
from pipsmith.web.site import Site
from pipsmith.web.visitors import Preferences, Visitor


class Option(NamedTuple):
    name: str
    help: str
    value: Any
    bounds: Between | None


class SeatRow(NamedTuple):
    name: str
    player: str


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


def set_up_form(
    site: Site, visitor: Visitor | None, game: Game, way: str, seed: str, query: Mapping[str, str]
) -> Form:
    known = visitor.preferences if visitor else Preferences()
    last = known.tables.get(game.id, {})
    chosen = last.get("options", {}) | _linked(game, query)
    options = {each.name: each for each in _options(game, chosen)}
    usual = game.set_up({}).first_state.players
    players = options.pop("players", None)
    bounds = players.bounds if players and players.bounds else Between(usual, usual)
    earlier = [seat["player"] for seat in last.get("seats", [])]
    linked = players.value if players and "players" in query else 0
    count = max(linked or len(earlier) or usual, min(2, bounds.high) if way == "friends" else 1)
    career = []
    if visitor and game.career:
        career = Matches(site.database, visitor.id).career_so_far(game.id)
    return Form(
        way,
        seed,
        list(options.values()),
        count,
        range(bounds.low, bounds.high + 1),
        _seats(way, earlier, bounds.high, known),
        list(game.bots()),
        known.name,
        known.names,
        career,
    )


def _linked(game: Game, query: Mapping[str, str]) -> Json:
    """The options that a link gives, as in `?heat=2`."""
    linked: Json = {}
    for name in hints(game.options).keys() & query.keys():
        text = query[name]
        number = whole_number(text)
        linked[name] = {"true": True, "false": False}.get(text, text) if number is None else number
    if linked:
        game.set_up(linked)
    return linked


def _options(game: Game, last: Json) -> list[Option]:
    options = []
    for each in fields(game.options):
        kind = hints(game.options)[each.name]
        bounds = get_args(kind)[1] if get_origin(kind) is Annotated else None
        value = last.get(each.name, each.default)
        options.append(Option(each.name, each.metadata.get("help", ""), value, bounds))
    return options


def _seats(way: str, earlier: list[str], most: int, known: Preferences) -> list[SeatRow]:
    if way or "open" in earlier:
        earlier = []
    other = {"friends": "open", "dice": "person"}.get(way, STAND_IN)
    players = [*(earlier or ["person"]), *[other] * most][:most]
    names = iter(known.names or (known.name,))
    return [SeatRow(next(names, "") if each == "person" else "", each) for each in players]
