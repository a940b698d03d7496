"""The plain table in the terminal. `tests/cli/test_boards.py` checks that every screen fits."""

import re

import pytest

from pipsmith.cli.boards import plain
from pipsmith.core.registry import find
from pipsmith.store.matches import Seat
from pipsmith.tables.table import Table

pytestmark = pytest.mark.usefixtures("added")


def test_piped_pig_has_dice_columns_and_a_line_in_the_history(run):
    out = run("play pig --real-dice --seats Ada,Ben", "5", "1", "6", "2", "roll", "dice 1").out
    assert "│●   ●│ │●   ●│\n│  ●  │ │●   ●│" in out
    assert "[1] Roll  [2] Hold (+11)" in out
    assert "Ben rolled    Before: Ada rolled [5]  [6]" in out
    assert re.search(r"›Ada +Ben *\n─+\nScore +11 +0", out)
    assert not re.search(r"[{}_]", out)
    assert "Scores 11, 0" in run("history").out


def test_a_view_cannot_steer_the_terminal_and_what_is_cut_off_can_be_seen(run, monkeypatch):
    view = {"x\x1b[2J": "\x1b]0;title\x07", "rows": [[n] for n in range(40)]}
    monkeypatch.setattr("pig.rules.Pig.view", lambda state: view)
    assert "[v] See the rest" in (out := run("play pig --seed 1").out)
    assert "\n39\n" not in out
    assert "\n39\n" in (out := run("play pig --seed 1", "v").out)
    assert not set(out) & set("\x1b\x07")


def reachable(question):
    assert len({choice.key for choice in question.choices}) == len(question.choices)
    for choice in question.choices:
        yield from reachable(choice.then) if choice.then else choice.moves


@pytest.mark.parametrize(("hand", "stall"), [(1, 1), (1, 12), (5, 6), (5, 12)])
def test_keys_reach_every_move(matches, hand, stall):
    setup = find("bazaar").set_up({"house": {"hand": hand, "stall": stall}})
    table = Table.start(matches, setup, [Seat("Ada"), Seat("Ben")], seed=1)
    question, moves = plain.BOARD.ask(table.state, table), table.state.legal_moves()
    assert set(reachable(question)) == set(moves)
    assert question.choice("3").moves == moves[2:3]
