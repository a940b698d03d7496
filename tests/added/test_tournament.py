"""An added game has tournaments, whatever its seats."""

import pytest

from pipsmith.lab import tournament
from tests.added.install import PIG, installed
from tests.added.test_own_board import pig_with

pytestmark = pytest.mark.slow


def test_two_bots_share_a_fixed_number_of_seats(tmp_path):
    rules = (PIG / "rules.py").read_text()
    folder = pig_with(tmp_path / "trio", {})
    (folder / "rules.py").write_text(
        rules.replace("    players: Annotated", "    unused: Annotated").replace(
            "options.players", "3"
        )
    )
    seats = set()

    def bold(state):
        seats.add((state.players, state.actor))
        return state.legal_moves()[0]

    with installed(tmp_path / "added", folder):
        found = tournament("trio", bots=["casual", bold], games=4, seed=1, cap=60)
    assert seats == {(3, 0), (3, 1), (3, 2)}
    assert [it["bot"] for it in found.ratings] == ["casual", "bold"]
