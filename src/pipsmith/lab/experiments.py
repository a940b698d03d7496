"""`simulate` and `compare`."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from pipsmith.core.registry import find
from pipsmith.lab.bots import Entrant
from pipsmith.lab.differences import chosen_figures
from pipsmith.lab.plan import CAP, GAMES, chosen_seed, planned
from pipsmith.lab.results import Comparison, Results
from pipsmith.lab.running import Progress, run
from pipsmith.lab.sweep import applied, settings


def simulate(
    game: str,
    /,
    *,
    games: int = GAMES,
    bots: Entrant | Sequence[Entrant] | None = None,
    seed: int | str | None = None,
    rotate: bool = False,
    cap: int = CAP,
    pace: float | None = None,
    move_seconds: float | None = None,
    kernel: bool = True,
    workers: int | None = None,
    cluster: str | None = None,
    progress: Progress | None = None,
    **options: Any,
) -> Results:
    """Have bots play a game with these options. On Ctrl-C it returns the results so far.

    `bots` are in seat order, and the last fills any seats left; with `rotate` they move round a
    seat each game. A game is cut off after `cap` turns. `pace` is the seconds that people take
    over a step. `kernel=False` plays on the rules even where a kernel could. `house` may be a path,
    and lies over the `edition`. A bot of your own fails if a move takes over `move_seconds`.
    """
    how: dict[str, Any] = {"games": games, "rotate": rotate, "cap": cap, "pace": pace}
    how["move_seconds"] = move_seconds
    plan = planned(game, options, bots=bots, seed=chosen_seed(seed), kernel=kernel, **how)
    return run([plan], workers, cluster, progress)[0]


def compare(
    game: str,
    vary: Mapping[str, Iterable[Any]],
    /,
    *,
    each: bool = False,
    figures: Sequence[str] | None = None,
    games: int = GAMES,
    bots: Entrant | Sequence[Entrant] | None = None,
    seed: int | str | None = None,
    rotate: bool = False,
    cap: int = CAP,
    pace: float | None = None,
    move_seconds: float | None = None,
    kernel: bool = True,
    workers: int | None = None,
    cluster: str | None = None,
    progress: Progress | None = None,
    **options: Any,
) -> Comparison:
    """Simulate every combination of the values in `vary`, and test each against the first.

    Its keys are options, house keys, `edition` or `bots`. With `each`, one changes at a time.
    `figures` are the keys to test, as patterns such as `job.*`. The rest is as for `simulate`.
    """
    how: dict[str, Any] = {"games": games, "rotate": rotate, "cap": cap, "pace": pace}
    how["move_seconds"] = move_seconds
    found, root = find(game), chosen_seed(seed)
    sweep, plans = settings(vary, each=each), []
    for number, setting in enumerate(sweep, 1):
        changed, entrants = applied(found, options, setting), setting.get("bots", bots)
        plan = planned(game, changed, bots=entrants, seed=root, kernel=kernel, **how)
        # The tests take the settings to be independent, so each has luck of its own.
        plans.append(replace(plan, seed=f"{root}/{number}"))
    tested = chosen_figures(plans, figures)
    return Comparison(sweep, run(plans, workers, cluster, progress), tested, root)
