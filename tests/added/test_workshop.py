"""An added game gets a workshop from its own house."""

import pytest

from pipsmith.core.registry import find
from pipsmith.lab.trial import Patience, begin_trial
from tests.added.install import PIG, installed
from tests.added.test_own_board import pig_with
from tests.web.markup import words

KEYS = """
    bonus: Annotated[float, Between(0, 5)] = 0.5
    wild: Annotated[int, Between(1, 6)] | None = None
    sudden_death: bool = False
    steps: tuple[Step, ...] = ()
"""
STEP = "@dataclass(frozen=True)\nclass Step:\n    points: int\n\n\n"


@pytest.fixture
def runt(tmp_path):
    rules = (PIG / "rules.py").read_text()
    last = "    sides: Annotated[int, Between(2, 20)]\n"
    house = "@dataclass(frozen=True)\nclass House"
    rules = rules.replace(last, last + KEYS).replace(house, STEP + house)
    with installed(tmp_path / "added", pig_with(tmp_path / "runt", {"rules.py": rules})):
        yield


def test_its_form_takes_its_meanings_from_its_files_comments(added, client):
    said = words(client.http.get("/workshop/pig").text)
    assert "Goal The points that win. 1 to 1,000. Published: 100." in said


def test_every_kind_of_key_can_be_typed(runt, client):
    typed = {"bonus": "1.25", "wild": "3", "sudden_death": "true", "steps": '[{"points": 2}]'}
    text = client.post("/api/workshop/runt/file", edition=1, typed=typed)["text"]
    page = client.http.post("/api/workshop/runt/upload?edition=1", content=text).json()["page"]
    said = words(client.http.get(page).text)
    for change in ("Bonus: 1.25", "Wild: 3", "Sudden death: on", "Steps: a list of its own"):
        assert change in said


@pytest.mark.slow
def test_its_house_can_be_tried(added):
    trial = begin_trial(find("pig"), 1, {}, {"goal": 20}, "s", Patience(1e9, 1, 1e9, 60))
    while trial.progress < 1:
        trial = trial.onward()
    shorter = [each for each in trial.comparison().differences if each.figure == "turns"]
    assert (trial.bot, shorter[0].real, shorter[0].value < 0) == ("casual", True, True)
