"""One simulation, checked and ready to be sent to any worker."""

import json
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, cast

from pipsmith.core.dealer import read_seed
from pipsmith.core.errors import BadOption
from pipsmith.core.game import Game, Setup
from pipsmith.core.houses import settled
from pipsmith.core.parts import part
from pipsmith.core.registry import find
from pipsmith.core.settings import whole
from pipsmith.core.statistics import Simulator, Statistics
from pipsmith.core.text import counted, quoted
from pipsmith.lab import plain
from pipsmith.lab.bots import Entrant, is_built_in, load, names_of, read_bots
from pipsmith.lab.watch import read_limit

GAMES = 1000
MOST_GAMES = 10**12
CAP = 2000
HIGHEST_CAP = 100_000
SLOWEST_PACE = 600


@dataclass(frozen=True)
class Plan:
    game: str
    edition: int
    options: str
    """As JSON, which is small to send, and is the key to a worker's cache."""
    bots: tuple[Entrant, ...]
    """One for each seat."""
    names: tuple[str, ...]
    rotate: bool
    games: int
    seed: str
    cap: int
    pace: float
    kernel: bool
    hurried: bool = False
    """Whether its bot was chosen for speed, and the reader cannot choose another."""
    move_seconds: float | None = None
    """The longest that a user's bot may take over a move."""

    @property
    def setup(self) -> Setup:
        return _set_up(self.game, self.edition, self.options)

    @property
    def statistics(self) -> Statistics:
        return _statistics(self.setup.game)

    @property
    def outcomes(self) -> Sequence[str]:
        return self.statistics.outcomes(self.setup.first_state)

    @property
    def simulator(self) -> Simulator:
        return cast(Simulator, part(self.setup.game.package, "simulator"))

    def seatings(self, games: range) -> list[tuple[list[int], range]]:
        """Who sits where, as places in `bots`, and the games in which they sit so."""
        seats = len(self.bots)
        turns = seats if self.rotate else 1
        return [
            ([(seat - games[first] % turns) % seats for seat in range(seats)], games[first::turns])
            for first in range(min(turns, len(games)))
        ]


@lru_cache(maxsize=256)
def _set_up(game: str, edition: int, options: str) -> Setup:
    return find(game).set_up(json.loads(options), edition)


def _statistics(game: Game) -> Statistics:
    return cast(Statistics, part(game.package, "statistics") or plain)


def chosen_seed(seed: object) -> str:
    """Nothing here is secret, so a seed that nobody chose is short enough to type again."""
    return secrets.token_hex(4) if seed is None else read_seed(seed)


def planned(
    name: str,
    options: Mapping[str, Any],
    *,
    games: int,
    bots: Entrant | Sequence[Entrant] | None,
    seed: str,
    rotate: bool,
    cap: int,
    pace: float | None,
    kernel: bool,
    move_seconds: float | None = None,
) -> Plan:
    game = find(name)
    games, cap = within("games", games, MOST_GAMES), within("cap", cap, HIGHEST_CAP)
    pace = _statistics(game).PACE if pace is None else pace
    if not isinstance(pace, int | float) or not 0 < pace <= SLOWEST_PACE:
        raise BadOption(
            f"pace must be seconds, above 0 and up to {SLOWEST_PACE}, not {quoted(pace)}."
        )
    usual = "casual" if "casual" in game.bots() else "random"
    entrants = read_bots(usual if bots is None else bots)
    if len(entrants) > 1:
        options = {**game.for_players(len(entrants)), **options}
    setup = game.set_up(settled(game, options))
    start = setup.first_state
    if len(entrants) > start.players:
        raise BadOption(f"{len(entrants)} bots are too many for {counted(start.players, 'seat')}.")
    for each in entrants:
        load(game, each)
    entrants += entrants[-1:] * (start.players - len(entrants))
    names = names_of(entrants)
    wants_kernel = kernel and all(map(is_built_in, entrants))
    simulator: Simulator | None = part(game.package, "simulator") if wants_kernel else None
    kernel = simulator is not None and simulator.takes(start, names)
    rotate = bool(rotate) and len(set(names)) > 1
    chosen = json.dumps(setup.options)
    return Plan(
        game.id,
        setup.edition,
        chosen,
        entrants,
        names,
        rotate,
        games,
        seed,
        cap,
        float(pace),
        kernel,
        move_seconds=read_limit(move_seconds),
    )


def within(name: str, value: object, most: int) -> int:
    value = whole(value)
    if type(value) is not int or not 1 <= value <= most:
        raise BadOption(f"{name} must be a whole number from 1 to {most:,}, not {quoted(value)}.")
    return value
