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


class Stage(NamedTuple):
    trial: bytes
    progress: float
    games: int
    bot: str
    can_go_on: bool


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
    from pipsmith.lab.trial import begin_trial

    game, edition, options, changes = question
    return _stage(begin_trial(find(game), edition, options, changes, seed).onward())


def lengthen(stage: Stage) -> Stage:
    trial = _trial(stage)
    return _stage(trial.longer() or trial)


def go_on(stage: Stage) -> Stage:
    return _stage(_trial(stage).onward())


def verdict(stage: Stage) -> Verdict:
    from pipsmith.lab.pages import comparison_page

    page = comparison_page(_trial(stage).comparison())
    # Where chance chooses who starts, the first of these is by turn order, and seats tell nothing.
    rows = [
        Row(f"{seat} wins", published.value, house.value, house.verdict)
        for table in page.shares[:1]
        for seat, (published, house) in table.rows
    ]
    for table in page.tables:
        title, ((_, (published, _)), (_, (house, change))) = table.section.title, table.rows
        if not (page.shares and title.endswith(" wins")):
            title = title if page.shares else title.removeprefix("Seat 1: ")
            title = title[0].upper() + title[1:]
            rows.append(Row(title, published.value, house.value, change.verdict))
    return Verdict(page.summary, page.warnings, rows)


def full_report(stage: Stage) -> str:
    from pipsmith.lab.report import report

    return report(_trial(stage).comparison())


def warm_up(game: str, edition: int) -> None:
    """Load and compile what a trial needs."""
    verdict(go_on(begin(Question(game, edition, {}, {}), "warm-up")))


def _stage(trial: "Trial") -> Stage:
    return Stage(pickle.dumps(trial), trial.progress, trial.games, trial.bot, bool(trial.longer()))


def _trial(stage: Stage) -> "Trial":
    trial: Trial = pickle.loads(stage.trial)
    return trial
