"""A lesson's pages: their addresses, their answers, and a lesson that is written wrongly."""

import pytest

from pipsmith.core.errors import BrokenGame
from pipsmith.core.registry import find
from pipsmith.learning import lessons
from tests.added.install import added

__all__ = ["added"]

STEP = """
[[step]]
title = "Roll"
say = "Roll the dice."
answers = ["roll"]
right = "Well rolled."
"""


@pytest.fixture
def written(tmp_path, monkeypatch):
    """Gives every game this lesson."""

    def write(text):
        (file := tmp_path / "lesson.toml").write_text(text)
        monkeypatch.setattr(lessons, "_file", lambda game: file)
        lessons.lesson.cache_clear()

    yield write
    lessons.lesson.cache_clear()


def test_a_bad_address_is_refused_with_its_reason(added, client):
    for path, status, words in (
        ("/learn/lockin?step=0", 400, "step"),
        ("/learn/lockin?step=two", 400, "step"),
        ("/learn/lockin?step=99", 404, "lesson has 8 steps."),
        ("/learn/lockin?move=juggle", 400, "juggle"),
        ("/learn/lockin?move=spend", 400, "Try roll"),
        ("/learn/chess", 404, "chess"),
        ("/learn/pig", 404, "Pig has no lesson."),
    ):
        answer = client.http.get(path)
        assert (answer.status_code, words in answer.text) == (status, True), path


def test_a_bad_answer_is_refused(client):
    for step, moves, status in ((99, ["roll"], 404), (1, ["dice 1"], 400), (1, [], 400)):
        answer = client.http.post(f"/api/learn/lockin?step={step}", json={"moves": moves})
        assert answer.status_code == status, (step, moves)


def test_a_wrong_answer_is_told_why_and_what_to_try(client):
    frame = client.post("/api/learn/lockin?step=3", moves=["stop"])
    assert frame["say"] == (
        "Not this time. Stopping would score only 1. This roll is free, and even a miss loses"
        " nothing. Try this: Roll 8 dice."
    )
    assert frame["url"] == "?step=3&move=stop"
    assert "Stopping would score only 1." in client.http.get(f"/learn/lockin{frame['url']}").text


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[[step]", r"In Lock In's lesson.toml: .*line 1"),
        (STEP.replace("right", "rite"), r"lesson.toml: step\.1\.right: Field required"),
        (STEP + STEP, r"In step 2 of Lock In's lesson.toml: It must ask for a move of the learner"),
        (STEP.replace('"roll"', '"stop"'), r"In step 1 .*'stop' cannot be played now"),
        (STEP + 'then = ["dice 1 2"]', r"In step 1 .*dice 1 2"),
        (STEP + 'wrong.spend = "No."', r"In step 1 .*'spend' is not among the wrong moves"),
    ],
)
def test_a_broken_lesson_says_where(written, text, message):
    written(text)
    with pytest.raises(BrokenGame, match=message):
        lessons.lesson(find("lockin"))


def test_the_page_of_a_broken_lesson_says_where(written, served):
    written(STEP + STEP)
    answer = served.client().http.get("/learn/lockin")
    assert (answer.status_code, "In step 2 of Lock In" in answer.text) == (400, True)
