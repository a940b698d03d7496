"""OpenSpiel's own checks, and what a state does."""

import copy
import pickle
import subprocess
import sys
from math import inf
from random import Random

import pyspiel
import pytest
from open_spiel.python import rl_environment
from open_spiel.python.observation import INFO_STATE_OBS_TYPE, make_observation

import pipsmith
from pipsmith.openspiel import tree
from tests.added.install import BAZAAR, PIG, installed
from tests.openspiel.playing import any_action, is_a_choice, load, play_on, played
from tests.test_conformance import VARIANTS

EVERY_VARIANT = ",".join(f"{variant}=true" for variant in VARIANTS)
EASY_RUN = (
    "house=jobs.number_from:[8;8;8;8;8;8;8;8];jobs.band:[17;17;17;17;17;17;17;17];"
    "jobs.gap:[9;9;9;9;9;9;9;9];cut.standing:40"
)
GAMES = ["lockin", "lockdice(house=quick)", "lockwork(edition=2)", "crib"]
SET_UPS = [
    "lockin(players=1)",
    "lockin(players=3,house=turn_order:leader-first;head_start:[0;2];sides:10)",
    "lockin(players=8,rounds=2,house=fair-seats)",
    "lockdice",
    *(f"lockdice(players={n},{on}=true,max_steps=300)" for n, on in enumerate(VARIANTS, 2)),
    f"lockdice(players=3,max_steps=200,{EVERY_VARIANT})",
    f"lockdice(players=8,max_steps=200,{EVERY_VARIANT})",
    "lockwork",
    "lockwork(heat=5,loadout=workshop,reward=win)",
    f"lockwork({EASY_RUN},max_steps=150)",
    f"lockwork(edition=2,loadout=family,{EASY_RUN},max_steps=150)",
    "lockwork(edition=2,house=forger)",
    "crib(rank=4,target=15,reward=win,double_runs=true)",
    "crib(rank=1,modifier=-1000)",
    "crib(rank=4,modifier=1000,max_steps=1)",
]


def python(code, **how):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, **how)


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES + SET_UPS)
def test_open_spiel_s_random_simulations_pass(game):
    pyspiel.random_sim_test(load(game), num_sims=2, serialize=True, verbose=False)


@pytest.mark.parametrize("game", ["lockin(rounds=1)", "crib"])
def test_one_short_simulation_passes_with_an_observer_made_in_c(game):
    game = load(game)
    pyspiel.random_sim_test(game, 1, True, False, observer=game.make_observer({}))


@pytest.mark.parametrize("game", GAMES)
def test_a_saved_record_replays_to_the_same_position(game, tmp_path):
    state, random = load(game).new_initial_state(), Random(1)
    for until in (lambda state: state.move_number() == 4, is_a_choice, lambda state: False):
        play_on(state, random, until).save(tmp_path / "game.json")
        assert pipsmith.load(tmp_path / "game.json").state == state.position
    assert state.position.result()


@pytest.mark.parametrize(
    "game",
    ["lockin(players=1)", f"lockwork({EASY_RUN})", "crib(target=12)"],
    ids=lambda game: game[:8],
)
def test_a_solo_game_returns_its_score_at_the_end(game):
    game = load(game)
    state = play_on(game.new_initial_state(), Random(1), is_a_choice)
    assert state.returns() == [0]
    (score,) = play_on(state, Random(1)).position.result()["scores"]
    assert state.returns() == [score]
    assert game.min_utility() <= 0 < score <= game.max_utility()
    assert game.get_type().utility == pyspiel.GameType.Utility.GENERAL_SUM
    assert game.utility_sum() is None


@pytest.mark.parametrize(
    ("game", "bounds"),
    [
        ("lockin(players=1)", (0, 5 * 14 + 10 * 2)),
        ("lockin(players=1,rounds=1,house=one_short_bonus:20;head_start:[3])", (0, 3 + 28 + 20)),
        ("crib(modifier=-5,house=fifteen:0;run_of_three:0;run_of_four:0)", (-4, 10 + 1 + 12 - 5)),
        ("lockwork", (-inf, inf)),
    ],
)
def test_a_score_s_bounds_follow_the_options_and_the_house(game, bounds):
    assert (load(game).min_utility(), load(game).max_utility()) == bounds


def test_a_solo_game_played_for_the_win_returns_1_or_0():
    game = load("crib(target=12,reward=win)")
    ends = [play_on(game.new_initial_state(), Random(seed)) for seed in range(20)]
    assert {(end.position.total >= 12, *end.returns()) for end in ends} == {(False, 0), (True, 1)}
    assert (game.min_utility(), game.max_utility()) == (0, 1)


@pytest.mark.parametrize(
    ("head_start", "returns"),
    [
        ("[1;0]", [1, -1]),
        ("[0;0]", [0, 0]),
        ("[0;1;0]", [-0.5, 1, -0.5]),
        ("[1;1;0]", [0.25, 0.25, -0.5]),
    ],
)
def test_a_table_s_shares_of_the_win_add_up_to_0(head_start, returns):
    game = load(f"lockin(players={len(returns)},rounds=1,house=dice:2;head_start:{head_start})")
    state = played(game.new_initial_state(), *["roll", "dice 1", "dice 1", "stop"] * len(returns))
    assert state.returns() == returns
    assert (game.min_utility(), game.max_utility()) == (-1 / (len(returns) - 1), 1)
    assert (game.get_type().utility, game.utility_sum()) == (pyspiel.GameType.Utility.ZERO_SUM, 0)


def test_a_game_is_cut_off_after_max_steps_as_a_draw_or_with_its_points_so_far():
    turn = ["roll", "dice 1", "dice 1", "stop"]
    for players, returns in ((1, [2]), (2, [0, 0])):
        game = load(f"lockin(players={players},max_steps=2,house=dice:2)")
        state = played(game.new_initial_state(), *turn)
        assert (game.max_game_length(), state.is_terminal(), state.returns()) == (2, True, returns)
        assert state.current_player() == pyspiel.PlayerId.TERMINAL


@pytest.mark.parametrize("most", [40, 41])
def test_dice_that_never_settle_who_starts_are_cut_off(most, monkeypatch):
    assert load("lockdice").max_chance_nodes_in_history() == tree.MOST_CHANCE_STEPS
    monkeypatch.setattr(tree, "MOST_CHANCE_STEPS", most)
    state = played(load("lockdice").new_initial_state(), *["dice 1"] * most)
    assert (state.is_terminal(), state.returns()) == (True, [0, 0])


@pytest.mark.parametrize("game", GAMES)
def test_actions_are_the_legal_moves_in_the_game_s_notation(game):
    state, random = load(game).new_initial_state(), Random(2)
    while not state.is_terminal():
        names = {action: state.action_to_string(action) for action in state.legal_actions()}
        action = any_action(state, random)
        assert state.string_to_action(names[action]) == action
        if not state.is_chance_node():
            assert sorted(names.values()) == sorted(map(str, state.position.legal_moves()))
        state.apply_action(action)


@pytest.mark.slow
@pytest.mark.parametrize(
    "game", ["lockin(house=dice:3)", "lockdice(house=quick,rekey=true,max_steps=80)", "crib"]
)
def test_states_with_one_string_are_one_position(game):
    game, random, seen, again = load(game), Random(3), {}, 0
    for _ in range(30):
        state = game.new_initial_state()
        while not state.is_terminal():
            here = state.position, state.current_player(), state.chance_outcomes()
            again += str(state) in seen
            assert seen.setdefault(str(state), here) == here
            state.apply_action(any_action(state, random))
    assert again > 30


def test_an_illegal_action_is_refused_and_changes_nothing():
    state = load("lockin(players=1,rounds=1,house=dice:2;sides:2)").new_initial_state()
    for steps, action, words in [
        ((), 0, r"Action 0 cannot be played now\. Try 1 \(roll\)\."),
        (("roll",), 2, r"Try 0 \(dice 1\) or 1 \(dice 2\)\."),
        ((), -2, "Action -2 cannot"),
        (("dice 1", "dice 2"), 99, r"Try 0 \(stop\) or 1 \(roll\)\."),
        (("stop",), 1, "The game is over, so action 1 cannot be played"),
    ]:
        before = str(played(state, *steps)), state.history()
        with pytest.raises(pipsmith.IllegalMove, match=words):
            state.apply_action(action)
        assert (str(state), state.history()) == before


def test_an_observation_is_the_environments_row_for_that_seat():
    game = load("lockin(house=dice:3;head_start:[0;4])")
    state = played(game.new_initial_state(), "roll", "dice 1", "dice 2", "dice 3")
    assert state.observation_tensor(0) == [1, 0, 0, 1, 8, 2, 0, 0, -4, 8, 2]
    assert "aside: 1\nchips: 8\nreserve: 2\nseat: 1\nturn: 1\nlead: [4]" in (
        state.observation_string(1)
    )
    observer = make_observation(game)
    observer.set_from(state, 1)
    assert (observer.dict["lead"].tolist(), observer.dict["seat"].tolist()) == ([4], [1])
    assert state.information_state_string(1) == "1, 0, 1, 2"
    assert make_observation(game, INFO_STATE_OBS_TYPE).string_from(state, 0) == "1, 0, 1, 2"


def test_open_spiel_s_learning_environment_plays_a_game():
    env = rl_environment.Environment(load("lockin(rounds=1)"))
    env.seed(1)
    step = env.reset()
    while not step.last():
        step = env.step([step.observations["legal_actions"][step.current_player()][0]])
    assert (len(step.observations["info_state"][0]), step.rewards) == (11, [0, 0])


@pytest.mark.parametrize(
    "copied",
    [
        lambda state: state.clone(),
        copy.copy,
        copy.deepcopy,
        lambda state: pickle.loads(pickle.dumps(state)),
        lambda state: state.get_game().deserialize_state(state.serialize()),
        lambda state: pyspiel.deserialize_game_and_state(
            pyspiel.serialize_game_and_state(state.get_game(), state)
        )[1],
    ],
)
def test_a_copy_made_in_the_middle_of_a_roll_plays_on_alone_and_alike(copied):
    state = played(load("lockin(rounds=1,house=dice:4)").new_initial_state(), "roll", "dice 5")
    before, other = str(state), copied(state)
    play_on(other, Random(1))
    assert (str(state), state.history()) == (before, [1, 4])
    play_on(state, Random(1))
    assert (other.position, other.history()) == (state.position, state.history())
    assert other.returns() == state.returns()


def test_a_clone_shares_the_rules_state():
    state = play_on(load("lockwork").new_initial_state(), Random(1), is_a_choice)
    assert state.clone().position is state.position


@pytest.mark.slow
def test_a_new_process_reads_a_pickle_and_exits_cleanly(tmp_path):
    state = play_on(load("lockdice(house=quick)").new_initial_state(), Random(1), is_a_choice)
    (tmp_path / "state").write_bytes(pickle.dumps(state))
    ran = python("import pickle; print(pickle.load(open('state', 'rb')))", cwd=tmp_path)
    assert (ran.returncode, ran.stdout) == (0, f"{state}\n")


@pytest.mark.slow
def test_an_added_game_is_registered_if_it_has_an_encoding_that_works(tmp_path):
    broken = tmp_path / "games/hog"
    broken.mkdir(parents=True)
    (broken / "env.py").write_text("1 / 0")
    (broken / "edition-1.toml").write_text((PIG / "edition-1.toml").read_text())
    (broken / "__init__.py").write_text(
        "import dataclasses, pig\nGAME = dataclasses.replace(pig.GAME, id='hog', package='hog')"
    )
    code = """
import pipsmith.openspiel, pyspiel
game = pyspiel.load_game("pipsmith_pig(players=3,house=goal:20;sides:8)")
pyspiel.random_sim_test(game, 3, True, False)
print(game.max_chance_outcomes(), *(n[9:] for n in pyspiel.registered_names() if "pipsmith" in n))
"""
    with installed(tmp_path / "added", PIG, BAZAAR, broken):
        ran = python(code)
    assert (ran.returncode, ran.stdout) == (0, "8 crib lockdice lockin lockwork pig\n")
    assert "The game hog is left out of OpenSpiel. ZeroDivisionError" in ran.stderr


@pytest.mark.slow
def test_without_the_extra_the_error_gives_the_line_that_installs_it():
    ran = python("import sys; sys.modules['pyspiel'] = None; import pipsmith.openspiel")
    last = ran.stderr.splitlines()[-1]
    assert "The OpenSpiel games need OpenSpiel. Run: pip install" in last
    assert "[openspiel]" in last
