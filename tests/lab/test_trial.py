import pytest

from pipsmith.core.houses import combined
from pipsmith.core.ready_made import ready_made
from pipsmith.core.registry import find
from pipsmith.lab import compare
from pipsmith.lab.pages import comparison_page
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


def test_a_longer_trial_goes_on_from_the_games_that_it_has():
    trial = finished(begin_trial(find("crib"), 1, {}, {"pair": 5}, "s", Patience(2, 1, FOREVER, 9)))
    longer = trial.longer()
    assert (longer.games, longer.progress < 1, longer.onward().games > 9) == (9, True, True)
    assert longer.longer().longer().longer() is None


@pytest.mark.slow
def test_a_trial_says_how_often_an_added_entry_is_bought_and_that_the_bot_always_wins():
    house = combined(find("lockwork"), [ready_made(find("lockwork"))["forger"]], 2)
    patience = Patience(FOREVER, 1, FOREVER, 6)
    found = finished(begin_trial(find("lockwork"), 2, {}, house, "s", patience)).comparison()
    titles = [table.section.title for table in comparison_page(found).tables]
    assert "The Forger: bought when offered" in titles
    assert any(each.startswith("Nearly every game is won either way") for each in found.summary)


@pytest.mark.slow
def test_a_trial_does_not_advise_a_bot_that_cannot_be_chosen():
    trial = begin_trial(
        find("lockdice"), 1, {}, {"sides": 8}, "s", Patience(FOREVER, 1, FOREVER, 9)
    )
    (warning,) = finished(trial).comparison().warnings
    assert warning.endswith("trust only large differences.")
