from random import Random

import pytest

import pipsmith
from pipsmith.coach import story
from pipsmith.coach.advice import Advice, NoDecision, advise
from pipsmith.coach.review import TooLong, grade, review
from pipsmith.core.evaluation import WIN_STEPS, Appraisal, ranked
from pipsmith.core.record import Record
from pipsmith.core.registry import find

ROLL, STOP = pipsmith.Move("roll"), pipsmith.Move("stop")


def record_of(game, moves, **options):
    return Record.read({"format": 1, "game": game, "options": options, "moves": list(moves)})


def played(game, bots, seed, most=5000, **options):
    match, random = pipsmith.Match(game, seed=seed, **options), Random(seed)
    while (seat := match.state.actor) is not None and len(match.moves) < most:
        match.play(find(game).bot(bots[seat])(match.state, random))
    return match.state, review(record_of(game, map(str, match.moves), **options))


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("game", "options"),
    [("lockin", {}), ("lockdice", {}), ("lockdice", {"overlift": True, "super_d": True})],
)
def test_exact_luck_and_error_add_up_to_the_result(game, options, seed):
    state, done = played(game, ["random", "casual"], seed, **options)
    winners = state.result()["winners"]
    net = [done.luck(seat) - done.error(seat) for seat in (0, 1)]
    assert done.exact
    assert done.error(0) > 0
    share = (0 in winners) / len(winners)
    assert done.start[0].value + net[0] - net[1] == pytest.approx(share, abs=1e-7)


@pytest.mark.parametrize(("game", "options"), [("lockin", {"players": 1}), ("crib", {"rank": 2})])
def test_alone_luck_less_error_is_the_score_beyond_the_expected(game, options):
    state, done = played(game, ["random"], 1, **options)
    assert (done.unit, done.exact) == ("points", True)
    total = done.start[0].value + done.luck(0) - done.error(0)
    assert total == pytest.approx(state.result()["scores"][0])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("lockin", {"players": 2}),
        ("lockin", {"players": 3, "rounds": 2}),
        ("lockdice", {"players": 3, "difficulty": True}),
        ("lockwork", {}),
        ("crib", {"rank": 3}),
    ],
)
def test_the_best_bot_loses_exactly_nothing(game, options):
    _, done = played(game, ["best"] * 3, 2, most=60, **options)
    assert any(each.advice for each in done.moves)
    assert {(each.error, each.grade) for each in done.moves} == {(0, None)}


def test_forced_moves_are_not_graded_and_stopping_on_a_hit_is():
    moves = ["roll", "dice 4 ? ? ? ? ? ? ? ?", "lock 4", "stop"]
    done = review(record_of("lockin", moves, rounds=1))
    assert [each.advice is not None for each in done.moves] == [False, False, False, True]
    (swing,) = done.turning_points()
    assert story.swing(swing, done).startswith("Blunder: Player 1 plays 'stop', but 'roll'")


@pytest.mark.parametrize(
    ("loss", "expected"),
    [
        (0.0199, None),
        (0.02, "inaccuracy"),
        (0.05, "mistake"),
        (0.0999, "mistake"),
        (0.1, "blunder"),
    ],
)
def test_losses_of_2_5_and_10_points_are_graded(loss, expected):
    assert grade(loss, WIN_STEPS) == expected


@pytest.mark.parametrize(("stderr", "loss"), [(0.03, 0), (0.02, 0.08)])
def test_a_loss_within_the_noise_is_none(stderr, loss):
    moves = (Appraisal(ROLL, 0.5, stderr, ""), Appraisal(STOP, 0.42, stderr, ""))
    assert Advice("win", 0, moves).loss(STOP) == pytest.approx(loss)


def test_moves_that_differ_by_rounding_tie_exactly_and_keep_their_order():
    first, second = ranked([Appraisal(ROLL, 0.3, 0, ""), Appraisal(STOP, 0.1 + 0.2, 0, "")])
    assert (first.move, first.value) == (ROLL, second.value)


def test_there_is_no_advice_for_chance():
    with pytest.raises(NoDecision, match="chance"):
        advise(find("lockin"), pipsmith.new("lockin").play("roll"))


def test_what_cannot_be_reviewed_is_refused():
    with pytest.raises(TooLong):
        review(record_of("lockin", ["roll"] * 5001))
    with pytest.raises(pipsmith.PipsmithError, match="still being set up"):
        review(record_of("lockdice", ["dice 1"]))
