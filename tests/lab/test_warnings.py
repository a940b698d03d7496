"""When a report says that its figures may mislead."""

import pytest

from pipsmith.games.lockwork.coach.bots import casual
from pipsmith.lab import compare, replays, simulate

HOW = {"seed": 1, "workers": 1, "kernel": False}


def shopper(state, random):
    wanted = [move for move in state.legal_moves() if str(move) == "buy chalk"]
    return wanted[0] if wanted else casual(state, random)


def idle(found):
    return [each for each in found.warnings if "never came into play" in each]


def test_a_bot_whose_habits_were_made_for_other_numbers_is_named_with_one_that_adapts():
    (warning,) = compare("lockin", {"sides": [6, 10]}, games=2, **HOW).warnings
    assert warning.startswith("The bot casual does not adapt")
    assert "(published: 6)" in warning
    assert "best" in warning.rpartition("Try ")[2]
    assert simulate("lockin", house={"sides": 10}, games=1, **HOW).warnings == [warning]


@pytest.mark.parametrize(
    "how", [{"house": {"sides": 6}}, {"house": {"sides": 8}, "bots": "random"}]
)
def test_published_numbers_and_a_bot_without_habits_get_no_warning(how):
    assert simulate("lockin", games=1, **how, **HOW).warnings == []


@pytest.mark.slow
def test_many_games_at_the_cap_are_a_graver_warning_than_a_few():
    (many,) = compare("lockin", {"rounds": [1, 3]}, cap=4, games=5, **HOW).warnings
    assert many.startswith("5 games unfinished, cut off at 4 turns")
    assert "100% of games with rounds=3" in many
    (few,) = simulate("lockdice", cap=55, games=2000, seed=1, workers=1).warnings
    assert "skew" not in few


@pytest.mark.slow
def test_pricing_out_a_tool_that_the_bot_never_buys_is_said_to_test_nothing():
    vary = {"tools.chalk.price": [10, 9999]}
    (warning,) = idle(compare("lockwork", vary, games=5, **HOW))
    assert "in the 10 games that were replayed to check: Chalk, price: 9999" in warning


def test_of_several_changes_only_the_idle_one_is_named():
    # Without Super D, a lock that holds untouched earns nothing more.
    house = {"xp": {"untouched": 5, "level": 4}}
    (warning,) = idle(compare("lockdice", {"house": [{}, house]}, games=6, **HOW))
    assert ": 5 (published: 2)" in warning
    assert "(published: 6)" not in warning


@pytest.mark.parametrize(
    "vary",
    [
        {"sides": [6, 7]},
        {"chip_points": [2, 3]},
        {"chips_in_play": [8, 9]},
        {"rounds": [2, 3]},
        {"players": [2, 3]},
        {"bots": ["casual", "random"]},
    ],
    ids=lambda vary: next(iter(vary)),
)
def test_a_change_that_is_felt_is_not_called_idle(vary):
    assert idle(compare("lockin", vary, games=10, **HOW)) == []


@pytest.mark.parametrize("limits", [[0, 5], [5, 0]])
@pytest.mark.slow
def test_a_rule_is_felt_if_either_setting_s_games_use_it(limits):
    vary = {"limits.tools_in_deck": limits}
    found = compare("lockwork", vary, bots=shopper, games=5, cap=150, **HOW)
    assert any(each["tools"].value for each in found.results)
    assert idle(found) == []


@pytest.mark.slow
def test_an_item_that_the_figures_show_in_use_is_not_called_idle():
    vary = {"tools.chalk.name": ["Chalk", "Crayon"]}
    found = compare("lockwork", vary, bots=shopper, games=5, cap=150, **HOW)
    assert any(each["item.chalk.bought"].value for each in found.results)
    assert idle(found) == []


def test_the_check_repeats_and_keeps_quiet_if_it_could_replay_too_few_games(monkeypatch):
    def check():
        return idle(compare("lockdice", {"xp.untouched": [2, 5]}, games=8, **HOW))

    assert check() == check() != []
    monkeypatch.setattr(replays, "MOVES", 500)
    assert check() == []
