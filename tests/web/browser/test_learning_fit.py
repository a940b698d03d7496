"""Progress and drills on every screen. `fit.py` says what must hold."""

import pytest

from tests.games.lockin.web.phases import TURN
from tests.web.browser import learning
from tests.web.browser.fit import Fitting


@pytest.fixture
def fitting(served, tabs):
    return Fitting(served, tabs)


def test_the_pages_fit(fitting):
    learning.pages(fitting)
    assert not fitting.faults, "\n".join(fitting.faults)


@pytest.mark.parametrize(
    ("name", "numbers", "shown", "how"),
    [
        ("lockin", [1], TURN, {}),
        ("lockdice", [1, 2, 3], (), {}),
        ("lockwork", [1, 2, 3, 4, 5], (), {}),
        ("crib", [1, 2], (), {}),
    ],
)
def test_a_drill_and_its_answer_are_on_the_screen(fitting, name, numbers, shown, how):
    learning.drills(fitting, name, numbers, *shown, **how)
    assert not fitting.faults, "\n".join(fitting.faults)
