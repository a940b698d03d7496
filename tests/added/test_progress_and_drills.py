"""Progress and drills in the terminal, for a game with no coach or board of its own."""

import pytest

from pipsmith.core import rollouts
from tests.cli.test_progress import assert_sums_to_its_reviews, written

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def small_budget(added, monkeypatch):
    monkeypatch.setattr(rollouts, "HINT_NODES", 2000)
    monkeypatch.setattr(rollouts, "VALUE_NODES", 500)


def test_luck_and_error_are_the_sums_of_that_seat_s_reviews(run, tmp_path):
    files = [tmp_path / f"{seed}.json" for seed in (1, 2)]
    for seed, file in enumerate(files, 1):
        written(file, "pig", seed, house={"goal": 12})
    assert_sums_to_its_reviews(run, "pig", files, 1)


def test_a_blunder_is_named_by_its_verbs_and_drilled_at_the_plain_table(run):
    moves = ("6", "roll", "6", "roll", "1", "6", "roll", "2", "hold")
    run("play pig --real-dice --seats You,Ben --set goal=7", *moves)
    page = run("progress pig 1").out
    assert "1. 'roll' when 'hold' was better" in page
    assert "pipsmith drill pig --kind roll-for-hold" in page
    out = run("drill pig --kind roll-for-hold", "hold").out
    assert "From one of your games." in out
    assert "› ✓ hold" in out
    assert out.endswith("\n1 drill: 1 right.\n")


def test_an_unknown_kind_gets_a_suggestion(run):
    assert run("drill pig --kind rol-for-hold").err.endswith("Did you mean roll-for-hold?\n")
