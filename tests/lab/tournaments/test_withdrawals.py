"""A bot that fails is named and withdrawn, wherever it plays, and the others' games stand."""

import sys
import threading

import pytest

from pipsmith import PipsmithError
from pipsmith.lab import simulate, tournament
from tests.lab.test_workers import local_cluster

HOW = {"rounds": 1, "seed": 1, "games": 40, "kernel": False}
OTHERS = ["casual", "random"]
UNRULY = """
import os, re, time

def raises(state):
    return 1 / 0 if state.aside == 7 and not state.spent else state.legal_moves()[0]

def cheats(state):
    return "fly"

def leaves(state):
    raise SystemExit(3)

def sleeps(state):
    time.sleep(600)

def spins(state):
    while True:
        pass

def dies(state):
    os._exit(1)

def dies_once(state):
    if not os.path.exists(mark := __file__ + ".died"):
        open(mark, "w").close()
        os._exit(1)
    return state.legal_moves()[0]

def freezes(state):
    re.match("(a+)+$", "a" * 99 + "b")

def loads(state):
    import unruly_weights
    return state.legal_moves()[0]
"""


@pytest.fixture(autouse=True)
def unruly(tmp_path, monkeypatch):
    (tmp_path / "unruly.py").write_text(UNRULY)
    (tmp_path / "unruly_weights.py").write_text("import time\ntime.sleep(1)")
    monkeypatch.syspath_prepend(tmp_path)
    yield
    for name in ("unruly", "unruly_weights"):
        sys.modules.pop(name, None)


def with_bots(*names, **how):
    found = tournament("lockin", bots=[*(f"unruly:{it}" for it in names), *OTHERS], **HOW, **how)
    alone = tournament("lockin", bots=OTHERS, workers=1, **HOW)
    assert (found.ratings, found.pairs, found.games) == (alone.ratings, alone.pairs, 40)
    assert not found.interrupted
    return found


@pytest.mark.parametrize(
    ("name", "fault"),
    [
        ("raises", "failed: ZeroDivisionError: division by zero (unruly.py, line 5)."),
        ("cheats", "failed: 'fly' is not a move."),
        ("leaves", "failed: SystemExit: 3"),
    ],
)
def test_a_bot_that_fails_is_named_with_its_game(name, fault):
    (out,) = with_bots(name, workers=1).withdrawn
    assert out["reason"].startswith(f"In deal {out['deal']} of seed 1, in seat ")
    assert f"the bot 'unruly:{name}' {fault}" in out["reason"]


def test_the_deal_named_is_the_first_that_shows_the_fault():
    deal = with_bots("raises", workers=1).withdrawn[0]["deal"]
    assert deal > 1
    how = HOW | {"bots": ["unruly:raises", *OTHERS], "workers": 1}
    assert not tournament("lockin", **how | {"games": 2 * deal - 2}).withdrawn
    assert tournament("lockin", **how | {"games": 2 * deal}).withdrawn


def test_with_nobody_left_to_play_there_are_no_ratings(tmp_path):
    found = tournament("lockin", bots="unruly:cheats,casual", workers=1, **HOW)
    assert (found.ratings, found.pairs, found.games, found.interrupted) == ([], [], 0, False)
    found.save(tmp_path / "cup.csv")
    assert (tmp_path / "cup.csv").read_text().startswith("bot,elo,low,high")


def test_the_last_bot_of_a_solo_game_keeps_its_score():
    how = HOW | {"players": 1, "workers": 1}
    (left,) = tournament("lockin", bots="unruly:cheats,casual", **how).ratings
    assert left["score"] == tournament("lockin", bots=OTHERS, **how).ratings[0]["score"]


@pytest.mark.slow
def test_a_hang_here_is_named_and_a_busy_loop_is_ended():
    before = set(threading.enumerate())
    (out,) = with_bots("spins", workers=1, move_seconds=0.3).withdrawn
    assert "'unruly:spins' took more than 0.3 seconds over a move" in out["reason"]
    for thread in set(threading.enumerate()) - before:
        thread.join(30)
        assert not thread.is_alive()


@pytest.mark.slow
def test_loading_is_not_counted():
    how = HOW | {"workers": 1, "move_seconds": 0.5}
    assert tournament("lockin", bots="unruly:loads,casual", **how).withdrawn == []


@pytest.mark.slow
def test_processes_and_a_cluster_give_what_one_core_gives():
    names, limit = ("raises", "sleeps", "spins"), {"move_seconds": 0.5}
    here = with_bots(*names, workers=1, **limit).to_dict()
    assert [it["bot"] for it in here["withdrawn"]] == [
        f"unruly:{it}" for it in (*names[1:], names[0])
    ]
    assert with_bots(*names, workers=2, **limit).to_dict() == here
    with local_cluster(n_workers=2) as cluster:
        address = cluster.scheduler_address
        assert with_bots(*names, cluster=address, **limit).to_dict() == here
        compiled = tournament("lockin", rounds=1, games=20_000, seed=1, cluster=address)
    for workers in (1, 3):
        found = tournament("lockin", rounds=1, games=20_000, seed=1, workers=workers)
        assert found.to_dict() == compiled.to_dict()


@pytest.mark.slow
@pytest.mark.parametrize("name", ["dies", "freezes"])
def test_a_bot_that_ends_or_freezes_its_process_is_found(name):
    (out,) = with_bots(name, workers=2, move_seconds=0.5).withdrawn
    assert f"the bot 'unruly:{name}' ended or froze its process" in out["reason"]


@pytest.mark.slow
def test_a_worker_that_dies_by_no_lasting_fault_costs_only_time():
    how = HOW | {"bots": "unruly:dies_once,casual"}
    found = tournament("lockin", workers=2, **how)
    assert (found.games, found.withdrawn) == (40, [])
    assert found.to_dict() == tournament("lockin", workers=1, **how).to_dict()


@pytest.mark.slow
def test_a_simulation_that_is_given_a_limit_names_a_bot_that_hangs():
    with pytest.raises(PipsmithError, match="In game 1 of seed 1, the bot 'unruly:sleeps' took"):
        simulate("lockin", bots="unruly:sleeps", move_seconds=0.2, **HOW)
