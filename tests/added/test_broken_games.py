"""An author's mistakes are named, and spoil no other game."""

import subprocess
import sys

import pytest

import pipsmith
from pipsmith.core import registry
from pipsmith.envs.ids import register_ids
from tests.added.install import installed
from tests.added.test_own_board import pig_with
from tests.conformance import check_game
from tests.web.served import serving

ALWAYS_HOLDS = "BOTS = {'casual': lambda state, random: 'hold'}"
FAULTS = {
    "unimportable": ({"rules.py": "import nowhere"}, "'nowhere' (rules.py, line 1)"),
    "misspelt": ({"edition-1.toml": "gaol = 1"}, "In Pig's edition-1.toml: house has no key"),
    "unparsed": ({"edition-1.toml": "goal ="}, "In Pig's edition-1.toml: Invalid value"),
    "houseless": ({"edition-1.toml": None}, "Cannot read Pig's edition-1.toml: No such file"),
    "misnamed": ({"__init__.py": "from pipsmith.games.crib import GAME"}, "which is crib"),
}


def faulty(folder, files):
    game = pig_with(folder, {name: text for name, text in files.items() if text})
    for name in (name for name, text in files.items() if not text):
        (game / name).unlink()
    return game


@pytest.mark.parametrize("game", FAULTS)
def test_a_game_that_cannot_start_says_why_and_is_left_out_of_lists(game, tmp_path, run, caplog):
    files, words = FAULTS[game]
    with installed(tmp_path / "added", faulty(tmp_path / game, files)):
        ran = run(f"play {game}")
        assert (ran.code, words in ran.err) == (2, True), ran.err
        assert [each.id for each in registry.shelf()] == ["lockin", "lockdice", "lockwork", "crib"]
        assert f"The game {game} is left out" in caplog.text
        assert "lockin" in run("play --help").out
        with pytest.warns(UserWarning, match="Overriding"):
            register_ids()


@pytest.mark.slow
@pytest.mark.parametrize("fault", ["unimportable", "misspelt"])
def test_saved_games_outlast_a_fault_that_comes_later(fault, tmp_path):
    game = pig_with(tmp_path / (name := f"later_{fault}"), {})
    with installed(tmp_path / "before", game), serving() as served:
        token = served.owner().token
        served.owner().room(name)
    for file, text in FAULTS[fault][0].items():
        (game / file).write_text(text)
    registry._load.cache_clear()
    for module in [each for each in sys.modules if each.startswith(name)]:
        del sys.modules[module]
    with installed(tmp_path / "after", game), serving() as served:
        for path in ("/", "/games", "/api/games", "/api/rooms"):
            assert served.client(token).http.get(path).status_code == 200
        history = subprocess.check_output([sys.executable, "-m", "pipsmith", "history"], text=True)
        assert FAULTS[fault][1] in history


def test_a_bot_s_illegal_move_is_not_the_player_s(tmp_path, run):
    with installed(tmp_path / "added", faulty(tmp_path / "holder", {"bots.py": ALWAYS_HOLDS})):
        assert "bot casual has a bug. 'hold' cannot" in run("play holder --seats casual,Ada").err
        with pytest.raises(pipsmith.PipsmithError, match="bot casual has a bug"):
            check_game("holder", {}, tmp_path, seed=1)


def test_a_missing_casual_says_where_it_belongs(tmp_path, run):
    with installed(tmp_path / "added", faulty(tmp_path / "botless", {"bots.py": None})):
        assert "no bot 'casual'. It belongs in BOTS, in bots.py" in run("play botless").err


def test_an_evaluator_that_leaves_out_a_move_is_refused(tmp_path, run):
    files = {"evaluator.py": "def appraise(state): return []"}
    with installed(tmp_path / "added", faulty(tmp_path / "lazy_coach", files)):
        pipsmith.Match("lazy_coach").save(tmp_path / "game.json")
        assert "must give each legal Move" in run(["advise", tmp_path / "game.json"]).err
