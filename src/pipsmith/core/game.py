"""What a game hands to the engine, and one game with its options settled."""

import json
import tomllib
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, field, fields
from functools import cache
from importlib import resources
from operator import index
from random import Random
from typing import Any, ClassVar, Protocol

from pipsmith.core.bots import Bot, random_bot
from pipsmith.core.errors import BadOption, BrokenGame
from pipsmith.core.evaluation import ranked
from pipsmith.core.evaluator import Evaluator
from pipsmith.core.move import Move
from pipsmith.core.parts import has_part, part
from pipsmith.core.settings import overlaid, read, whole
from pipsmith.core.state import Json, State
from pipsmith.core.text import cannot, listed, quoted, suggestion


class Career(Protocol):
    """What a game carries from one match to the next. Tables keep it; the rules never see it.

    An earlier match's achievements come back with its `edition`, unless that is 1. A career may
    also have `personal_options(career_so_far)`: options that follow a player from match to match.
    """

    def achievements(self, state: Any) -> Json:
        """What this match has achieved so far, to be saved beside it."""

    def objection(self, state: Any, career_so_far: list[Json]) -> str | None:
        """Why a player with these achievements may not begin from this state, if so."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Game:
    """A game. Its package holds `rulebook.md` and an `edition-N.toml` for each house."""

    coached: ClassVar = True
    """Every game has a coach. Programs written for release 0.1 may still ask."""

    id: str
    title: str
    blurb: str
    package: str
    options: type
    """A frozen dataclass with a default for every option."""
    house: type
    start: Callable[[Any, Any], State]
    """Makes the first state from the options and the house."""
    edition: int = 1
    """The newest. A call that names none gets edition 1."""
    career: Career | None = None
    one_roll: bool = False
    """It is a single roll, so a room keeps a log of many instead of playing one at a time."""
    shelf: int = 100
    """Its place in a menu, lowest first."""

    def rulebook(self) -> str:
        return self._file("rulebook.md")

    def bots(self) -> dict[str, Bot]:
        module = part(self.package, "bots")
        own = {"random": random_bot, **(module.BOTS if module else {})}
        keeps_its_best = "best" in own and not has_part(self.package, "evaluator")
        return own if keeps_its_best else own | {"best": self._best}

    def _best(self, state: State, random: Random) -> Move:
        """The coach's first choice, so that the coach never faults it."""
        moves = state.legal_moves()
        return moves[0] if len(moves) == 1 else ranked(self.evaluator().appraise(state))[0].move

    def evaluator(self) -> Evaluator:
        return Evaluator(part(self.package, "evaluator"), self.bots().get("casual", random_bot))

    def bot(self, level: str) -> Bot:
        bots = self.bots()
        if level == "casual" and level not in bots:
            raise BrokenGame(f"{self.title} has no bot 'casual'. It belongs in BOTS, in bots.py.")
        if not isinstance(level, str) or level not in bots:
            raise BadOption(f"There is no bot {quoted(level)}. {suggestion(level, bots)}")
        return bots[level]

    @property
    def editions(self) -> range:
        return range(1, self.edition + 1)

    @property
    def has_edition_option(self) -> bool:
        """An option that is called `edition` keeps its keyword and its flag."""
        return any(each.name == "edition" for each in fields(self.options))

    def read_edition(self, edition: object) -> int:
        number = 1 if edition is None else whole(edition)
        if type(number) is int and number in self.editions:
            return number
        known = f"editions {listed(self.editions)}" if self.edition > 1 else "only edition 1"
        raise BadOption(f"{self.title} has {known}, not {quoted(edition)}.")

    def edition_in(self, keywords: Mapping[str, object]) -> int:
        """The edition that a call names beside its options."""
        return self.read_edition(None if self.has_edition_option else keywords.get("edition"))

    def set_up(self, options: Mapping[str, object], edition: int | None = None) -> "Setup":
        """Check the options, `house` among them, and fill in the rest.

        Unless it is given apart, `edition` may be among them too, as it is in a call's keywords.
        """
        among_them = edition is None and not self.has_edition_option
        edition = self.edition_in(options) if among_them else self.read_edition(edition)
        others = ("house", "edition") if among_them else ("house",)
        chosen: Any = read(self.options, {k: v for k, v in options.items() if k not in others})
        changes = options.get("house")
        changes = {} if changes is None else changes
        house = house_with(self, edition, changes)
        changes = json.loads(json.dumps(changes, default=_plain))
        return Setup(self, edition, chosen, self.start(chosen, house), changes)

    def for_players(self, count: int) -> Json:
        """The options that ask for this many seats: none, where their number is fixed."""
        return {each.name: count for each in fields(self.options) if each.name == "players"}

    def house_file(self, edition: int | None = None) -> str:
        return self._file(f"edition-{self.read_edition(edition)}.toml")

    def tables(self, edition: int | None = None) -> Json:
        """The built-in house as plain data."""
        try:
            return tomllib.loads(self.house_file(edition))
        except tomllib.TOMLDecodeError as error:
            raise _bad_house(self, edition or 1, f"{error}.") from None

    def read_house(self, tables: object) -> Any:
        return read(self.house, tables, "house")

    def _file(self, name: str) -> str:
        try:
            return resources.files(self.package).joinpath(name).read_text(encoding="utf-8-sig")
        except (OSError, UnicodeError) as error:
            raise BrokenGame(cannot("read", f"{self.title}'s {name}", error)) from None


def _plain(value: Any) -> object:
    return dict(value) if isinstance(value, Mapping) else index(value)


def house_with(game: Game, edition: int, changes: object) -> Any:
    """An edition's house, with these changes laid over it."""
    if changes == {}:
        return _built_in(game, edition)
    return game.read_house(overlaid(game.tables(edition), changes, "house"))


@cache
def _built_in(game: Game, edition: int) -> Any:
    tables = game.tables(edition)
    try:
        return game.read_house(tables)
    except BadOption as error:
        raise _bad_house(game, edition, error) from None


def _bad_house(game: Game, edition: int, fault: object) -> BrokenGame:
    return BrokenGame(f"In {game.title}'s edition-{edition}.toml: {fault}")


@dataclass(frozen=True)
class Setup:
    """A game, an edition and options: all that comes before the first move."""

    game: Game
    edition: int
    chosen: Any
    first_state: State
    house_changes: Json = field(default_factory=dict)

    @property
    def options(self) -> Json:
        """The options as a record writes them.

        One marked `rare` is left out at its default, so adding it to a game changes no record.
        """
        options = asdict(self.chosen)
        for each in fields(self.chosen):
            if each.metadata.get("rare") and options[each.name] == each.default:
                del options[each.name]
        return options | ({"house": self.house_changes} if self.house_changes else {})

    def require_bot(self, level: str) -> None:
        """Refuse a bot that the game lacks, or that cannot play this setup. Nothing is solved.

        A game whose bots have limits gives its `bots.py` a `require_playable(level, first_state)`.
        """
        self.game.bot(level)
        bots = part(self.game.package, "bots")
        if require_playable := getattr(bots, "require_playable", None):
            require_playable(level, self.first_state)
