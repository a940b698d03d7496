from concurrent.futures import ThreadPoolExecutor
from math import hypot
from random import Random

import numpy as np
import pytest

from pipsmith.core.evaluation import ranked
from pipsmith.core.state import replace
from pipsmith.games.lockdice import GAME
from pipsmith.games.lockdice.coach import evaluator, values
from pipsmith.games.lockdice.coach.kernel import play_games
from pipsmith.games.lockdice.coach.layout import laid_out
from pipsmith.games.lockdice.coach.packing import packed
from pipsmith.games.lockdice.rules.position import Player
from tests.games import rule_keys
from tests.games.lockdice.coach.brute import positions
from tests.games.lockdice.table import PLAIN, table
from tests.games.script import play

EVERY = dict.fromkeys(rule_keys.variants("lockdice"), True) | {"start_at_two": False}


def best(state):
    return str(ranked(evaluator.appraise(state))[0].move)


def means(state):
    return np.array([each.value for each in evaluator.seat_values(state)])


def race(challenge, *players, **options):
    """Only the Challenge Lock is left."""
    state = laid_out(challenge, [(1, 1, 1, 1)] * 2, **options)
    return replace(state, seats=tuple(replace(p, anchor=3 * i) for i, p in enumerate(players)))


@pytest.mark.parametrize(
    "options",
    [
        {"players": 2, **EVERY},
        {"players": 5, **EVERY},
        {"players": 8, "rekey": True, "start_at_two": True},
        {"players": 2, "house": {"xp": {"level": 30}, "levels": {"tool": 4, "skill": 5}}},
    ],
)
def test_every_phase_has_values_that_share_out_one_win(options):
    by_phase = {state.phase: state for state in positions(3, **options)}
    assert {"anchor", "turn", "attempt"} <= set(by_phase)
    for phase, state in by_phase.items():
        if phase in ("centre", "start", "share", "anchor", "personal"):
            assert evaluator.seat_values(state) is None
        else:
            assert means(state).sum() == pytest.approx(1)
        appraisals = evaluator.appraise(state)
        assert sorted(map(str, state.legal_moves())) == sorted(str(a.move) for a in appraisals)
        for each in appraisals:
            assert 0 <= each.value <= 1 + 1e-9
            assert each.stderr > 0
            assert each.reason.endswith(".")


@pytest.mark.parametrize(
    ("script", "phase"),
    [
        ("pick 2", "check"),
        ("pick 2; dice 6 6; roll", "attempt"),
        ("pick 2; dice 6 6; roll; dice 6 5; roll; dice 4 1; roll", "attempt"),
        ("rekey tool", "key"),
    ],
)
def test_before_a_roll_the_value_is_the_mean_over_its_outcomes(script, phase):
    state = play(table(PLAIN, "65542", PLAIN, tool=2, skill=2, **EVERY), script)
    rolls = state.chance().outcomes()
    after = np.average([means(state.play(r)) for r, _ in rolls], 0, [w for _, w in rolls])
    assert state.phase == phase
    assert means(state) == pytest.approx(after, abs=1e-12)


@pytest.mark.slow
def test_answers_depend_on_neither_the_cache_nor_the_thread():
    states = [s for s in positions(1, players=3, most=120, **EVERY) if s.phase == "turn"][:6]
    alone = list(map(evaluator.appraise, states))
    values.settled.cache_clear()
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(evaluator.appraise, reversed(states))) == alone[::-1]


def test_standard_errors_are_the_size_of_the_real_errors():
    errors = []
    for seed in range(12):
        state = next(s for s in positions(seed, players=3) if s.phase == "turn")
        truth = play_games(packed(state), 1000 + seed, 20_000, 1000)[0]
        value, stderr = evaluator.seat_values(state)[0]
        errors.append((value - truth) / stderr)
    assert 0.4 < np.sqrt(np.mean(np.square(errors))) < 2


def test_common_luck_makes_a_gap_surer_than_either_value():
    state = table(PLAIN, "65542", "13524")
    first, second = evaluator.appraise(state)
    alone = [evaluator.seat_values(state.play(each.move))[0].stderr for each in (first, second)]
    assert hypot(first.stderr, second.stderr) < hypot(*alone) / 2


def test_it_attacks_a_lock_that_is_one_group():
    assert best(table(PLAIN, "13524", "33333", tool=2, skill=2)) == "pick 3"


def test_it_raises_tool_to_reach_a_check_and_otherwise_skill():
    for difficulty, expected in ((True, "raise tool"), (False, "raise skill")):
        state = race((1, 6, 1, 3, 2, 2), Player(2, 4), Player(3, 4), difficulty=difficulty)
        assert best(replace(state, phase="level", levelling=0)) == expected


def test_anchors_tie_unless_a_variant_tells_heights_apart():
    script = "dice 1; dice 1 2; dice 1 6 2; dice 3 3 4"
    plain, overlift = (
        play(GAME.set_up({"overlift": each}).first_state, script) for each in (False, True)
    )
    assert len({each.value for each in evaluator.appraise(plain)}) == 1
    assert best(overlift) == "anchor 2"


def test_it_builds_when_far_behind_and_not_when_ahead():
    weak, strong, pins = Player(2, 2), Player(5, 6), (1, 1, 2, 3, 4, 5)
    assert best(race(pins, weak, strong, replacement=True)).startswith("build")
    assert best(race(pins, strong, weak, replacement=True)) == "pick challenge"


def test_it_swaps_a_die_in_to_join_two_groups_when_it_is_next_to_try():
    state = race((3, 3, 3, 5, 3, 3), Player(6, 6), Player(6, 6), rekey=True)
    assert best(play(state, "rekey tool; dice 3")) == "swap challenge 4"


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2))
def test_best_rekeys_and_still_finishes_the_game(seed):
    options = {"rekey": True, "house": {"levels": {"tool": 6, "skill": 6}}}
    states = list(positions(seed, GAME.bot("best"), most=600, **options))
    assert any(state.phase == "key" for state in states)
    assert states[-1].result()


def test_a_rekey_whose_gain_is_within_the_noise_is_not_preferred(monkeypatch):
    state, noise = table(PLAIN, PLAIN, PLAIN, tool=2, rekey=True), Random(1)
    wobble = np.array([[noise.gauss(0, 0.1)] * 3 for _ in range(32)])
    wobble -= wobble.mean()
    for gain, expected in ((0.01, "pick 2"), (0.1, "rekey tool")):
        worth = {"pick": np.full((32, 3), 0.3), "rekey": 0.3 + gain + wobble}
        monkeypatch.setattr(evaluator, "move_value", lambda _, move, w=worth: w[move.verb])
        assert best(state) == expected
