"""What the workers do for a trial.

The server holds a trial as bytes, and the lab is imported only in these jobs, so that it need not
itself load Numba, SciPy or Matplotlib.
"""

import pickle
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from pipsmith.core.registry import find
from pipsmith.core.state import Json

if TYPE_CHECKING:
    from pipsmith.lab.trial import Trial


class Question(NamedTuple):
    game: str
    edition: int
    options: Json
    changes: Json
    closer: bool = False
    """Whether to play many more games than at first."""


class Stage(NamedTuple):
    trial: bytes
    progress: float
    games: int
    bot: str


class Row(NamedTuple):
    title: str
    published: str
    house: str
    verdict: str
    """Higher or lower, where the difference is real."""


class Verdict(NamedTuple):
    summary: Sequence[str]
    warnings: Sequence[str]
    rows: Sequence[Row]


def begin(question: Question, seed: str) -> Stage:
    from pipsmith.lab.trial import CLOSER, QUICK, begin_trial

    game, edition, options, changes, closer = question
    trial = begin_trial(find(game), edition, options, changes, seed, CLOSER if closer else QUICK)
    return _stage(trial.onward())


def go_on(stage: Stage) -> Stage:
    return _stage(_trial(stage).onward())


def verdict(stage: Stage) -> Verdict:
    from pipsmith.lab.pages import comparison_page

    page, rows = comparison_page(_trial(stage).comparison()), {}
    # By title, as a share that is a headline has a table of its own too.
    for table in page.shares:
        for seat, (published, house) in table.rows:
            rows[f"{seat} wins"] = published.value, house.value, house.verdict
    for table in page.tables:
        (_, (published, _)), (_, (house, change)) = table.rows
        title = table.section.title.replace(": wins", " wins")
        rows[title] = published.value, house.value, change.verdict
    return Verdict(page.summary, page.warnings, [Row(title, *row) for title, row in rows.items()])


def full_report(stage: Stage) -> str:
    from pipsmith.lab.report import report

    return report(_trial(stage).comparison())


def warm_up(game: str, edition: int) -> None:
    """Load and compile what a trial needs."""
    verdict(go_on(begin(Question(game, edition, {}, {}), "warm-up")))


def _stage(trial: "Trial") -> Stage:
    return Stage(pickle.dumps(trial), trial.progress, trial.games, trial.bot)


def _trial(stage: Stage) -> "Trial":
    trial: Trial = pickle.loads(stage.trial)
    return trial
