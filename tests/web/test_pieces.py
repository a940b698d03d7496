import re

import pytest

from pipsmith.web.templating import macros

die = macros("pieces.html").die


def written(drawing):
    return re.findall(r"<text[^>]*>([^<]+)</text>", drawing)


def test_a_d6_has_pips_and_no_writing():
    assert '<use href="#d5"/>' in die(5)
    assert written(die(5, sides=6)) == []


@pytest.mark.parametrize("sides", [2, 3, 7, 8, 10, 12, 20, 100])
def test_any_other_die_shows_a_numeral_and_its_sides(sides):
    assert written(die(2, sides=sides)) == [f"d{sides}", "2"]
    assert written(die(None, sides=sides)) == [f"d{sides}"]


def test_the_usual_dice_have_shapes_of_their_own():
    shapes = {tuple(re.findall(r' d="(.*?)"', die(1, sides=n))) for n in (4, 6, 8, 10, 12, 20)}
    assert len(shapes) == 6
