"""Gymnasium's vector contract, on Lock In's kernel."""

import copy
import pickle
from itertools import combinations

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import AutoresetMode, SyncVectorEnv
from gymnasium.wrappers import vector as wrappers

import pipsmith
from pipsmith.envs.vector import KernelEnv
from tests.conformance import check_message
from tests.games import rule_keys

pytestmark = pytest.mark.slow

SIZE = 4
STOP, GO = np.zeros(SIZE, int), np.ones(SIZE, int)


def make(size=SIZE, **options):
    return gymnasium.make_vec("pipsmith/LockIn-v1", size, **options)


def started(**options):
    envs = make(**options)
    envs.reset(seed=1)
    return envs


def rows(envs, seed):
    """By environment: what it shows from a reset on, through several episodes."""
    envs.reset(seed=seed)
    steps = [envs.step(GO)[0]["observation"] for _ in range(200)]
    return [tuple(each.ravel()) for each in np.stack(steps, axis=1)]


def arrays(value):
    if isinstance(value, np.ndarray) and value.dtype != object:
        return [value]
    inner = value.values() if isinstance(value, dict) else () if value is None else value
    return [array for each in inner for array in arrays(each)]


def always_stop(state):
    return state.legal_moves()[-1]


@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize("max_steps", [2, 10_000])
def test_where_no_die_matters_it_equals_gymnasium_s_own_vector_of_v0(mode, max_steps):
    options = {"rounds": 3, "max_steps": max_steps, "house": {"head_start": [4]}}
    own = make(autoreset_mode=mode, **options)
    theirs = gymnasium.make_vec(
        "pipsmith/LockIn-v0", SIZE, vector_kwargs={"autoreset_mode": mode}, **options
    )
    assert (type(own), type(theirs)) == (KernelEnv, SyncVectorEnv)
    assert own.metadata["autoreset_mode"] is mode
    for space in ("observation_space", "action_space"):
        for name in (space, f"single_{space}"):
            assert getattr(own, name) == getattr(theirs, name)

    def run(envs):
        yield envs.reset(seed=1)
        yield envs.step(STOP)
        yield envs.reset(options={"reset_mask": np.array([True, False, False, True])})
        for _ in range(8):
            yield (step := envs.step(STOP))
            if mode is AutoresetMode.DISABLED and (ended := step[2] | step[3]).any():
                yield envs.reset(options={"reset_mask": ended})

    for mine, expected in zip(run(own), run(theirs), strict=True):
        assert data_equivalence(mine, expected, exact=True), (mine, expected)


def test_the_same_step_gives_the_old_seat_as_final_and_the_new_one_beside_it():
    envs = make(64, players=2, rounds=1, autoreset_mode="SameStep")
    before, seat = envs.reset(seed=1)[1]["seat"], envs.layout["seat"]
    seen, _, terminated, _, info = envs.step([0] * 64)
    assert all([*terminated, *info["_seat"], *info["final_info"]["_seat"]])
    assert [each["observation"][seat] for each in info["final_obs"]] == before.tolist()
    assert info["final_info"]["seat"].tolist() == before.tolist()
    assert info["seat"].tolist() == seen["observation"][:, seat].tolist() != before.tolist()


@pytest.mark.parametrize("seeds", [(1, 2), ([1, 2, 3, 4], [5, 6, 7, 8])])
def test_a_seed_settles_all_that_follows_and_no_two_environments_are_alike(seeds):
    def run(envs, seed):
        return rows(envs, seed) + rows(envs, None)

    envs = make()
    first, other, again = (run(envs, seed) for seed in (*seeds, seeds[0]))
    assert first == again == run(make(), np.array(seeds[0])[()])
    assert len({*first, *other}) == 4 * SIZE


def test_in_a_list_each_seed_is_one_environment_s_and_none_goes_on():
    first, second = rows(started(), [7, 8, None, 7]), rows(started(), [8, None, None, 9])
    assert (first[0], first[1], first[2]) == (first[3], second[0], rows(started(), None)[2])


def test_luck_comes_from_np_random():
    envs = started()
    assert envs.np_random_seed == 1
    envs.np_random = np.random.default_rng(2)
    assert rows(envs, None) == rows(make(), 2)
    assert rows(make(), None) != rows(make(), None)


def test_a_masked_reset_leaves_the_others_dice_alone():
    envs, untouched = started(), started()
    envs.reset(seed=9, options={"reset_mask": np.array([True, False, False, False])})
    both = np.array([[e.step(GO)[0]["observation"] for _ in range(200)] for e in (envs, untouched)])
    assert (both[0] == both[1]).all(axis=(0, 2)).tolist() == [False, True, True, True]


@pytest.mark.parametrize("mode", ["NextStep", "SameStep"])
def test_no_array_is_shared_and_writing_on_one_changes_nothing(mode):
    envs, untouched = (started(players=2, rounds=1, autoreset_mode=mode) for _ in range(2))
    given = []
    for call in [lambda e: e.reset(), *[lambda e: e.step(STOP)] * 3]:
        result = call(envs)
        assert data_equivalence(result, call(untouched), exact=True)
        for array in arrays(result):
            array[...] = array == 0
            given.append(array)
    assert not any(np.shares_memory(*pair) for pair in combinations(given, 2))


@pytest.mark.parametrize(
    "form",
    [
        list,
        tuple,
        lambda actions: np.repeat(actions, 2)[::2],
        lambda actions: np.broadcast_to(actions, SIZE),
        *(lambda each, kind=kind: np.array(each, kind) for kind in ("?", "i1", "u8", ">i4", "f4")),
    ],
)
def test_actions_may_come_in_any_form(form):
    actions = [1, 0, 0, 1]
    assert data_equivalence(started().step(form(actions)), started().step(np.array(actions)))


@pytest.mark.parametrize("twin", [copy.deepcopy, lambda envs: pickle.loads(pickle.dumps(envs))])
def test_a_copy_goes_on_alike_and_apart(twin):
    envs = started(players=2, rounds=2, opponent="best")
    envs.step(GO)
    other = twin(envs)
    steps = [other.step(GO) for _ in range(50)]
    assert data_equivalence(steps, [envs.step(GO) for _ in range(50)], exact=True)
    assert rows(other, None) == rows(envs, None)


def test_gymnasium_s_wrappers_work_on_it():
    envs = wrappers.RecordEpisodeStatistics(make(rounds=2))
    envs = wrappers.NormalizeReward(wrappers.FlattenObservation(envs))
    envs = wrappers.DictInfoToList(wrappers.NormalizeObservation(envs))
    assert envs.reset(seed=1)[0].shape == (SIZE, 2 + 7)
    infos = [envs.step(STOP)[4] for _ in range(5)]
    assert infos[0] == [{"illegal": False}] * SIZE
    for info in (*infos[1], *infos[4]):
        assert (info["episode"]["r"], info["episode"]["l"]) == (2 + 8 * 2, 2)
    envs.close()


@pytest.mark.parametrize("opponent", [always_stop, f"{__name__}:always_stop"])
def test_an_opponent_of_one_s_own_plays_on_the_rules(opponent):
    envs = started(players=2, rounds=1, opponent=opponent, autoreset_mode="SameStep")
    assert (type(envs), envs.metadata["autoreset_mode"]) == (SyncVectorEnv, AutoresetMode.SAME_STEP)
    assert (envs.layout, envs.actions) == (make(players=2).layout, ("stop", "roll"))
    assert envs.step(STOP)[1].tolist() == [0.5] * SIZE


def test_a_render_mode_plays_on_the_rules():
    assert all("locks" in text for text in started(render_mode="ansi").render())


@pytest.mark.parametrize("where", ["options", "house"])
def test_a_new_rule_plays_on_the_rules(where):
    with rule_keys.new_rule("lockin", where) as novel:
        assert (type(make()), type(make(**novel))) == (KernelEnv, SyncVectorEnv)


def stepped_twice(envs):
    envs.step(STOP)
    envs.step(STOP)


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda: make(0), "num_envs must be"),
        (lambda: make(autoreset_mode="never"), "'NextStep', 'SameStep' or 'Disabled'"),
        (lambda: make(round=3), "Did you mean rounds?"),
        (lambda: make(reward="win"), "reward must be points"),
        (lambda: make(max_steps=0), "max_steps must be"),
        (lambda: make(players=2, opponent="bset"), "Did you mean best?"),
        (lambda: make().step(STOP), "Call reset() first"),
        (lambda: make().reset(options={"reset_mask": np.arange(SIZE) > 0}), "with no mask"),
        (lambda: started().reset(options={"reset_mask": GO}), "must be 4 bools"),
        (lambda: make().reset(seed=[1, 2]), "must have 4, not 2"),
        (lambda: make().reset(seed=-1), "whole number from 0, not -1"),
        (lambda: make().reset(seed=[1, 2, 3, [4]]), "whole number from 0, not"),
        (lambda: started().step(1), "4 actions"),
        (lambda: started().step(GO[:, None]), "shape (4, 1)"),
        (lambda: started().step([0, 0, 0, [1]]), "4 actions"),
        (lambda: started().step([0, 0, 0, 2]), "from 0 to 1, not 2"),
        (lambda: started().step([0, 0, 0, -1]), "from 0 to 1, not -1"),
        (lambda: started().step([0, 0, 0, 0.5]), "from 0 to 1, not 0.5"),
        (lambda: started().step(["stop"] * SIZE), "from 0 to 1, not 'stop'"),
        (lambda: stepped_twice(started(rounds=1, autoreset_mode="Disabled")), "reset_mask"),
    ],
)
def test_a_mistake_is_named(mistake, words):
    with pytest.raises(pipsmith.PipsmithError) as caught:
        mistake()
    assert words in str(caught.value)
    check_message(caught.value)
