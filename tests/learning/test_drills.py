"""Finding drills, varying them, and bringing them back."""

from datetime import date, timedelta

import pytest

from pipsmith.coach.advice import Advice, advise
from pipsmith.coach.mistakes import kind_of
from pipsmith.core.evaluation import Appraisal
from pipsmith.core.move import Move
from pipsmith.core.registry import find
from pipsmith.learning.drills import Drill, Search, clear_loss, pose
from pipsmith.learning.players import OWN, Players
from pipsmith.learning.positions import state_of
from pipsmith.learning.schedule import NEW_A_DAY, Schedule
from pipsmith.learning.sources import Daily, Fresh, Own, read_source
from pipsmith.store.errors import NotFound
from pipsmith.store.matches import Matches
from pipsmith.store.profiles import Profiles
from tests.learning.simulated import history, save_game

GAMES = [
    "lockin",
    "crib",
    *(pytest.param(it, marks=pytest.mark.slow) for it in ("lockdice", "lockwork")),
]
LOCK_IN, MONDAY, DAY = find("lockin"), date(2027, 3, 1), timedelta(days=1)


@pytest.mark.parametrize("name", GAMES)
def test_a_fresh_drill_is_where_the_casual_bot_goes_clearly_wrong(name):
    game = find(name)
    search = Search(game, "seed")
    drill = search.onward().found
    posed, state = pose(drill, 0), state_of(drill.position)
    trap = state.parse(drill.trap)
    assert clear_loss(posed.advice, trap) >= posed.inaccuracy
    assert (posed.verdict(trap), posed.verdict(posed.advice.moves[0].move)) == ("wrong", "right")
    assert drill.position.names[state.actor] == "You"
    assert drill.position.setup.edition == game.edition
    assert Drill.read(drill.data()) == drill

    while not search.found:
        search = search.onward(seconds=0)
    assert search.found == drill


def test_a_search_can_be_for_one_kind_and_ends_if_there_is_none():
    drill = Search(LOCK_IN, "seed", "overspend").onward().found
    state = state_of(drill.position)
    assert kind_of(LOCK_IN, state, Move("spend"), advise(LOCK_IN, state)) == "overspend"
    assert Search(find("crib"), "seed", "no-such-kind").onward()[-2:] == (None, True)


def test_a_gap_that_noise_could_make_is_no_drill():
    def loss(stderr, gap_stderr=None):
        moves = (
            Appraisal(Move("a"), 0.6, stderr),
            Appraisal(Move("b"), 0.5, stderr, gap_stderr=gap_stderr),
        )
        return clear_loss(Advice("win", 0, moves), Move("b"))

    assert loss(0.01) == loss(0.03, gap_stderr=0.02) == pytest.approx(0.1)
    assert loss(0.02) == loss(0.01, gap_stderr=0.03) == loss(0.04, gap_stderr=1e-6) == 0


@pytest.mark.parametrize("name", GAMES)
def test_a_repeated_drill_is_another_position_with_the_same_lesson(name):
    drills = [Search(find(name), str(seed)).onward().found for seed in range(3)]
    repeats = [(pose(each, 0), pose(each, showing)) for each in drills for showing in (1, 2)]
    varied = [(first, again) for first, again in repeats if again.varied]
    assert len(varied) >= 3
    for first, again in varied:
        state = state_of(again.position)
        assert state != state_of(first.position)
        if name == "lockin" and any(state.scores):
            assert state.scores != state_of(first.position).scores
        assert again.verdict(first.advice.moves[0].move) == "right"
        assert again.verdict(state.parse(first.original.trap)) == "wrong"
    assert pose(drills[0], 1) == repeats[0][1]


@pytest.fixture
def on(matches):
    """The owner's schedule on a day, after some careless games."""
    for seed in range(4):
        save_game(matches, "lockin", seed, "random", rounds=3)
    history(matches, "lockin")
    return lambda day: Schedule(Players(matches.database, matches.profile), OWN, LOCK_IN, day)


def answer(schedule, source, right=True, showing=None):
    showing, way = schedule.showing(source) if showing is None else showing, schedule.find(source)
    posed = pose(way.onward().found if isinstance(way, Search) else way(), showing)
    schedule.answer(source, showing, posed, posed.advice.moves[0 if right else -1].move)
    return schedule.answered[str(source)]


def test_a_few_of_one_s_own_mistakes_are_due_each_day_the_worst_first(on):
    today, losses = on(MONDAY), []
    assert len(today.due()) == NEW_A_DAY
    while source := today.next_of("due"):
        posed = pose(today.find(source)(), 0)
        losses.append(posed.advice.loss(posed.advice.moves[-1].move))
        answer(today, source)
    assert (len(losses), losses) == (NEW_A_DAY, sorted(losses, reverse=True))
    assert (on(MONDAY).due(), today.next_day) == ([], MONDAY + DAY)
    assert isinstance(today.next_of("more"), Own)
    assert on(MONDAY + DAY).due()


def test_a_drill_comes_back_ever_later_while_it_is_right_and_soon_once_it_is_wrong(on):
    source, day, gaps = on(MONDAY).next_of("due"), MONDAY, []
    for right in (True, True, True, False):
        assert source in on(day).due()
        due = answer(on(day), source, right).due_day
        assert source not in on(due - DAY).due()
        day, gaps = due, [*gaps, (due - day).days]
    assert gaps[0] < gaps[1] < gaps[2] > 5 * gaps[3]


def test_only_the_first_answer_to_a_showing_counts_even_from_two_devices(on):
    one, other = on(MONDAY), on(MONDAY)
    source = one.next_of("due")
    first = answer(one, source, right=False)
    assert answer(one, source, showing=0) == answer(other, source, showing=0) == first
    assert (first.answers, first.right_first, first.due_day) == (1, False, MONDAY + DAY)


def test_today_s_five_are_the_same_for_everyone_and_only_a_missed_one_comes_back(on, database):
    guest = Schedule(Players(database, Profiles(database).create({})[0]), OWN, LOCK_IN, MONDAY)
    first = Daily(MONDAY, 1)
    assert guest.next_of("daily") == first
    assert guest.find(first) == on(MONDAY).find(first) != on(MONDAY).find(Daily(MONDAY + DAY, 1))
    while source := guest.next_of("daily"):
        answer(guest, source, right=source != first)
    assert guest.daily_marks() == [False, True, True, True, True]
    assert Schedule(Players(database, 2), OWN, LOCK_IN, MONDAY + 99 * DAY).due() == [first]
    assert on(MONDAY).daily_marks() == [None] * 5
    with pytest.raises(NotFound, match="not out yet"):
        guest.find(Daily(MONDAY + 2 * DAY, 1))


def test_practice_of_one_kind_takes_one_s_own_and_then_fresh_ones(on):
    today, kinds = on(MONDAY), []
    while not isinstance(source := today.next_of("more", "free-roll"), Fresh):
        kinds.append(answer(today, source).kind)
    assert set(kinds) == {"free-roll"} == {answer(today, source).kind}
    assert read_source(str(source)) == source


def test_nobody_can_drill_another_s_game_and_drills_leave_no_game_behind(on, database, matches):
    source, before = on(MONDAY).next_of("due"), matches.recent(99)
    guest = Players(database, Profiles(database).create({})[0])
    with pytest.raises(NotFound, match="among yours"):
        Schedule(guest, OWN, LOCK_IN, MONDAY).find(source)
    answer(on(MONDAY), source)
    assert Matches(database).recent(99) == before


@pytest.mark.parametrize(
    "name", ["", "game-1", "daily-2027-02-30-1", "daily-2027-03-01-6", "fresh-x"]
)
def test_a_name_that_is_no_drill_s_is_refused(name):
    with pytest.raises(NotFound, match="There is no drill"):
        read_source(name)
