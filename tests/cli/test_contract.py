"""The commands, flags and JSON keys that outside programs are written against."""

import shutil
from pathlib import Path

import pytest

from pipsmith.core.record import Record

CRIB = "crib virtue result pairs fifteens run"
# A dot leads into an object, or into every entry of a list.
REPORTS = {
    "replay whole.json": "view result.scores result.winners",
    "review whole.json": "unit moves seats.luck seats.error",
    "roll crib --rank 2 --target 12": f"{CRIB} augmented",
    "advise crib 10 5 3 6 --virtue 4 --augmented 6,9 --target 11 --prefer fifteens": (
        "options best." + CRIB.replace(" ", " best.")
    ),
    "advise lockwork --number 40 --band 2 --gap 5 --dial 12 --turns 2 --last 9H --hand KH,9S,chalk "
    "--crew muscle,cat --armed mirror --complication sticky-dial": (
        "moves.move moves.dial moves.link moves.zone"
    ),
    "advise lockin --round 4 --rounds 4 --seat 2 --scores 21,25 --chips 6,7 --reserve 2,1 "
    "--aside 6 --hit --spent": "unit moves.move moves.value moves.stderr",
    "advise begun.json": "unit moves.move moves.value moves.stderr",
    "odds crib --rank 4": "counts total mean",
    "odds lockdice 3 2 4 5 6 --tool 3 --skill 2 --overlift": "none some open",
    "solve lockin --players 2 --rounds 1": "value",
    "solve lockdice --challenge 244165 --lock 2513 --lock 1112": "value",
    "sim lockin --games 20 --bots best,casual --seed 1 --rounds 1": (
        "games steps seats.win_rate seats.mean_score"
    ),
}


def has(data, key):
    if isinstance(data, list):
        return bool(data) and all(has(entry, key) for entry in data)
    first, _, rest = key.partition(".")
    return first in data and (not rest or has(data[first], rest))


@pytest.mark.parametrize("command", REPORTS, ids=lambda command: command[:16])
def test_a_report_s_json_has_its_keys(command, run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(Path(__file__).parents[1] / "playthroughs/lockin.json", "whole.json")
    whole = Record.open("whole.json")
    Record(whole.setup, whole.names, whole.moves[:3]).save("begun.json")
    report = run(f"{command} --json").json
    assert [key for key in REPORTS[command].split() if not has(report, key)] == []


@pytest.mark.parametrize(
    ("command", "flags"),
    [
        ("serve", "--host --port --public-url"),
        ("play lockin", "--seed --real-dice --resume"),
        ("rules lockin", "--json"),
    ],
)
def test_the_other_commands_have_their_flags(command, flags, run):
    ran = run(f"{command} --help")
    assert ran.code == 0
    assert set(flags.split()) <= set(ran.out.split())
