import subprocess
import sys

import pytest

from pipsmith.core.registry import game_ids
from tests.added.install import PIG, installed
from tests.conformance import check_game


def test_a_game_is_there_only_while_it_is_installed(tmp_path):
    before = game_ids()
    with installed(tmp_path, PIG):
        assert game_ids() == sorted([*before, "pig"])
        subprocess.run([sys.executable, "-c", "import pipsmith; pipsmith.new('pig')"], check=True)
    assert game_ids() == before


@pytest.mark.parametrize("players", [2, 8])
def test_bazaar_is_a_proper_game(added, players, tmp_path):
    check_game("bazaar", {"players": players}, tmp_path, seed=1, view_keys={"seats"})
