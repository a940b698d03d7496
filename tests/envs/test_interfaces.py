"""The libraries' own checks, with their warnings as errors, and what they are known to miss."""

import copy
import pickle
import subprocess
import sys
from functools import partial

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from pettingzoo.test import api_test, seed_test

import pipsmith
from pipsmith.core.extras import install_line
from pipsmith.envs import SoloEnv, TableEnv
from tests.conformance import check_message
from tests.test_conformance import VARIANTS, label

EVERY_VARIANT = dict.fromkeys(VARIANTS, True)
NO_CHIPS = {"chips_in_play": 0, "chips_in_reserve": 0}
TABLES = [
    {"game": "lockin"},
    {"game": "lockin", "players": 8, "rounds": 2},
    {"game": "lockdice"},
    {"game": "lockdice", "players": 7},
    {"game": "lockdice", "players": 3, "max_steps": 300} | EVERY_VARIANT,
]
SOLOS = [
    ("LockIn", {}),
    ("LockIn", {"house": NO_CHIPS}),
    ("Crib", {}),
    ("LockDice", {}),
    ("LockIn", {"players": 3, "opponent": "random"}),
    ("Crib", {"rank": 4, "target": 15}),
    ("Lockwork", {}),
    ("Lockwork", {"heat": 5, "loadout": "workshop", "reward": "points"}),
]


# A seat that is not to move has no legal action, and nor has anyone at the end.
@pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")
@pytest.mark.parametrize("options", TABLES, ids=label)
def test_pettingzoo_s_checks(options):
    env = TableEnv(**options)
    for seat, agent in enumerate(env.possible_agents):
        env.action_space(agent).seed(seat)
    api_test(env)
    seed_test(partial(TableEnv, **options))


@pytest.mark.filterwarnings("ignore:.*Lockwork-v0 is out of date")
@pytest.mark.parametrize(("name", "options"), SOLOS)
def test_gymnasium_s_checks(name, options):
    check_env(gymnasium.make(f"pipsmith/{name}-v0", **options).unwrapped)


def test_lockwork_s_second_edition_is_v1_and_shows_who_was_dismissed():
    check_env(gymnasium.make("pipsmith/Lockwork-v1").unwrapped)
    first, rail = SoloEnv("lockwork"), {"rail": 4}
    assert (len(first.actions), first.observation_space["observation"].shape) == (253, (376,))
    house = {"limits": rail, "jobs": {"band": [999] * 8}, "cut": {"standing": 9999}}
    env = gymnasium.make("pipsmith/Lockwork-v1", house=house).unwrapped
    row, verbs = env.reset(seed=1)[0], ("dismiss", "call", "buy", "leave")
    while not (dismissed := env.match.state.dismissed):
        moves = env.match.state.legal_moves()
        move = next(move for verb in verbs for move in moves if move.verb == verb)
        row = env.step(env.action_for(move))[0]
    flags = row["observation"][env.layout["dismissed"]].tolist()
    assert flags == [member in dismissed for member in env.match.state.house.members]


@pytest.mark.slow
def test_an_older_edition_s_id_makes_no_warning():
    code = "import gymnasium, pipsmith.envs; gymnasium.make('pipsmith/Lockwork-v0')"
    command = [sys.executable, "-W", "error::DeprecationWarning", "-c", code]
    assert subprocess.run(command, capture_output=True, text=True, check=True).stderr == ""


@pytest.mark.parametrize("make", [partial(TableEnv, "lockin"), partial(SoloEnv, "lockin")])
def test_a_seed_settles_every_later_episode_and_another_seed_differs(make):
    def openings(seed):
        env = make()
        for each in (seed, None, None):
            env.reset(seed=each)
            yield env.match.moves

    assert list(openings(1)) == list(openings(1))
    assert len({*openings(1), *openings(2)}) == 6


@pytest.mark.parametrize("twin", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_goes_on_alike_and_apart(twin):
    env = SoloEnv("lockwork")
    action = env.reset(seed=3)[0]["action_mask"].argmax()
    other, moves = twin(env), env.match.moves
    step = other.step(action)
    assert env.match.moves == moves
    assert data_equivalence(env.step(action), step, exact=True)


def test_a_vector_of_environments_starts_each_again_by_itself():
    envs = gymnasium.make_vec("pipsmith/LockIn-v0", num_envs=3, rounds=1)
    envs.reset(seed=1)
    rewards = [envs.step(np.zeros(3, int))[1].tolist() for _ in range(3)]
    assert rewards == [[17] * 3, [0] * 3, [17] * 3]


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: SoloEnv("lockwerk"), "Did you mean lockwork?"),
        (lambda: SoloEnv("lockdice"), "use TableEnv"),
        (lambda: TableEnv("lockwork"), "use SoloEnv"),
        (lambda: TableEnv("lockin", round=3), "Did you mean rounds?"),
        (lambda: SoloEnv("crib", rank=0), "nothing to choose"),
        (lambda: SoloEnv("crib", reward="win"), "reward must be points"),
        (lambda: SoloEnv("lockin", max_steps=0), "max_steps must be"),
        (lambda: SoloEnv("lockin", render_mode="human"), "'ansi' or None"),
        (lambda: SoloEnv("lockin").step(0), "Call reset() first"),
        (lambda: TableEnv("lockin").step(0), "Call reset() first"),
    ],
)
def test_a_mistake_is_named(make, words):
    with pytest.raises(pipsmith.PipsmithError) as caught:
        make()
    assert words in str(caught.value)
    check_message(caught.value)


@pytest.mark.filterwarnings("ignore:.*not in the possible render_modes")
def test_pictures_are_refused_with_the_type_error_that_stable_baselines_falls_back_on():
    with pytest.raises(TypeError, match="render_mode must be 'ansi' or None, not 'rgb_array'"):
        gymnasium.make("pipsmith/LockDice-v0", render_mode="rgb_array")


def test_without_the_extra_the_error_gives_the_line_that_installs_it():
    script = "import sys; sys.modules['gymnasium'] = None; import pipsmith.envs"
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    last = ran.stderr.splitlines()[-1]
    assert "environments need Gymnasium and PettingZoo. Run: pip install" in last
    assert "[envs]" in last


@pytest.mark.parametrize(
    ("origin", "line"),
    [
        (None, 'pip install ".[envs]"'),
        ('{"url": "file:///src/pip", "dir_info": {}}', '"pipsmith[envs] @ file:///src/pip"'),
        ('{"url": "file:///my%20src", "dir_info": {"editable": true}}', 'my src[envs]"'),
        (
            '{"url": "file:///src", "vcs_info": {"vcs": "git", "commit_id": "abc"}}',
            'pip install "pipsmith[envs] @ git+file:///src@abc"',
        ),
    ],
)
def test_the_install_line_names_where_pipsmith_came_from(origin, line):
    assert install_line("envs", origin).endswith(line)
