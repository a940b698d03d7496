"""An added game gets editions from the hosts, and keeps an option that has their name."""

import json

import pytest

import pipsmith
from pipsmith.envs import TableEnv
from pipsmith.lab import compare
from pipsmith.tables.table import Table
from tests.added.install import PIG, installed
from tests.added.test_options import pig_with_options
from tests.added.test_own_board import pig_with


@pytest.fixture
def gilt(tmp_path):
    """Its second edition is to 20, and it has an option that records leave out."""
    folder = pig_with(tmp_path / "gilt", {"edition-2.toml": "goal = 20\nsides = 6"})
    rare = 'class Options:\n    quiet: bool = field(default=False, metadata={"rare": True})'
    (folder / "rules.py").write_text((PIG / "rules.py").read_text().replace("class Options:", rare))
    source = (folder / "__init__.py").read_text()
    (folder / "__init__.py").write_text(source.replace("Pig.start,", "Pig.start, edition=2,"))
    with installed(tmp_path / "added", folder):
        yield


@pytest.fixture
def shoat(tmp_path):
    with pig_with_options(tmp_path, "shoat", '\n    edition: str = "plain"'):
        yield


def test_the_plain_set_up_screen_offers_editions_and_rare_options(gilt, run, matches):
    run("play", "5", "e", "1", "")
    setup = Table(matches, 1).setup
    assert (setup.edition, setup.first_state.house.goal, setup.chosen.quiet) == (2, 20, True)
    assert TableEnv("gilt", edition=2).metadata["name"] == "gilt_v1"


def test_the_plain_pages_offer_the_newest(gilt, client):
    assert "This is edition 2, the newest." in client.http.get("/new/gilt").text
    assert "This is edition 1." in client.http.get("/new/gilt?seed=1").text
    assert "edition" not in client.http.get("/new/lockin").text.lower()


def test_an_option_called_edition_keeps_its_keyword_and_flag(shoat, run, tmp_path):
    run(f"play shoat --edition deluxe --save {tmp_path / 'game.json'}")
    record = json.loads((tmp_path / "game.json").read_text())
    assert (record["edition"], record["options"]["edition"]) == (1, "deluxe")
    assert pipsmith.load(tmp_path / "game.json").state == pipsmith.new("shoat", edition="deluxe")
    found = compare("shoat", {"edition": ["a", "b"]}, games=1, workers=1).results[1].to_dict()
    assert (found["edition"], found["options"]["edition"]) == (1, "b")


def test_an_option_called_edition_keeps_its_place_in_a_link_and_a_room(shoat, client):
    assert 'value="deluxe"' in client.http.get("/new/shoat?edition=deluxe").text
    match = client.room("shoat", options={"edition": "deluxe"})["match"]
    assert (match["edition"], match["options"]["edition"]) == (1, "deluxe")
