"""An added game's own boards plug in as ours do."""

import shutil

import pytest

from tests.added.install import PIG, installed
from tests.web.served import serving

WEB = """
from pipsmith.web.boards.board import Board
from pipsmith.web.scene import Prompt

BOARD = Board(
    name="THE_ID",
    caption="For swineherds",
    picture=lambda scene: scene.state.house.goal,
    prompt=lambda scene, picture: Prompt("Go on."),
    summary=lambda scene: "",
)
"""
TEMPLATE = """
{% macro defs() %}{% endmacro %}
{% macro art() %}{% endmacro %}
{% macro facts(scene, goal) %}{% endmacro %}
{% macro board(scene, goal) %}<p class="sty">First to {{ goal }}</p>{% endmacro %}
"""
TERMINAL = """
from pipsmith.cli.boards.board import Board
from pipsmith.cli.boards.question import Question

BOARD = Board(lambda _: [], lambda *_: "A sty", lambda *_: Question("Oink?"))
"""


def pig_with(folder, files):
    """A copy of Pig that is named for its folder."""
    shutil.copytree(PIG, folder, ignore=shutil.ignore_patterns("__pycache__"))
    for source in folder.glob("*.py"):
        text = source.read_text().replace("from pig.", f"from {folder.name}.")
        source.write_text(text.replace('"pig"', f'"{folder.name}"'))
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text.replace("THE_ID", folder.name))
    return folder


@pytest.mark.slow
@pytest.mark.parametrize(("game", "styled"), [("hog", True), ("sow", False)])
def test_a_web_board_is_served_with_or_without_a_static_folder(tmp_path, game, styled):
    files = {"web/__init__.py": "", "web/board.py": WEB, "web/templates/board.html": TEMPLATE}
    files |= {f"web/static/{game}.css": ".sty {}"} if styled else {}
    with installed(tmp_path / "added", pig_with(tmp_path / game, files)), serving() as served:
        client = served.client()
        assert "For swineherds" in client.http.get("/").text
        assert "First to 100" in client.http.get(client.room(game)["page"]).text
        assert client.http.get(f"/static/{game}.css").is_success == styled


def test_a_terminal_board_draws_and_asks(tmp_path, run):
    files = {"terminal/__init__.py": "", "terminal/board.py": TERMINAL}
    with installed(tmp_path / "added", pig_with(tmp_path / "boar", files)):
        assert "A sty\nOink?" in run("play boar --seed 1").out
