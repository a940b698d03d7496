import pytest

from pipsmith.core.registry import find
from pipsmith.lab import compare
from pipsmith.lab.trial import Patience, begin_trial

FOREVER = 1e9


def finished(trial):
    while trial.progress < 1:
        trial = trial.onward()
    return trial


def test_a_trial_finds_what_compare_does():
    patience = Patience(FOREVER, 1, FOREVER, most_games=40)
    trial = finished(begin_trial(find("crib"), 1, {"rank": 1}, {"pair": 5}, "s", patience))
    houses = {"house": [{}, {"pair": 5}]}
    compared = compare("crib", houses, games=40, seed="s", bots=trial.bot, rank=1, workers=1)
    assert trial.comparison().to_dict() == compared.to_dict()


def test_a_trial_plays_on_past_its_seconds_for_enough_games():
    trial = begin_trial(find("crib"), 1, {}, {"pair": 5}, "s", Patience(1e-9, 20, FOREVER, 10**6))
    assert 20 <= finished(trial).games < 200


def test_a_slow_trial_stops_with_fewer_games():
    trial = begin_trial(find("crib"), 1, {}, {"pair": 5}, "s", Patience(1e-9, 20, 1e-9, 10**6))
    assert finished(trial).games == 2


@pytest.mark.parametrize(
    ("name", "options", "changes", "bot"),
    [
        ("lockin", {}, {"sides": 10}, "best"),
        ("lockin", {"rounds": 20}, {"dice": 12, "chips_in_play": 20}, "steady"),
        ("lockdice", {}, {"sides": 8}, "casual"),
        ("lockwork", {}, {"limits": {"hand": 6}}, "steady"),
        ("crib", {}, {"pair": 5}, "best"),
    ],
)
def test_one_bot_that_is_quick_enough_plays_both_houses(name, options, changes, bot):
    trial = begin_trial(find(name), 1, options, changes, "s")
    assert {each for plan in trial.plans for each in plan.names} == {bot}
