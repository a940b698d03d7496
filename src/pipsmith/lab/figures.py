"""The figures that every game has, followed by its own."""

from collections.abc import Iterator

from pipsmith.core.statistics import Figure, Ratio, Section
from pipsmith.lab import plain
from pipsmith.lab.plan import Plan

WHOLE_WIN = 720_720
"""A win in parts, so that up to sixteen winners share it in whole numbers."""

SEATS = Section("By seat")
BOTS = Section("By bot", "For each seat that it holds.")
WINS, SCORE = "Wins", "Score"
ORDER = "order."
"""A game whose starter is left to chance gives the wins by place in play as `order.1` onwards."""

_GAME = Section("A game")


def figures(plan: Plan) -> list[Figure]:
    start, seats = plan.setup.first_state, len(plan.names)
    shared = [
        _GAME.mean("turns", "Turns", Ratio("turns"), headline=True),
        _GAME.mean("minutes", "Minutes", Ratio("steps"), headline=True),
        _GAME.mean("decisions", "Real decisions", Ratio("decisions"), headline=True),
        _GAME.rate("unfinished", "Cut off at the cap", Ratio("unfinished"), headline=True),
    ]
    if seats > 1 and plan.statistics is not plain:
        shared += [
            _GAME.mean("lead_changes", "Lead changes", Ratio("lead_changes"), headline=True),
            _GAME.rate("comebacks", "Comebacks", Ratio("comebacks", "led"), headline=True),
        ]
    return [*_by_seat(plan), *_by_bot(plan), *shared, *plan.statistics.figures(start)]


def _by_seat(plan: Plan) -> Iterator[Figure]:
    for seat in range(len(plan.names)):
        key, row, first = f"seat.{seat + 1}", f"Seat {seat + 1}", not seat
        wins, score = Ratio(f"share.{seat}", times=WHOLE_WIN), Ratio(f"score.{seat}", "finished")
        yield Figure(f"{key}.wins", "rate", [wins], SEATS, row, WINS, first)
        yield Figure(f"{key}.score", "mean", [score], SEATS, row, SCORE, first)


def _by_bot(plan: Plan) -> Iterator[Figure]:
    for name in dict.fromkeys(plan.names):
        seats = plan.names.count(name)
        wins = Ratio(f"share.bot.{name}", times=WHOLE_WIN * seats)
        score = Ratio(f"score.bot.{name}", "finished", seats)
        yield Figure(f"bot.{name}.wins", "rate", [wins], BOTS, name, WINS, True)
        yield Figure(f"bot.{name}.score", "mean", [score], BOTS, name, SCORE)


def is_share(figure: Figure) -> bool:
    """Whether it is the wins of one seat, or of one place in the turn order."""
    return figure.key.startswith(ORDER) or (figure.section, figure.column) == (SEATS, WINS)


def is_tested_unasked(plan: Plan, figure: Figure) -> bool:
    """The headlines, and every share. Of two shares, the first says all."""
    wanted = figure.headline or (is_share(figure) and len(plan.names) > 2)
    return wanted and worth_showing(plan, figure)


def applies(plan: Plan, figure: Figure) -> bool:
    """Not wins where nothing can be won, nor scores where none are kept."""
    if figure.section not in (SEATS, BOTS):
        return True
    outcome = "wins" if figure.column == WINS else "scores"
    return outcome in plan.outcomes


def worth_showing(plan: Plan, figure: Figure) -> bool:
    """A lone bot's figures are only its seats' again."""
    return applies(plan, figure) and (figure.section != BOTS or len(set(plan.names)) > 1)


def is_of_entry(figure_key: str, house_key: str) -> bool:
    """Whether a figure is about the entry that a key of the house lies in.

    >>> is_of_entry("item.chalk.bought", "tools.chalk.price"), is_of_entry("turns", "sides")
    (True, False)
    """
    entry = house_key.split(".")[1:2]
    return bool(entry) and figure_key.split(".")[1:-1] == entry
