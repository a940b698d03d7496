import shlex
import subprocess
import sys

import pytest

ADVISE = "advise lockwork --number 40 --band 2 --gap 5"
EXAMPLE = (
    "--dial 12 --turns 2 --last 9H --hand KH,9S,chalk --crew muscle,cat --armed mirror "
    "--complication sticky-dial"
)


@pytest.fixture
def moves(run):
    def moves(flags):
        report = run(shlex.split(f"{ADVISE} {flags} --json")).json
        return {
            each["move"]: (each["dial"], each["link"], each["zone"]) for each in report["moves"]
        }

    return moves


def test_a_mirror_turns_a_red_king_up_and_a_black_twin_into_the_sticky_dial(moves):
    assert moves(EXAMPLE) == {
        "play KH": (38, "smooth", "in"),
        "play 9S": (-1, "twin", "under"),
        "use chalk": (12, None, "under"),
        "slip KH": (12, None, "under"),
        "slip 9S": (12, None, "under"),
    }


def test_cards_and_names_are_read_as_people_type_them(moves):
    typed = (
        "--dial 12 --turns 2 --last 9♥ --hand 'kh K♥, 9s' --hand Chalk "
        "--crew 'The Muscle the cat' --armed MIRROR --complication 'Sticky Dial'"
    )
    assert moves(typed) == moves(EXAMPLE)


@pytest.mark.parametrize(
    ("flags", "outcome"),
    [
        ("--crew muscle,inside-man --complication guard-rotation", (28, None, "under")),
        ("--crew muscle --last 2D --dial 38", (43, None, "danger")),
        ("--crew listener --dial 38", (43, None, "in")),
        ("--armed shim --dial 39", (44, None, "in")),
        ("--dial 41 --turns 3", (46, None, "danger")),
        ("--dial 41 --turns 4", (46, None, "alarm")),
        ("--dial 35 --turns 10 --complication dragnet", (40, None, "alarm")),
        ("--last 4S --crew locksmith --dial -3", (7, "smooth", "under")),
        ("--last 10D --crew bookie --armed 'wax impression,chalk'", (60, "fifteen", "alarm")),
    ],
)
def test_a_five_of_spades_meets_every_modifier(moves, flags, outcome):
    assert moves(f"--hand 5S {flags}")["play 5S"] == outcome


def test_only_legal_moves_are_listed(moves):
    assert list(moves("--hand 5S --dial 40 --crew cat --last 2C --slipped 1")) == [
        "play 5S",
        "call",
    ]


def test_the_page_names_links_and_zones(run):
    page = run(f"{ADVISE} {EXAMPLE}").out
    assert "Band 38–42" in page
    assert "Smooth ×2  ✓ in the band" in page
    assert "✗ trips the alarm" in run(f"{ADVISE} --dial 40 --hand KS").out


@pytest.mark.parametrize(
    ("flags", "reason"),
    [
        ("--hand chlk", "Did you mean chalk?"),
        ("--hand ,", "at least one card"),
        ("--hand cat", "not a card or tool"),
        ("--hand KH --last chalk", "not a playing card"),
        ("--hand KH --last 2H,3H", "at most 1"),
        ("--hand KH --crew cat,cat", "twice"),
        ("--hand KH --complication mirror", "not a complication"),
        ("--hand KH --turns -1", "from 0"),
        ("--hand KH --chain 2", "last card"),
        ("--hand KH --gap 1", "gap at least 2"),
        ("--hand " + "KH," * 21, "at most 20"),
        pytest.param("--hand " + "KH," * 100_000, "at most 200 characters", id="huge"),
    ],
)
def test_bad_input_exits_2_with_one_line(run, flags, reason):
    code, out, err = run(f"{ADVISE} {flags}")
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert reason in err


@pytest.mark.slow
def test_the_arithmetic_needs_no_planner():
    command = [sys.executable, "-X", "importtime", "-m", "pipsmith", *f"{ADVISE} {EXAMPLE}".split()]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "lockwork.coach.reckoning" in imports
    assert "numpy" not in imports
