"""The sentences that a report opens with."""

import re

import pytest

from pipsmith.lab import Comparison, compare, simulate
from pipsmith.lab.differences import chosen_figures

HOW = {"seed": 1, "workers": 1}


def told(found):
    return " ".join(found.summary)


def stop(state):
    return "stop" if state.phase in ("hit", "miss") else state.legal_moves()[0]


def test_a_simulation_tells_its_house_rules_and_what_it_found():
    # Three points and eight chips of three points each, every time.
    found = simulate("lockin", bots=stop, rounds=3, house={"chip_points": 3}, games=20, **HOW)
    played, seats, score, length, *_ = found.summary
    assert played.startswith("The bot stop played 20 games of Lock In for 2 players, with house")
    assert played.endswith(": 3 (published: 2).")
    assert "each seat wins 50.0% so far" in seats
    assert score == "A typical score is 27."
    assert length.endswith("over 6 turns.")
    assert found.to_dict()["summary"] == found.summary


def test_a_comparison_says_what_differs_and_gives_both_values_largest_first():
    found = compare("crib", {"house": [{}, {"pair": 9}], "rank": [0, 0]}, each=True, games=9, **HOW)
    assert [each["label"] for each in found.to_dict()["settings"]][:2] == [
        "Published, rank=0",
        "House rules, rank=0",
    ]
    found = compare("lockin", {"house": [{}, {"sides": 10}]}, games=3000, **HOW)
    tried, changed, *_ = found.summary
    assert re.fullmatch(r"The change tried is [^{}=]+: 10 \(published: 6\)\.", tried)
    was, now = (f"{each['seat.1.score'].value:.1f}" for each in found.results)
    assert changed.startswith(
        f"That makes a large difference: seat 1's score, down from {was} to {now};"
    )
    assert "A game gets shorter" in told(found)


def test_a_change_between_two_houses_is_told_against_the_first():
    found = compare("crib", {"pair": [3, 2]}, house={"knob": 4}, games=2, **HOW)
    assert found.summary[:2] == [
        "The change tried is Pair: 2 (instead of 3).",
        "Every setting has house rules. Knob: 4 (published: 1).",
    ]


def test_files_are_told_by_their_rules_and_not_their_paths(tmp_path):
    (file := tmp_path / "pairs.toml").write_text("pair = 5")
    found = compare("crib", {"house": [None, file, {"knob": 3}]}, games=2, **HOW)
    assert found.summary[:3] == [
        "2 settings are tried against Published.",
        "“pairs” changes Pair: 5 (published: 2).",
        "“House rules” changes Knob: 3 (published: 1).",
    ]
    assert found.to_dict()["settings"][1]["label"] == f"house={file}"


def test_too_few_games_are_not_taken_for_no_change():
    few, many = (
        compare("lockin", {"rounds": [3, 3]}, figures=["comebacks"], games=games, **HOW)
        for games in (20, 5000)
    )
    assert "no difference stands out from luck" in many.summary[1]
    assert few.summary[-1] == "It would take more games to tell about comebacks."
    assert many.summary[-1] == "There is no measurable change in comebacks."


def test_a_length_that_may_have_changed_is_not_called_the_same():
    found = compare("lockin", {"rounds": [1, 2]}, games=3, **HOW)
    assert "minutes, and it would take more games to tell a real change." in told(found)


def test_a_rate_that_is_always_certain_has_not_changed():
    found = compare("crib", {"target": [-2, -1]}, figures=["seat.1.wins"], games=300, **HOW)
    assert found.summary[-1] == "There is no measurable change in the win rate."


def test_the_last_seat_s_edge_is_told_and_every_seat_is_tested():
    found = compare("lockin", {"rounds": [1, 5]}, players=4, games=5000, **HOW)
    assert "After the change, the seats are uneven: seat 4 wins" in told(found)
    assert {f"seat.{seat}.wins" for seat in (1, 2, 3, 4)} <= {d.figure for d in found.differences}


def test_luck_alone_seldom_makes_seats_uneven():
    # With no choices to make, the seats are alike.
    fair = {"players": 4, "rounds": 2, "bots": "random", "games": 300, "workers": 1}
    found = [told(simulate("lockin", seed=seed, **fair)) for seed in range(100)]
    assert sum("uneven" in each for each in found) < 10


def test_seats_are_not_judged_while_different_bots_keep_them():
    how = {"bots": "random,casual", "games": 200, **HOW}
    assert "a seat's edge is mixed in" in told(simulate("lockin", **how))
    assert "uneven" not in told(simulate("lockin", **how))
    assert "mixed in" not in told(simulate("lockin", rotate=True, **how))


def test_where_dice_choose_the_starter_fairness_is_by_turn_order():
    assert "turn order" in simulate("lockdice", games=5, kernel=False, **HOW).summary[1]


@pytest.mark.parametrize("games", [1, 2, 9])
@pytest.mark.parametrize("game", ["lockin", "lockdice", "lockwork", "crib"])
def test_the_workshop_s_comparison_has_words_however_little_was_played(game, games):
    how = {"games": games, "cap": 1, "bots": "random", "kernel": False, **HOW}
    results = [simulate(game, **how) for _ in range(2)]
    tested = chosen_figures([each._plan for each in results], None)
    found = Comparison([{"house": {}}, {"house": {}}], results, tested, "1")
    assert "the same rules and bots" in found.summary[0]
    assert not re.search(r"\b(None|nan|inf)\b", told(found) + told(results[0]))


@pytest.mark.slow
def test_a_few_games_at_a_large_table_are_not_called_fair():
    found = simulate("lockin", players=8, bots="random", games=300, seed=1)
    assert "It would take more games to tell whether the seats are fair" in told(found)


@pytest.mark.slow
def test_a_wider_spread_of_scores_is_told_though_the_mean_stays():
    houses = {"house": [{}, {"pair": 0, "fifteen": 5}]}
    found = compare("crib", houses, games=6000, seed=1, workers=1)
    assert "Scores vary more: eight in ten are from 2 to 16, instead of 4 to 15." in found.summary
