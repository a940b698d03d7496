"""`advise lockin`, on a position that is typed."""

from random import Random

import pytest

import pipsmith
from pipsmith.core.coverage import NotCovered
from pipsmith.games.lockin.terminal.commands import advise
from tests.games import rule_keys
from tests.games.lockin.coach.brute import SEATED

SMALL = {"dice": 4, "sides": 3, "chips_in_play": 2}
USUAL = "advise lockin --round 4 --scores 21,25 --chips 6,7 --aside 6"


def flags(state):
    def by_seat(key):
        return ",".join(str(seat[key]) for seat in state.view()["seats"])

    return (
        f"--round {state.round} --rounds {state.rounds} --seat {state.turn + 1} "
        f"--starter {state.starter + 1} "
        f"--scores {by_seat('score')} --chips {by_seat('chips')} --reserve {by_seat('reserve')} "
        f"--aside {state.aside}{' --hit' * (state.phase == 'hit')}{' --spent' * state.spent}"
    )


@pytest.mark.slow
@pytest.mark.parametrize("players", [1, 2, 3, 5])
@pytest.mark.parametrize(
    "house",
    [{}, SMALL, SEATED["rotate"] | SMALL, SEATED["all"] | SMALL],
    ids=len,
)
def test_a_typed_position_has_the_values_of_a_record_that_reaches_it(run, tmp_path, players, house):
    match = pipsmith.Match("lockin", players=players, rounds=3, seed=players, house=house)
    settings = " ".join(f"--set {key}={value}".replace(", ", ",") for key, value in house.items())
    random, file, seen = Random(1), tmp_path / "game.json", set()
    while moves := (state := match.state).legal_moves():
        if state.phase in ("hit", "miss"):
            match.save(file)
            typed = run(f"advise lockin {flags(state)} {settings} --json").json
            assert typed == run(["advise", file, "--json"]).json
            seen.add((state.phase, state.spent))
        match.play(moves[0] if random.random() < 0.9 else moves[-1])
    assert {("hit", False), ("hit", True), ("miss", False)} <= seen


def test_the_last_miss_of_a_game_alone_is_valued_as_by_hand(run):
    report = run("advise lockin --round 5 --scores 20 --chips 1 --aside 8 --json").json
    # Stopping scores 9 and keeps a chip. A six scores 12 and frees a chip; otherwise it is 9.
    values = {each["move"]: each["value"] for each in report["moves"]}
    assert values == pytest.approx({"stop": 20 + 9 + 2, "spend": 20 + (12 + 2) / 6 + 9 * 5 / 6})


def test_the_position_is_said_back_above_the_advice(run):
    lines = run(USUAL).out.splitlines()
    assert lines[:3] == [
        "Round 4 of 5. Seat 1 of 2 missed, with 6 dice aside.",
        "Points without chips: 21, 25. Chips in play: 6, 7. In reserve: 2, 2.",
        "Chance to win after each move, exact",
    ]
    assert [line.split()[:3] for line in lines[3:5]] == [
        ["✓", "stop", "15.6%"],
        ["spend", "13.2%", "A"],
    ]


@pytest.mark.parametrize(
    ("typed", "understood"),
    [
        ("--round 2 --scores 14 --chips 9", "In reserve: 1."),
        ("--round 3 --scores 14 --chips 8", "In reserve: 2."),
        ("--round 3 --scores 14 --chips 9", "In reserve: 1."),
        ("--round 4 --scores 40 --chips 3", "In reserve: 0."),
        ("--round 1 --scores 0 --chips 8 --hit", "You hit, with 4 dice aside and no chip spent."),
        ("--round 1 --scores 0 --chips 7 --hit", "You hit, with 4 dice aside and a chip spent."),
        ("--round 2 --scores 3 --chips 0 --hit", "and no chip spent."),
        ("--round 2 --scores 3 --scores 4 --chips 5;6", "chips: 3, 4. Chips in play: 5, 6."),
    ],
)
def test_what_is_not_typed_follows_from_what_is(run, typed, understood):
    assert understood in run(f"advise lockin {typed} --aside 4").out


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("--scores 21,25 --chips 6", "--scores has 2 numbers and --chips has 1"),
        ("--scores 21 --chips 6 --reserve 2,2", "--scores has 1 number and --reserve has 2"),
        ("--scores 21,x --chips 6,7", "--scores takes whole numbers with commas between, not 'x'."),
        ("--scores , --chips 6", "--scores needs a number for each of 1 to 8 players, but has 0."),
        ("--scores 9,9,9,9,9,9,9,9,9 --chips 6", "1 to 8 players, but has 9."),
        ("--scores 21 --chips 11", "Each of --chips must be from 0 to 10, not 11."),
        ("--scores 21 --chips 6 --reserve 3", "Each of --reserve must be from 0 to 2, not 3."),
        ("--scores 21 --chips 9 --reserve 2", "as each player has 10 chips."),
        ("--scores 21 --chips 10", "Seat 1 cannot have 10 in play with 21 points after 3 turns"),
        ("--scores 9 --chips 6 --reserve 1", "Seat 1 cannot have 1 in reserve with 9 points"),
        ("--scores 28 --chips 6 --reserve 2", "Seat 1 cannot have 2 in reserve with 28 points"),
        ("--scores 21,43 --chips 6,7", "Seat 2 cannot have 43 points after 3 turns"),
        ("--scores 3,3 --chips 6,7 --seat 2", "Seat 1 cannot have 3 points after 4 turns"),
        ("--scores -4 --chips 6", "Seat 1 cannot have -4 points"),
        ("--scores 8 --chips 6 --round 2", "Seat 1 cannot have 8 points after 1 turn"),
        ("--scores 0,0 --chips 6,7 --round 1", "Seat 2 has yet to play, so it has 8 chips in play"),
        ("--scores 21 --chips 0", "Seat 1 has no chip to spend, so the miss ends the turn."),
        ("--scores 21 --chips 6 --aside 9", "--aside must be from 1 to 8, not 9."),
        ("--scores 21 --chips 6 --aside 0", "--aside must be from 1 to 8, not 0."),
        ("--scores 21 --chips 6 --aside 1 --hit --spent", "at least 2 dice aside"),
        ("--scores 21 --chips 6 --round 6", "With --rounds 5, --round must be from 1 to 5, not 6."),
        ("--scores 21 --chips 6 --rounds 21", "from 1 to 20"),
        ("--scores 21,25 --chips 6,7 --seat 0", "With 2 players, --seat must be from 1 to 2"),
        ("--scores 21 --chips 6 --seat 2", "With 1 player, --seat must be 1, not 2."),
        ("--scores 9,9 --chips 6,7 --set chips_in_reserve=20 --set chip_points=99", "too large"),
    ],
)
def test_an_impossible_position_gets_one_line(run, typed, reason):
    code, out, err = run(f"advise lockin --round 4 --aside 6 {typed} --json")
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert reason in err


def test_a_rule_that_the_solver_lacks_is_refused_by_name():
    with rule_keys.new_rule("lockin", "house"), pytest.raises(NotCovered, match="cover novelty"):
        advise(round=1, scores=["0"], chips=["8"], aside=3, settings=["novelty=true"])


def test_who_started_a_rotating_round_is_worked_out(run):
    assert "Round 4 of 5, started by seat 2." in run(f"{USUAL} --set turn_order=rotate").out


@pytest.mark.parametrize(
    ("more", "words"),
    [
        ("--house fair-seats", "give that seat as --starter"),
        ("--house fair-seats --starter 3", "--starter must be from 1 to 2, not 3"),
        ("--starter 2", "Seat 1 starts round 4, not seat 2."),
        ("--set head_start=0,30", "count its head start of 30"),
    ],
)
def test_a_position_that_does_not_fit_the_seats_is_refused(run, more, words):
    ran = run(f"{USUAL} {more}")
    assert ran.code == 2
    assert words in " ".join(ran.err.split())
