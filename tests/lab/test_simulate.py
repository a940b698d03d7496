import json
from random import Random

import pytest

import pipsmith
from pipsmith import BadOption, PipsmithError
from pipsmith.games.crib.coach.odds import odds
from pipsmith.lab import playing, running, simulate

SHORT = {"rounds": 1, "seed": 1, "workers": 1}


def stop(state):
    return "stop" if state.phase in ("hit", "miss") else state.legal_moves()[0]


def test_a_bot_that_always_stops_has_figures_that_can_be_worked_out_by_hand():
    found = simulate("lockin", bots=[stop, stop], rounds=3, games=20, seed=1, pace=10).to_dict()
    # Three points and eight chips each. A turn is one throw, and no real decision.
    assert found["seats"][1]["mean_score"] == 19
    assert [seat["win_rate"] for seat in found["seats"]] == [0.5, 0.5]
    assert (found["engine"], found["games"], found["steps"]) == ("rules", 20, 20 * 6)
    values = {key: figure["value"] for key, figure in found["figures"].items()}
    assert (values["turns"], values["decisions"], values["minutes"]) == (6, 0, 1)
    assert (values["aside.1"], values["chips.left"], values["lead_changes"]) == (1, 8, 0)
    assert values["comebacks"] is None
    assert found["length"]["minutes"]["p90"]["value"] == 1
    assert json.loads(json.dumps(found, allow_nan=False)) == found


def test_a_lead_changes_hands_only_at_a_round_s_end_and_the_halfway_leader_can_lose():
    opening = ["dice 1 2 2 2 2 2 2 2 2", "lock 1"]
    one, two = [*opening, "stop"], [*opening, "roll", "dice 1 2 2 2 2 2 2 2", "stop"]
    # Totals of 2 to 1, then 4 to 2, then 5 to 4, then level, and at last 7 to 8.
    script = iter([*two, *one, *two, *one, *one, *two, *one, *two, *one, *two])
    start = pipsmith.new("lockin")
    statistics = simulate("lockin", games=1, kernel=False)._plan.statistics
    counts = playing.counted(start, lambda state: state.parse(next(script)), statistics, 99)
    assert (counts["won.1"], counts["lead_changes"], counts["comebacks"]) == (1, 1, 1)


@pytest.mark.slow
def test_the_crib_s_means_agree_with_its_exact_odds():
    results = simulate("crib", rank=1, target=12, bots="best", games=2000, seed=1, workers=1)
    start = pipsmith.new("crib", rank=1)
    exact = odds(start.options, start.house)
    score, wins = results["seat.1.score"], results["seat.1.wins"]
    assert abs(score.value - exact.mean) < 3.3 * score.stderr
    assert abs(wins.value - exact.reaching(12)) < 3.3 * wins.stderr


def test_lockwork_s_figures_add_up():
    house = {"jobs": {"dials": [1] * 8}}
    results = simulate("lockwork", heat=3, games=6, seed=1, workers=1, house=house)
    value = {key: reading.value for key, reading in results.figures.items()}

    def total(start, end):
        return sum(
            v or 0 for key, v in value.items() if key.startswith(start) and key.endswith(end)
        )

    assert value["job.8.survived"] == value["seat.1.wins"]
    assert total("job.", ".survived") == pytest.approx(value["vaults"])
    assert total("cause.", "") == pytest.approx(1)
    assert value["fall_rate"] == pytest.approx(value["falls"] / (value["falls"] + value["vaults"]))
    first_job = results._tally.of("falls.1", "cracks.1").total / (6 * value["falls"])
    assert total("complication.", ".share") == pytest.approx(1 - first_job)


def test_unfinished_games_are_counted_and_have_no_winner_or_score():
    found = simulate("lockdice", games=10, cap=3, seed=1, kernel=False).to_dict()
    assert (found["unfinished"], found["figures"]["unfinished"]["value"]) == (10, 1)
    assert [(seat["win_rate"], seat["mean_score"]) for seat in found["seats"]] == [(0, None)] * 2
    assert found["length"]["turns"]["median"]["value"] == 3


def test_a_turn_that_never_ends_is_cut_off_too(monkeypatch):
    monkeypatch.setattr(playing, "LONGEST_TURN", 2)
    assert simulate("lockin", games=2, kernel=False, **SHORT)["unfinished"].value == 1


def test_the_last_bot_fills_the_seats_and_bots_set_the_players():
    found = simulate("lockin", players=4, bots=["random", stop], games=1, **SHORT).to_dict()
    assert [seat["bot"] for seat in found["seats"]] == ["random", "stop", "stop", "stop"]
    assert len(simulate("lockin", bots=[stop] * 3, games=1, **SHORT).to_dict()["seats"]) == 3


def test_rotation_gives_each_bot_each_seat():
    results = simulate("lockin", bots=[stop, "casual", "casual"], rotate=True, games=90, **SHORT)
    assert (results["bot.stop.score"].value, results["bot.stop.score"].stderr) == (17, 0)
    assert all(results[f"seat.{seat}.score"].stderr > 0 for seat in (1, 2, 3))
    shares = results["bot.stop.wins"].value + 2 * results["bot.casual.wins"].value
    assert shares == pytest.approx(1)


def test_two_nameless_bots_are_told_apart():
    bots = [lambda state: stop(state), lambda state, random: random.choice(state.legal_moves())]
    found = simulate("lockin", bots=bots, games=1, **SHORT).to_dict()
    assert [bot["bot"] for bot in found["bots"]] == ["<lambda>", "<lambda> 2"]


@pytest.mark.parametrize("kernel", [True, False])
def test_the_size_of_chunks_changes_nothing_and_the_seed_does(kernel, monkeypatch):
    how = {"games": 60, "bots": "random,casual,casual", "rotate": True, "kernel": kernel}
    whole = simulate("lockin", **how, **SHORT).to_dict()
    assert simulate("lockin", **how, **SHORT | {"seed": 2}).to_dict()["seats"] != whole["seats"]
    monkeypatch.setattr(running, "CHUNK_SECONDS", 1e-9)
    monkeypatch.setattr(running, "KERNEL_CHUNK", 7)
    assert simulate("lockin", **how, **SHORT).to_dict() == whole


def test_an_interrupted_run_is_exactly_a_shorter_one():
    def interrupt(done, total):
        if done > 20:
            raise KeyboardInterrupt

    cut = simulate("crib", games=10**9, seed=1, workers=1, progress=interrupt)
    assert cut.interrupted
    assert cut.to_dict() == simulate("crib", games=cut.games, seed=1).to_dict() | {
        "interrupted": True
    }


@pytest.mark.parametrize(
    ("bot", "message"),
    [
        (lambda state: 1 / 0, r"game 1 of seed 1.*ZeroDivisionError.*test_simulate.py, line \d+"),
        (lambda state: "spend", "'spend' cannot be played now"),
        (lambda state: None, "A move is text"),
        ("no_such_module:choose", "cannot be imported: ModuleNotFoundError"),
        ("json:choose", "has no function 'choose'"),
        ("../x.py:choose", "Write your bot as"),
        ("causal", "Did you mean casual"),
        ("best,,best", "Give a bot for each seat"),
    ],
)
def test_a_bad_bot_gets_one_line(bot, message):
    with pytest.raises(PipsmithError, match=message):
        simulate("lockin", bots=bot, games=1, **SHORT)


@pytest.mark.parametrize(
    ("how", "message"),
    [
        ({"games": 0}, "games must be"),
        ({"games": 10**13}, "games must be"),
        ({"cap": 10**6}, "cap must be"),
        ({"pace": float("nan")}, "pace must be"),
        ({"workers": 0}, "workers must be"),
        ({"workers": 2, "cluster": "tcp://127.0.0.1:1"}, "not both"),
        ({"bots": "best,best"}, "too many for 1 seat"),
        ({"house": {"pair": -1}}, "house.pair must be"),
    ],
)
def test_bad_options_are_refused(how, message):
    with pytest.raises(BadOption, match=message):
        simulate("crib", **how)


def test_a_bot_s_draws_do_not_move_the_dice():
    def fidget(state, random):
        assert isinstance(random, Random)
        random.random()
        return "keep"

    found = [
        simulate("crib", rank=1, bots=bot, games=30, seed=1) for bot in (fidget, lambda s: "keep")
    ]
    assert found[0]["seat.1.score"] == found[1]["seat.1.score"]
