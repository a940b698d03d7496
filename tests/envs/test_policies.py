import pickle
from collections import Counter
from random import Random

import gymnasium
import numpy as np
import pytest

import pipsmith
from pipsmith.envs import SoloEnv, optimum, policy_bot, regret
from pipsmith.lab import simulate

MISSED = SoloEnv("lockin").layout["missed"]
LOCKED = pipsmith.new("lockin").play("roll").play("dice 4 4 1 6 2 4 3 5 1").play("lock 4")


def never_spend(rows):
    return rows[:, MISSED] == 0


def by_the_row(rows, masks):
    """Turns on every number in the row, so a wrong row would soon make another move."""
    keys = rows @ np.arange(1, rows.shape[1] + 1)
    return [np.flatnonzero(mask)[key % mask.sum()] for key, mask in zip(keys, masks, strict=True)]


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("lockin", {}),
        ("lockin", {"players": 3, "house": {"turn_order": "rotate"}}),
        ("lockdice", {"players": 3, "rekey": True}),
        ("lockwork", {"edition": 2}),
        ("crib", {"rank": 3}),
    ],
)
def test_the_bot_makes_the_moves_that_its_policy_makes_in_the_environment(game, options):
    env = SoloEnv(game, opponent="casual", max_steps=30, **options)
    bot = pickle.loads(pickle.dumps(policy_bot(by_the_row, game, **options)))
    for seed in range(3):
        seen, over = env.reset(seed=seed)[0], False
        while not over:
            (action,) = by_the_row(seen["observation"][None], seen["action_mask"][None])
            assert env.action_for(bot(env.match.state, Random(0))) == action
            seen, _, ended, cut_short, _ = env.step(action)
            over = ended or cut_short


def test_in_the_lab_it_scores_what_its_exact_regret_says():
    bot = policy_bot(never_spend, "lockin", rounds=2)
    results = simulate("lockin", players=1, rounds=2, bots=bot, games=300, seed=1, workers=1)
    exact = optimum(rounds=2) - regret(never_spend, rounds=2)
    assert results["seat.1.score"].low < exact < results["seat.1.score"].high


def test_a_policy_that_learnt_alone_sees_its_own_game_at_a_table():
    shown = []
    bot = policy_bot(lambda rows: shown.append(rows.tolist()) or 0, "lockin")
    state = LOCKED.play("stop").play("roll").play("dice 4 4 1 6 2 4 3 5 1").play("lock 4")
    bot(state, Random(0))
    assert (state.scores, shown) == ((1, 0), [[[1, 0, 0, 1, 8, 2, 0]]])


@pytest.mark.parametrize("answer", [0.75, [0.75], [[0.75]], [[1, 3]]])
def test_chances_and_weights_are_drawn_from_the_randomness_given(answer):
    bot, random = policy_bot(lambda rows: answer, "lockin"), Random(1)
    moves = Counter(str(bot(LOCKED, random)) for _ in range(400))
    assert 270 < moves["roll"] < 330
    assert len({bot(LOCKED, Random(7)) for _ in range(20)}) == 1


def test_regret_takes_every_form_of_policy_that_a_bot_does():
    forms = [
        lambda rows, masks: masks * [1, 3],
        lambda rows: np.tile([0.25, 0.75], (len(rows), 1)),
        lambda rows, chance=0.75: chance,
    ]
    assert {regret(form, rounds=1) for form in forms} == {regret(lambda rows: 0.75, rounds=1)}


CRIB = pipsmith.new("crib", rank=2).play("roll").play("dice 1 2 3 4 5 6 7").play("swap 1 1")


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (1, "no legal action"),
        (11, "from 0 to 10"),
        (0.5, "whole numbers"),
        (None, "whole numbers"),
        ([0, 0], r"or 11 weights for each, not an array of shape \(2,\)"),
        ([[-1.0] * 11], "values or logits"),
        (([0], None), "not this tuple"),
    ],
)
def test_an_answer_that_is_no_choice_is_explained(answer, words):
    with pytest.raises(pipsmith.PipsmithError, match=words):
        policy_bot(lambda rows: answer, "crib")(CRIB, Random(0))


@pytest.mark.parametrize(
    ("game", "options", "state", "words"),
    [
        ("lockin", {}, CRIB, "plays only Lock In"),
        ("lockin", {"players": 3}, LOCKED, "other rows or actions"),
        ("crib", {"rank": 1}, CRIB, "other rows or actions"),
    ],
)
def test_a_game_that_the_policy_does_not_know_is_refused(game, options, state, words):
    with pytest.raises(pipsmith.BadOption, match=words):
        policy_bot(lambda rows: 0, game, **options)(state, Random(0))


def test_the_policy_comes_before_the_game():
    with pytest.raises(pipsmith.BadOption, match="A policy is a function"):
        policy_bot("lockin", never_spend)


def stops(state):
    return state.legal_moves()[-1]


@pytest.mark.parametrize("opponent", [stops, f"{__name__}:stops"])
def test_an_opponent_may_be_a_bot_of_your_own(opponent):
    env = gymnasium.make("pipsmith/LockIn-v0", players=2, opponent=opponent).unwrapped
    env = pickle.loads(pickle.dumps(env))
    rival = 1 - env.reset(seed=1)[1]["seat"]
    while not env.step(0)[2]:
        pass
    assert env.match.state.scores[rival] == 5


def test_an_opponent_of_your_own_is_not_asked_for_forced_moves():
    asked = []

    def counts(state):
        asked.append(len(state.legal_moves()))
        return state.legal_moves()[0]

    env = SoloEnv("lockin", players=2, opponent=counts)
    env.reset(seed=1)
    while not env.step(0)[2]:
        pass
    assert min(asked) > 1


@pytest.mark.parametrize("make", [gymnasium.make, gymnasium.make_vec])
def test_an_opponent_needs_a_seat(make):
    with pytest.raises(pipsmith.BadOption, match="Add players=2"):
        make("pipsmith/LockIn-v1", opponent="best")


def test_a_bot_in_place_of_its_policy_is_named_as_such():
    with pytest.raises(pipsmith.BadOption, match="That is a bot"):
        regret(policy_bot(lambda rows: 0, "lockin"))


def test_values_in_place_of_weights_are_pointed_out():
    with pytest.raises(pipsmith.PipsmithError, match="For values or logits"):
        regret(lambda rows: np.zeros((len(rows), 2)))


def test_a_mistyped_bot_is_offered_what_policy_bot_made(tmp_path, monkeypatch):
    source = "from pipsmith.envs import policy_bot\nstudent = policy_bot(lambda rows: 0, 'lockin')"
    (tmp_path / "trained.py").write_text(source)
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(pipsmith.BadOption, match=r"Choose from student\.$"):
        SoloEnv("lockin", players=2, opponent="trained:x")


def test_an_opponent_that_fails_is_named():
    def cheats(state):
        return "spend"

    env = SoloEnv("lockin", players=2, opponent=cheats)
    with pytest.raises(pipsmith.PipsmithError, match="bot 'cheats' failed"):  # noqa: PT012
        env.reset(seed=1)
        env.step(0)
