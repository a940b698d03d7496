"""Every table, in each of its phases, on every screen. `fit.py` says what must hold."""

import pytest

from tests.added import phases as plain
from tests.games.crib.web import phases as crib
from tests.games.lockdice.web import phases as lockdice
from tests.games.lockin.web import phases as lockin
from tests.games.lockwork.web import phases as lockwork
from tests.web.browser import lessons
from tests.web.browser import phases as shared
from tests.web.browser.fit import Fitting

TOURS = {
    "room": shared.tour,
    "house": shared.house_tour,
    "plain": plain.tour,
    "lockin": lockin.tour,
    "lockin-houses": lockin.house_tour,
    "crib": crib.tour,
    "lockdice": lockdice.tour,
    "lockwork": lockwork.tour,
}


@pytest.fixture
def fitting(added, served, tabs):
    return Fitting(served, tabs)


@pytest.mark.parametrize("table", TOURS)
def test_what_the_prompt_speaks_of_is_on_the_screen(fitting, table):
    TOURS[table](fitting)
    assert not fitting.faults, "\n".join(fitting.faults)


@pytest.mark.parametrize("game", lessons.SPOKEN_OF)
def test_each_step_of_a_lesson_is_on_the_screen(fitting, game):
    lessons.tour(fitting, game)
    assert not fitting.faults, "\n".join(fitting.faults)


def test_a_spoiled_screen_is_noticed(fitting):
    def spoil(tab):
        tab.page.evaluate("""() => {
          const style = (selector) => document.querySelector(selector).style;
          style('.coach').display = 'none';
          style('[data-key=A]').cssText = 'min-height: 0; height: 40px';
          style('[data-key=R]').translate = '0 900px';
          style('h1').cssText = 'position: fixed; inset: 0; background: red; pointer-events: none';
          document.querySelector('[data-key=A]').ariaKeyShortcuts = 'R';
        }""")

    fitting.open("lockin", 1)
    fitting.check("spoiled", first=spoil)
    for fault in ("nothing shows", "small, ", "out of view", "covered", "r is on both"):
        assert any(fault in each for each in fitting.faults), fault
