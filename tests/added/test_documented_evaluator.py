"""The evaluator that docs/adding-a-game.md gives, in a game of its own."""

import json
from pathlib import Path

import pytest

from tests.added.install import installed
from tests.added.test_own_board import pig_with
from tests.test_docs import ROOT, blocks

# These two make Pig a game that ends, and never returns to a position.
BUST_BANKS_ONE = "self._bank(0, log)", "self._bank(1, log)"
MUST_HOLD_A_WIN = "(ROLL, HOLD) if", "((HOLD,) if self.at_risk > 2 else (ROLL, HOLD)) if"


def test_it_makes_hints_and_reviews_exact(tmp_path, run):
    page = dict(blocks((ROOT / "docs/adding-a-game.md").read_text(encoding="utf-8")))
    game = pig_with(tmp_path / "piglet", {"evaluator.py": page[Path("evaluator.py")]})
    rules = (game / "rules.py").read_text()
    (game / "rules.py").write_text(rules.replace(*BUST_BANKS_ONE).replace(*MUST_HOLD_A_WIN))
    record = {"format": 1, "game": "piglet", "options": {"house": {"goal": 3, "sides": 2}}}
    (file := tmp_path / "game.json").write_text(json.dumps(record | {"moves": ["roll", "dice 2"]}))
    with installed(tmp_path / "added", game):
        advice, review = (run([verb, file, "--json"]).json for verb in ("advise", "review"))
    assert (advice["exact"], review["exact"]) == (True, True)
    assert review["seats"][0]["end"] == pytest.approx(advice["moves"][0]["value"])
