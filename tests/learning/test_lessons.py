"""Each game's lesson replays on the rules, and is short enough to be read at the table."""

import pytest

from pipsmith.coach.advice import advise
from pipsmith.coach.review import begin_review, grade
from pipsmith.core.registry import find
from pipsmith.learning.lessons import lesson
from pipsmith.learning.positions import state_of

GAMES = ["lockin", "lockdice", "lockwork", "crib"]
LONGEST = 240
WORDS_IN_FIVE_MINUTES = 650


@pytest.mark.parametrize("name", GAMES)
def test_a_lesson_has_four_to_eight_steps_in_the_newest_edition(name):
    game = find(name)
    assert 4 <= len(lesson(game)) <= 8
    assert {step.position.setup.edition for step in lesson(game)} == {game.edition}


@pytest.mark.parametrize("name", GAMES)
def test_each_answer_replays_on_the_rules_and_each_wrong_move_is_told_why(name):
    for step in lesson(find(name)):
        state = state_of(step.position)
        for move in state.legal_moves():
            if move in step.answers:
                assert state_of(step.after(move)) != state
            else:
                assert step.why_not(move), (step.title, move)


@pytest.mark.parametrize("name", GAMES)
def test_a_lesson_can_be_read_in_five_minutes(name):
    steps = lesson(find(name))
    told = [words for step in steps for words in (f"{step.title}. {step.say}", step.right)]
    assert max(map(len, told)) <= LONGEST
    assert len(" ".join(told).split()) <= WORDS_IN_FIVE_MINUTES


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
def test_the_coach_finds_no_fault_with_any_answer(name):
    game = find(name)
    for step in lesson(game):
        state = state_of(step.position)
        if len(state.legal_moves()) > 1:
            advice, steps = advise(game, state), begin_review(step.position).steps
            for answer in step.answers:
                assert grade(advice.loss(answer), steps) is None, (step.title, answer)
