"""Progress and drills on every screen. `fit.py` says what must hold."""

import pytest

from tests.games.crib.web import phases as crib
from tests.games.lockdice.web import phases as lockdice
from tests.games.lockin.web import phases as lockin
from tests.games.lockwork.web import phases as lockwork
from tests.web.browser import learning
from tests.web.browser.fit import Fitting


@pytest.fixture
def fitting(served, tabs):
    return Fitting(served, tabs)


def test_the_pages_fit(fitting):
    learning.pages(fitting)
    assert not fitting.faults, "\n".join(fitting.faults)


@pytest.mark.parametrize(
    ("name", "kind", "shown"),
    [
        ("lockin", "stop-behind", lockin.TURN),
        ("lockdice", "tool-first", lockdice.RACE[:1]),
        ("lockwork", "risky-card", lockwork.CRACK),
        ("lockwork", "wrong-buy", lockwork.FENCE),
        ("crib", "missed-run", (*crib.SCORE[:3], ".makes")),
    ],
)
def test_a_drill_and_its_answer_are_on_the_screen(fitting, name, kind, shown):
    learning.drill(fitting, name, kind, *shown)
    assert not fitting.faults, "\n".join(fitting.faults)
