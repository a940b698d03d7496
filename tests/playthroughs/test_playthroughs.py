"""Stored games that pin format 1, each edition and the dealer's stream.

People keep records and share seeds, so these files are never regenerated. If one fails, the
change that broke it needs a new format or a new edition.
"""

import json
from pathlib import Path

import pytest

import pipsmith

# Each game's seed, and its result when it was stored.
STORED = {
    "lockin": (7, {"scores": [45, 49], "winners": [1]}),
    "lockdice": (7, {"scores": [0, 0, 1], "winners": [2]}),
    "lockwork": (15, {"scores": [797], "winners": [0]}),
    "lockwork-2": (5, {"scores": [555], "winners": [0]}),
    "crib": ("tuesday", {"scores": [19], "winners": [0]}),
}

pytestmark = pytest.mark.parametrize("game", STORED)


def stored(game):
    return Path(__file__).with_name(f"{game}.json")


def test_a_stored_record_replays_to_its_result(game):
    assert pipsmith.load(stored(game)).state.result() == STORED[game][1]


def test_the_seed_and_the_seats_moves_make_the_same_record(game, tmp_path):
    record = json.loads(stored(game).read_bytes())
    named = {"edition": record["edition"]} if record["edition"] > 1 else {}
    options = {"seed": STORED[game][0], "names": record["names"], **named, **record["options"]}
    match = pipsmith.Match(record["game"], **options)
    for move in record["moves"]:
        if not move.startswith(("dice", "draw")):
            match.play(move)
    match.save(tmp_path / "again.json")
    assert json.loads((tmp_path / "again.json").read_bytes()) == record
