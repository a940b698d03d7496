import subprocess
import sys

import pytest

SOLVE = "solve lockdice --challenge 244165 --lock 2513 --lock 1112"


@pytest.mark.parametrize("pins", ["3 2 4 5 6", "3,2,4,5,6", "32456"])
def test_odds_take_pins_however_they_are_typed(run, pins):
    report = run(f"odds lockdice {pins} --tool 3 --skill 2 --json").json
    assert report["open"] == pytest.approx(0.01561786, abs=5e-9)
    assert report["open"] == report["open_by_tool_and_skill"][2][1]
    assert report["none"] == pytest.approx((5 / 6) ** 6)
    assert report["none"] + report["some"] + report["open"] == pytest.approx(1)


@pytest.mark.parametrize(
    ("arguments", "opens"),
    [
        ("5 --skill 2 --overlift", 1 / 6 + 2 / 6 * 1 / 6),
        ("1 1 1 6 --skill 3 --pins-set 2 --failures 1", 11 / 36),
        ("1 6 --skill 2 --difficulty", 2 / 6 * (11 / 36) ** 2 + 4 / 6 / 36),
    ],
)
def test_odds_count_overlifting_set_pins_and_the_check(run, arguments, opens):
    assert run(f"odds lockdice {arguments} --json").json["open"] == pytest.approx(opens)


@pytest.mark.parametrize(("flag", "cap"), [("", 12), ("--challenge", 24)])
def test_difficulty_is_capped_by_the_kind_of_lock(run, flag, cap):
    report = run(f"odds lockdice 161616 --difficulty {flag} --json").json
    assert report["check"] == {"difficulty": cap, "pass": 0}


@pytest.mark.parametrize(
    ("typed", "sides", "pins"),
    [
        ("12 1,2", 12, [12, 1, 2]),
        ("10 5 1", 10, [10, 5, 1]),
        ("051", 10, [10, 5, 1]),
        ("12", 4, [1, 2]),
    ],
)
def test_odds_are_for_the_houses_dice(run, typed, sides, pins):
    report = run(f"odds lockdice {typed} --set sides={sides} --json").json
    assert (report["pins"], report["open"]) == (pins, pytest.approx(sides ** -len(pins)))


def test_solve_takes_the_houses_dice_and_locks(run):
    layout = "--challenge 12,4,4,1,11,5 --lock 12,5 --lock 1,1 --set sides=12 --set lock_dice=4"
    report = run(f"solve lockdice {layout} --json").json
    assert (report["locks"], report["anchored"]) == ([[12, 5], [1, 1]], True)
    assert report["value"] > 0.5


def test_solve_gives_the_starters_chance_and_what_habits_cost(run):
    report = run(f"{SOLVE} --json").json
    assert report["value"] == pytest.approx(0.547616, abs=5e-7)
    assert all(each["value"] < report["value"] for each in report["habits"])
    assert report["habits"][-1]["habit"] == "Tool to the top, then Skill"


@pytest.mark.parametrize("flag", ["--overlift", "--start-at-two", "--super-d"])
def test_each_variant_reaches_the_solver(run, flag):
    assert 0.001 < abs(run(f"{SOLVE} {flag} --json").json["value"] - 0.547616) < 0.01


@pytest.mark.parametrize(
    ("command", "words"),
    [
        (SOLVE, "The starter wins 54.7616% (exact)."),
        (SOLVE.replace("2513", "6513"), "No real game has this layout"),
        ("odds lockdice 32456 --tool 3 --skill 2", "1.5618%"),
        ("odds lockdice 12 1 --set sides=12", "The dice have 12 sides."),
        ("odds lockdice 11126 --pins-set 1", "From [1] [1] [1] 2 6"),
        ("odds lockdice 16 --difficulty", "Difficulty 5: the check is passed 33.33%."),
    ],
)
def test_pages_fit_the_terminal(run, command, words):
    page = run(command).out
    assert words in page
    assert max(map(len, page.splitlines())) <= 80
    assert "…" not in page


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("odds lockdice 3 7", "Pins are 1 to 6"),
        ("odds lockdice 5 --set sides=4", "Pins are 1 to 4, as in 3 2 4 4 4"),
        ("odds lockdice 324 --set sides=12", "1 to 12 with spaces or commas between them"),
        ("odds lockdice 3 0 --set sides=12", "Pins are 1 to 12"),
        ("odds lockdice 1053 --set sides=10", "10 could be one pin or two"),
        (f"{SOLVE} --set lock_dice=7", "has 5 pins, not 4"),
        ("odds lockdice ,", "Pins are 1 to 6"),
        ("odds lockdice " + "12" * 5000, "at most 20 pins"),
        ("odds lockdice 123 --tool 7", "Tool is 1 to 6"),
        ("odds lockdice 123 --tool 0", "Tool is 1 to 6, not 0"),
        ("odds lockdice 123 --skill 0", "Skill is 1 to 6"),
        ("odds lockdice 123 --pins-set 4", "from 1 to 3"),
        ("odds lockdice 123 --pins-set x", "--pins-set takes places"),
        ("odds lockdice 123 --skill 2 --failures 2", "failures are 0 to 1"),
        ("odds lockdice 123 --pins-set 1 --difficulty", "the check is over"),
        ("solve lockdice --challenge 244165 --lock 2513", "Give 2 personal locks"),
        (SOLVE.replace("244165", "24416"), "has 6 pins, not 5"),
        (SOLVE.replace("1112", "11122"), "has 4 pins, not 5"),
    ],
    ids=lambda text: text[:50],
)
def test_bad_input_is_refused_in_one_line(run, command, words):
    code, out, err = run(command)
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert words in err


def test_a_targets_odds_need_no_numpy():
    code = "import sys, pipsmith.games.lockdice.coach.survey; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


@pytest.mark.parametrize(
    "flags", ["--tool 12 --skill 12", "", "--overlift --difficulty --challenge", "--pins-set 1,2"]
)
def test_odds_that_would_take_too_long_are_refused(run, flags):
    ran = run(f"odds lockdice 12345612345612345612 --set levels.top=12 {flags}")
    assert (ran.code, ran.out) == (2, "")
    assert "the limit is 35,000,000" in ran.err


def test_a_long_lock_of_few_groups_is_answered_at_the_highest_levels(run):
    found = run(f"odds lockdice {'1' * 20} --tool 12 --skill 12 --set levels.top=12 --json").json
    assert found["none"] == pytest.approx((5 / 6) ** 144, rel=1e-9, abs=0)
