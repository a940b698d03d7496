import pytest

import pipsmith
from pipsmith.games.lockdice.coach.bots import HABITS
from pipsmith.games.lockdice.lab import simulator, statistics
from pipsmith.lab import simulate
from tests.games import rule_keys
from tests.games.script import play


@pytest.mark.parametrize(
    ("variant", "share", "real"),
    [
        ("super_d", "2 5 3", False),
        ("overlift", "2 5 3", True),
        ("difficulty", "2 5 3", True),
        ("overlift", "4 4 4", False),
        ("rekey", "4 4 4", True),
    ],
)
def test_an_anchor_is_a_decision_only_where_it_can_matter(variant, share, real):
    state = pipsmith.new("lockdice", **{variant: True})
    state = play(state, f"dice 1; dice 1 2; dice {share}; dice 6 1 4")
    assert statistics.is_decision(state) == real


def test_a_trial_of_any_dice_is_played_on_the_kernel():
    start = pipsmith.new("lockdice", players=8, house={"sides": 20, "lock_dice": 10})
    assert simulator.takes(start, [statistics.trial_bot(start)] * 8)


def test_habits_name_real_keys():
    assert set(HABITS["casual"]) < set(rule_keys.house_keys("lockdice"))


@pytest.mark.parametrize("players", [2, 4, 8])
def test_the_quick_house_has_a_little_over_half_the_turns(players):
    how = {"players": players, "games": 2000, "seed": 1, "workers": 1}
    published, quick = simulate("lockdice", **how), simulate("lockdice", house="quick", **how)
    assert 0.5 < quick["turns"].value / published["turns"].value < 0.6
