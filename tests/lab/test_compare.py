import pytest
from scipy import stats

from pipsmith import BadOption
from pipsmith.lab import compare, simulate
from pipsmith.lab.sweep import read_vary

HOW = {"seed": 1, "workers": 1}


def test_a_real_change_is_found_and_one_that_does_nothing_is_not():
    vary = {"modifier": [0, 2], "target": [10, 11]}
    found = compare("crib", vary, each=True, figures=["seat.1.score"], games=400, **HOW)
    assert found.settings == [
        {"modifier": 0, "target": 10},
        {"modifier": 2, "target": 10},
        {"modifier": 0, "target": 11},
    ]
    raised, same = found.differences
    assert (raised.real, same.real) == (True, False)
    assert raised.low < 2 < raised.high


def test_the_test_is_welch_s():
    found = compare("crib", {"modifier": [0, 1]}, figures="seat.1.score", games=40, **HOW)
    first, second = (list(each._tally.spread("scores").elements()) for each in found.results)
    expected, (difference,) = stats.ttest_ind(second, first, equal_var=False), found.differences
    assert difference.p == pytest.approx(expected.pvalue)
    assert (difference.low, difference.high) == pytest.approx(expected.confidence_interval())


def test_among_many_tests_luck_alone_is_not_called_real():
    found = compare("lockin", {"rounds": [2] * 30}, figures=["*"], games=300, **HOW)
    assert sum(not each.low <= 0 <= each.high for each in found.differences) > 5
    assert not any(each.real for each in found.differences)


def test_figures_that_never_vary_differ_only_given_enough_games():
    few, many = (
        compare("lockin", {"rounds": [1, 2]}, figures=["turns"], games=games, **HOW)
        for games in (2, 20)
    )
    assert (few.differences[0].real, many.differences[0].real) == (False, True)


def test_house_keys_files_and_bots_are_laid_over_the_options(tmp_path):
    (file := tmp_path / "pairs.toml").write_text("pair = 5")
    vary = read_vary([f"house=built-in,{file}", "house.knob=1,3", "bots=random,best"])
    found = compare("crib", vary, rank=1, house={"fifteen": 4}, games=5, **HOW).to_dict()
    first, *_, last = found["settings"]
    assert first["options"]["house"] == {"fifteen": 4}
    assert last["options"]["house"] == {"fifteen": 4, "pair": 5, "knob": 3}
    again = simulate("crib", games=5, bots="best", seed=last["seed"], **last["options"])
    assert again.to_dict().items() <= last.items()


def test_a_seat_that_the_first_setting_lacks_is_shown_but_not_tested():
    found = compare("lockin", {"players": [2, 3]}, figures=["seat.*.wins"], games=50, **HOW)
    assert [each.figure for each in found.differences] == ["seat.1.wins", "seat.2.wins"]


def test_an_interrupted_comparison_has_some_of_every_setting():
    def interrupt(done, total):
        if done > 100:
            raise KeyboardInterrupt

    found = compare("crib", {"rank": [0, 1, 2]}, games=10**6, progress=interrupt, **HOW)
    assert found.interrupted
    assert all(each.games for each in found.results)


@pytest.mark.parametrize(
    ("vary", "message"),
    [
        ("rnak=1,2", "Did you mean rank"),
        ("rank=1", "two or more values"),
        ("rank=0..9", "rank must be a whole number from 0 to 4, not 5"),
        ("pair=1,x", "house.pair must be"),
        ("modifier=1..999999999", "at most 200 settings"),
        ("modifier=1.." + "9" * 30, "too large a number"),
        ("rank", "rank is not off or on. List its values"),
        ("rank=0,1 rank=2,3", "varied twice"),
        ("", "Say what to vary"),
    ],
)
def test_a_bad_sweep_is_refused_before_any_game(vary, message):
    with pytest.raises(BadOption, match=message):
        compare("crib", read_vary(vary.split()), games=10**9)


def test_an_unknown_figure_is_refused_before_any_game():
    with pytest.raises(BadOption, match="Did you mean turns"):
        compare("crib", {"rank": [0, 1]}, figures=["trns"], games=10**9)


@pytest.mark.parametrize("pattern", [3, "*" * 5000], ids=["number", "long"])
def test_a_pattern_of_figures_is_short_text(pattern):
    with pytest.raises(BadOption, match="There is no figure"):
        compare("crib", {"rank": [0, 1]}, figures=[pattern], games=2)
