import pytest


@pytest.mark.parametrize(
    ("players", "unit", "value"), [(1, "points", 40.767893), (2, "win", 0.456833)]
)
def test_a_solve_gives_an_independent_solvers_value(run, players, unit, value):
    solved = run(f"solve lockin --players {players} --rounds 5 --json").json
    assert (solved["unit"], solved["exact"], solved["stderr"]) == (unit, True, 0)
    assert round(solved["value"], 6) == value
    rounds = [column["rounds"] for column in solved["card"]["columns"]]
    assert rounds == [[1, 2], [3, 3], [4, 4], [5, 5]]


def test_more_players_are_estimated_with_an_error(run):
    solved = run("solve lockin --players 3 --rounds 2 --json").json
    assert not solved["exact"]
    assert [seat["stderr"] > 0 for seat in solved["seats"]] == [True] * 3
    assert "(estimated)" in run("solve lockin --players 3 --rounds 2").out


@pytest.mark.parametrize("flags", ["--players 1 --rounds 20", "--rounds 1", "--players 8"])
def test_the_page_has_the_card_and_its_cost_in_80_columns(run, flags):
    code, out, _ = run(f"solve lockin {flags}")
    assert code == 0
    assert "Dice aside" in out
    assert "The card averages" in out
    assert max(map(len, out.splitlines())) <= 80
    assert "…" not in out


@pytest.mark.parametrize(
    ("flags", "reason"),
    [
        ("--rounds 21", "from 1 to 20"),
        ("--rounds 0", "from 1 to 20"),
        ("--players 9", "from 1 to 8"),
        ("--players two", "--players"),
    ],
)
def test_bad_input_gets_one_line(run, flags, reason):
    code, out, err = run(f"solve lockin {flags} --json")
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert reason in err
