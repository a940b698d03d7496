import pytest


def test_advice_on_a_saved_game_is_best_first(run):
    run("play lockin --real-dice --players 1", "4", "m")
    report = run("advise 1 --json").json
    assert run("advise --json 1").json == report
    assert report["unit"] == "points"
    assert [(each["move"], each["stderr"]) for each in report["moves"]] == [
        ("spend", 0),
        ("stop", 0),
    ]
    assert "✓ spend" in run("advise 1").out


def test_a_review_accounts_for_the_result(run):
    run("play lockin --seats random,best --seed 1")
    report, result = run("review 1 --json").json, run("replay 1 --json").json["result"]
    first, second = (seat["luck"] - seat["error"] for seat in report["seats"])
    assert 0.456833 + first - second == pytest.approx(float(result["winners"] == [0]), abs=1e-5)
    page = run("review 1").out
    assert "Turning points" in page
    assert max(map(len, page.splitlines())) <= 80


def test_a_finished_game_has_no_advice(run):
    run("play crib", "")
    assert run("advise 1") == (2, "", "There is nothing to decide. The game is over.\n")


@pytest.mark.slow
@pytest.mark.parametrize("game", ["lockin", "lockdice", "lockwork", "crib --rank 2"])
def test_asking_for_hints_changes_no_later_roll(run, game):
    keys = ["", "1", "", "1", "", "2", "s", "t", "a"]
    run(f"play {game} --seed 1", *keys)
    out = run(f"play {game} --seed 1", *(each for key in keys for each in ("!", key))).out
    assert "after each move" in out
    assert run("export 1").json == run("export 2").json
