"""An episode is the game itself: its moves, its result and nothing that a player cannot see."""

import re
from pathlib import Path
from random import Random

import numpy as np
import pytest

import pipsmith
from pipsmith.core.bots import random_bot
from pipsmith.core.registry import find
from pipsmith.envs import SoloEnv, TableEnv
from pipsmith.envs.episodes import encoding_of
from tests.games.lockdice.table import table
from tests.games.lockwork.heist import dial
from tests.games.script import play
from tests.test_conformance import EASIER, VARIANTS, label, shopper

EVERY_VARIANT = dict.fromkeys(VARIANTS, True)


def seen(game, state, seat=0):
    encoding = encoding_of(game)(state)
    row = encoding.row(state, seat)
    return {name: row[where].tolist() for name, where in encoding.layout.items()}


def check_choice(env, observation, space, rows):
    """The mask is the legal moves, and positions that look alike offer the same actions."""
    moves, mask = env.match.state.legal_moves(), observation["action_mask"]
    assert observation in space
    assert len(moves) > 1
    assert sorted(map(env.action_for, moves)) == np.flatnonzero(mask).tolist()
    assert rows.setdefault(observation["observation"].tobytes(), mask.tolist()) == mask.tolist()


def solo_return(env, seed, bot):
    observation, _ = env.reset(seed=seed)
    random, rows, total, over = Random(seed), {}, 0, False
    while not over:
        check_choice(env, observation, env.observation_space, rows)
        move, made = bot(env.match.state, random), len(env.match.moves)
        observation, reward, over, truncated, info = env.step(env.action_for(move))
        assert (env.match.moves[made], truncated, info) == (move, False, {"illegal": False})
        total += reward
    assert observation in env.observation_space
    return total


@pytest.mark.slow
@pytest.mark.parametrize(
    ("options", "bot"),
    [
        ({"game": "lockin"}, find("lockin").bot("casual")),
        ({"game": "crib", "rank": 4, "modifier": -30}, random_bot),
        ({"game": "crib", "target": 12, "reward": "points"}, random_bot),
        ({"game": "lockwork", "reward": "points", "heat": 2, "house": EASIER}, shopper),
    ],
)
def test_rewards_in_points_add_up_to_the_score_of_the_saved_record(options, bot, tmp_path):
    env = SoloEnv(**options)
    for seed in range(3):
        total = solo_return(env, seed, bot)
        env.match.save(tmp_path / "episode.json")
        assert [total] == pipsmith.load(tmp_path / "episode.json").state.result()["scores"]


@pytest.mark.parametrize(
    ("game", "options"),
    [("lockin", {"players": 3}), ("lockdice", {"players": 3, "house": {"sides": 4}})],
)
def test_an_episode_is_the_match_that_its_seed_deals(game, options):
    env = TableEnv(game, **options)
    env.reset(seed=5)
    while env.match.state.actor is not None:
        env.step(env.action_masks().argmax())
    match = pipsmith.Match(game, seed=int(np.random.default_rng(5).integers(2**63)), **options)
    while match.state.actor is not None:
        match.play(env.match.moves[len(match.moves)])
    assert (match.moves, match.names) == (env.match.moves, env.match.names)


def test_a_crib_with_a_target_pays_one_for_reaching_it():
    env, paid = SoloEnv("crib", target=10), {}
    for seed in range(40):
        reward = solo_return(env, seed, random_bot)
        paid[env.match.state.view()["result"]] = reward
    assert {9, 10} <= set(paid)
    assert paid == {result: result >= 10 for result in paid}


def test_lockwork_played_for_the_win_ends_when_it_is_won():
    jobs = {"dials": [1, 1], "number_from": [1, 1], "band": [50, 50], "gap": [90, 90]}
    env = SoloEnv("lockwork", house={"jobs": jobs})
    assert solo_return(env, 1, lambda state, _: state.legal_moves()[-1]) == 1
    assert (str(env.match.moves[-1]), env.match.state.view()["job"]) == ("retire", 3)
    assert solo_return(SoloEnv("lockwork"), 1, lambda state, _: state.legal_moves()[0]) == 0


def test_lockwork_s_sizes_follow_the_house():
    usual = SoloEnv("lockwork")
    house = pipsmith.new("lockwork").house
    tool = {"name": "Tool", "text": "", "price": 1, "lasts": "card", "effect": {}}
    tools = [tool | {"id": name} for name in (*house.gear, "drill")]
    env = SoloEnv("lockwork", house={"tools": tools})
    assert set(env.actions) - set(usual.actions) == {"use drill", "buy drill", "burn drill"}
    assert env.layout["tools"].stop - env.layout["tools"].start == len(tools)


@pytest.mark.parametrize(
    "options",
    [
        {"game": "lockin", "players": 3},
        {"game": "lockdice"},
        {"game": "lockdice", "players": 6},
        {"game": "lockdice", "players": 2} | EVERY_VARIANT,
        {"game": "lockdice", "players": 4} | EVERY_VARIANT,
    ],
    ids=label,
)
def test_a_table_plays_the_moves_that_are_meant_and_pays_the_winners(options):
    env, casual = TableEnv(**options), find(options["game"]).bot("casual")
    random, rows, paid = Random(1), {}, {}
    env.reset(seed=1)
    for agent in env.agent_iter():
        observation, paid[agent], over, truncated, _ = env.last()
        assert not truncated
        if over:
            env.step(None)
            continue
        state, made = env.match.state, len(env.match.moves)
        check_choice(env, observation, env.observation_space(agent), rows)
        waiting = [a for a in env.agents if not env.observe(a)["action_mask"].any()]
        assert set(env.agents) - set(waiting) == {agent} == {f"player_{state.actor}"}
        erratic = state.phase == "swap" or random.random() < 0.15
        move = (random_bot if erratic else casual)(state, random)
        env.step(env.action_for(move))
        assert env.match.moves[made] == move
    (winner,) = env.match.state.result()["winners"]
    assert paid == {agent: agent == f"player_{winner}" for agent in env.possible_agents}


def test_a_shared_win_is_split():
    env = TableEnv("lockin", rounds=1)
    env.reset(seed=1)
    env.step(0)
    env.step(0)
    assert env.rewards == {"player_0": 0.5, "player_1": 0.5}


def test_an_illegal_action_changes_nothing_and_only_the_cap_ends_it():
    env = SoloEnv("lockwork", max_steps=3)
    before = env.reset(seed=1)[0]["observation"].tolist()
    for last in (False, False, True):
        observation, *rest = env.step(env.actions.index("retire"))
        assert observation["observation"].tolist() == before
        assert rest == [0, False, last, {"illegal": True}]


def test_at_a_table_the_same_seat_moves_again_after_an_illegal_action():
    env = TableEnv("lockdice", max_steps=2)
    env.reset(seed=1)
    agent, wait = env.agent_selection, env.actions.index("wait")
    env.step(wait)
    assert (env.agent_selection, *env.last()[1:]) == (agent, 0, False, False, {"illegal": True})
    env.step(wait)
    assert all(env.truncations.values())
    assert not any([*env.terminations.values(), *env.rewards.values()])


@pytest.mark.parametrize("action", [-1, 2, 0.5, "roll", None, np.zeros(2), np.zeros(2, int)])
def test_what_is_no_action_is_refused(action):
    env = SoloEnv("lockin")
    env.reset(seed=1)
    with pytest.raises(pipsmith.IllegalMove, match="a number from 0 to 1"):
        env.step(action)


def test_what_is_still_to_be_dealt_does_not_show():
    house = {"jobs": {"number_spread": 0}, "limits": {"hand": 2, "min_playing_cards": 1}}
    deck = {"spades": [1, 2, 3, 4], "clubs": [], "hearts": [], "diamonds": [], "tools": []}
    env = SoloEnv("lockwork", house=house | {"loadouts": {"old-firm": {"deck": deck}}})
    rows, next_cards = set(), set()
    for seed in range(40):
        first = env.reset(seed=seed)
        if env.match.state.view()["crack"]["hand"] == ["AS", "2S"]:
            rows.add(repr([first[1], *(part.tolist() for part in first[0].values())]))
            env.step(env.action_for("play AS"))
            next_cards.add(str(env.match.moves[-1]))
    assert (len(rows), next_cards) == (1, {"draw 3S", "draw 4S"})


def test_rendering_tells_what_has_happened_since_the_last_choice():
    env = SoloEnv("lockin", rounds=2, render_mode="ansi")
    env.reset(seed=1)
    assert env.render().startswith("Player 1 opens with")
    env.step(0)
    scored, opened, _ = env.render().splitlines()
    assert (scored, opened[:19]) == ("Player 1 scores 1 in round 1.", "Player 1 opens with")


def test_lock_in_is_seen_from_one_s_own_seat():
    opening = "roll; dice 4 4 1 6 2 4 3 5 1; lock 4"
    script = f"{opening}; stop; {opening}; roll; dice{' ?' * 8}; spend; dice 4{' ?' * 7}"
    state = play(pipsmith.new("lockin", players=3), f"{script}; roll; dice{' ?' * 7}")
    turn = {"round": 1, "missed": 1, "spent": 1, "aside": 2, "reserve": 2, "rival_reserve": [2, 2]}
    mover = {"chips": 7, "seat": 1, "turn": 0, "lead": [0, -1], "rival_chips": [8, 8]}
    first = {"chips": 8, "seat": 0, "turn": 1, "lead": [1, 1], "rival_chips": [7, 8]}
    assert [seen("lockin", state, seat) for seat in (1, 0)] == [turn | mover, turn | first]


def test_lock_dice_is_seen_and_played_as_if_from_seat_one():
    state = play(table("12345", "23456", "34561"), "pick 2; roll; dice 2; roll; dice ?")
    features = seen("lockdice", state, 1)
    assert features["locks"] == [2, 3, 4, 5, 6, 3, 4, 5, 6, 1, 1, 2, 3, 4, 5]
    assert features["challenge"] == [1, 2, 2, 2, 3, 2]
    assert [features[name] for name in ("xp", "anchor")] == [[1, 0, 3], [3, 5, 1]]
    assert [features[name] for name in ("phase", "turn", "starter")] == [[0, 1, 0, 0], 0, 2]
    named = encoding_of("lockdice")(state).named
    assert {str(move): str(named(state, move)) for move in state.legal_moves()} == {
        "pick 3": "pick 2",
        "pick 1": "pick 3",
    }


def test_a_crib_is_seen_as_the_dice_lie():
    state = play(pipsmith.new("crib", rank=2), "roll; dice 10 5 3 6 4 6 9; swap 2 3")
    assert seen("crib", state) == {
        "crib": [10, 5, 9, 6],
        "virtue": 4,
        "augmented": [6, 0],
        "swapped": [0, 0, 1, 0, 0],
    }


def test_a_crack_is_seen_card_by_card():
    features = seen("lockwork", dial("draw AS 2S 3S 4S KD; play 3S; draw AC"))
    assert np.flatnonzero(features["hand"]).tolist() == [0, 1, 3, 13, 51]
    assert np.flatnonzero(features["last"]).tolist() == [2]
    assert [sum(features[name]) for name in ("deck", "undrawn")] == [52, 46]
    assert [features[name] for name in ("number", "dial", "turns", "job")] == [90, 3, 1, 2]
    assert set(features["prices"]) == {-1}


@pytest.mark.parametrize(
    ("heading", "envs"),
    [
        ("Lock In", [SoloEnv("lockin"), TableEnv("lockin")]),
        ("Lock Dice", [TableEnv("lockdice")]),
        ("Lockwork", [SoloEnv("lockwork"), SoloEnv("lockwork", edition=2)]),
        ("Cribbage Dice", [SoloEnv("crib")]),
    ],
)
def test_the_docs_list_just_the_features_that_there_are(heading, envs):
    page = (Path(__file__).parents[2] / "docs/environments.md").read_text(encoding="utf-8")
    section = page.split(f"\n## {heading}\n")[1].split("\n## ")[0]
    listed = re.findall(r"`(\w+)`", " ".join(re.findall(r"^\|[^|]*", section, re.MULTILINE)))
    assert sorted(listed) == sorted({name for env in envs for name in env.layout})


def test_an_encoding_may_give_its_automatic_moves_as_notation(monkeypatch):
    def moves():
        env = SoloEnv("lockin")
        env.reset(seed=1)
        env.step(0)
        return env.match.moves

    usual, automatic = moves(), encoding_of("lockin").automatic
    monkeypatch.setattr(
        encoding_of("lockin"), "automatic", lambda *given: str(automatic(*given) or "") or None
    )
    assert moves() == usual
