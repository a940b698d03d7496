"""What many games add up to."""

from random import Random

import pytest

from pipsmith.coach.review import review
from pipsmith.core.record import Record
from pipsmith.core.registry import find
from pipsmith.learning import progress_words as words
from pipsmith.learning.assessment import Assessment, Ending, assessed
from pipsmith.learning.counting import all_of
from pipsmith.learning.players import Assessed
from pipsmith.learning.progress import Progress, by_unit
from pipsmith.learning.reviews import study
from pipsmith.tables.table import Table
from tests.learning.simulated import history, played_out, save_game, stops_while_behind, with_habit

LOCK_IN, DAY = find("lockin"), 24 * 3600


def simulated(name, seeds, person, most=5000, **options):
    setup, games = find(name).set_up(options), []
    for seed in seeds:
        entries, state = played_out(setup, seed, person, most)
        record = Record(setup, ("A", "B")[: state.players], tuple(each.move for each in entries))
        games.append(Assessed(assessed(record, study(record), all_of(record))[0]))
    return games


def made_up(error, players=2, ending=None, played_at=None, unit="win", kinds=None):
    own = Assessment(0, unit, 1, players, True, 20, error, 0.0, {}, kinds or {}, [], ending)
    return Assessed(own, None, played_at)


def first_of(verb, word=None):
    def habit(state):
        wanted = (m for m in state.legal_moves() if m.verb == verb and word in (None, *m.words))
        return next(wanted, None)

    return habit


HABITS = {
    "lockin": (stops_while_behind, "stop-behind", 40, {}),
    "lockdice": (first_of("raise", "tool"), "tool-first", 14, {}),
    "crib": (first_of("keep"), "early-keep", 40, {"rank": 2}),
}


def now_and_then(name, person):
    """Nobody's only fault is their habit."""

    def slipping(state, random):
        bot = find(name).bot("casual") if random.random() < 0.2 else person
        return bot(state, random)

    return slipping


@pytest.mark.slow
@pytest.mark.parametrize("name", HABITS)
def test_a_planted_habit_is_named_first_and_the_curve_falls_once_it_is_mended(name):
    habit, kind, count, options = HABITS[name]
    bad, mended = (
        now_and_then(name, it) for it in (with_habit(name, habit), find(name).bot("best"))
    )
    before = simulated(name, range(count), bad, **options)
    unmended = Progress(find(name), before, 0)
    assert unmended.habits[0].kind == kind
    assert unmended.trend.direction == "unclear"

    after = simulated(name, range(count, 2 * count), mended, **options)
    progress = Progress(find(name), before + after, 0)
    assert progress.trend.direction == "falling"
    assert progress.periods[-1].rate.value < progress.periods[0].rate.value / 2
    assert words.headline(progress) == "You are getting better."


@pytest.mark.slow
def test_lockwork_names_a_planted_habit_first():
    person = with_habit("lockwork", first_of("leave"))
    games = simulated("lockwork", [1], now_and_then("lockwork", person), most=300, edition=2)
    assert Progress(find("lockwork"), games, 0).habits[0].kind == "early-leave"


@pytest.mark.parametrize(("name", "options"), [("lockin", {"rounds": 2}), ("crib", {"rank": 2})])
def test_the_totals_are_the_sums_of_the_reviews(matches, name, options):
    saved = [save_game(matches, name, seed, "random", **options) for seed in range(4)]
    reviews = [review(Table(matches, each).record()) for each in saved]
    progress = Progress(find(name), history(matches, name).games, 0)
    assert progress.error == pytest.approx(sum(each.error(0) for each in reviews))
    assert progress.luck == pytest.approx(sum(each.luck(0) for each in reviews))
    assert progress.error == pytest.approx(sum(each.cost for each in progress.habits))
    assert progress.error > 0


def test_what_play_deserved_is_the_start_less_its_error_and_plus_the_rival_s():
    setup = LOCK_IN.set_up({"players": 2, "rounds": 2})
    entries, _ = played_out(setup, 5, LOCK_IN.bot("random"))
    record = Record(setup, ("A", "B"), tuple(each.move for each in entries))
    done = study(record)
    fortune = Progress(LOCK_IN, [Assessed(assessed(record, done, all_of(record))[0])], 0).fortune
    assert fortune.deserved == pytest.approx(done.start[0].value - done.error(0) + done.error(1))
    assert fortune.result == done.end[0].value


def test_someone_who_plays_as_a_bot_does_lies_on_its_line():
    progress = Progress(LOCK_IN, simulated("lockin", range(4), LOCK_IN.bot("casual")), 0)
    assert progress.bots.keys() == {"casual", "steady", "best"}
    assert (progress.bots["casual"], progress.bots["best"]) == (
        pytest.approx(progress.rate.value),
        0,
    )
    assert progress.rate.value > 0


def test_a_choice_between_equal_faces_is_no_real_decision():
    (game,) = simulated("lockin", [1], lambda state, _: state.legal_moves()[-1], rounds=2)
    assert game.assessment.decisions == 2


@pytest.mark.slow
@pytest.mark.parametrize("games", [10, 30, 100])
def test_a_player_who_does_not_change_is_seldom_told_of_a_trend(games):
    random, claims = Random(games), 0
    for _ in range(500):
        lumpy = [made_up(random.expovariate(20) ** 2) for _ in range(games)]
        claims += Progress(LOCK_IN, lumpy, 0).trend.direction != "unclear"
    assert claims <= 8


def test_nine_games_show_no_trend_however_steep_and_four_no_range():
    steep = [made_up(1.0 if n < 4 else 0.0) for n in range(9)]
    assert words.trend(Progress(LOCK_IN, steep, 0)) == "A trend takes at least 10 games: 1 to go."
    assert Progress(LOCK_IN, steep[:4], 0).rate == (0.05, None, None, None)


def test_a_move_to_a_fuller_table_is_no_trend():
    random = Random(1)
    pairs = [made_up(0.5 + random.random() / 10) for _ in range(12)]
    crowds = [made_up(0.1 + random.random() / 10, players=8) for _ in range(11)]
    progress = Progress(LOCK_IN, pairs + crowds, 0)
    assert progress.trend[:2] == ("unclear", 12)
    assert "at the table that you play most" in words.trend(progress)


def test_this_month_s_luck_is_told_from_all_time_s():
    earlier = [
        made_up(0, ending=Ending(n % 2, n % 2 - 0.5, bool(n % 2), 40), played_at=DAY)
        for n in range(40)
    ]
    lately = [made_up(0, ending=Ending(0, -0.5, False, 40), played_at=50 * DAY) for _ in range(8)]
    progress = Progress(LOCK_IN, earlier + lately, 60 * DAY)
    assert (
        words.fortune(progress, progress.month)
        == "You won 0 of 8 games. Your play deserved 4.0 wins."
    )
    assert (progress.month.verdict, progress.fortune.verdict) == ("unlucky", "ordinary")


def test_rolls_are_counted_as_the_trend_counts_them_and_none_is_called_lost():
    rolls = [made_up(1, ending=Ending(9, 0, won, 9), unit="points") for won in (True, False, False)]
    no_choice = Assessed(rolls[1].assessment._replace(decisions=0, error=0), None, None)
    progress = Progress(find("crib"), [*rolls, no_choice], 0)
    assert words.rate(progress).endswith("over 60 decisions in 3 rolls.")
    assert words.trend(progress).endswith("7 to go.")
    assert words.fortune(progress, progress.fortune).startswith("You scored 9.0 on average, over 4")


def test_a_mended_habit_drops_out_of_the_list():
    old = [made_up(1.0, kinds={"free-roll": (1, 1.0)})] * 50
    new = [made_up(0.01, kinds={"overspend": (1, 0.01)})] * 100
    assert [each.kind for each in Progress(LOCK_IN, old + new, 0).habits] == ["overspend"]
    assert Progress(LOCK_IN, old + new[1:], 0).habits[0].kind == "free-roll"


def test_points_and_shares_of_the_win_are_never_added():
    games = [made_up(1, unit="points"), made_up(0.1), made_up(2, unit="points")]
    assert {unit: len(own) for unit, own in by_unit(games).items()} == {"points": 2, "win": 1}
    assert next(iter(by_unit(games))) == "points"


def test_faultless_games_claim_no_range():
    assert Progress(LOCK_IN, [made_up(0.0)] * 6, 0).rate[:3] == (0, None, None)


@pytest.mark.parametrize(
    ("value", "said"),
    [(40, "Your play deserved 43.0."), (-700, "Luck cost you 3.0 a game, in the coach's points.")],
)
def test_points_that_are_not_the_score_are_not_passed_off_as_it(value, said):
    progress = Progress(LOCK_IN, [made_up(0, ending=Ending(value, -3, True, 40), unit="points")], 0)
    assert (
        words.fortune(progress, progress.fortune)
        == f"You scored 40.0 on average, over 1 game. {said}"
    )


def test_nobody_deserves_fewer_wins_than_none_or_is_lucky_to_win_none():
    progress = Progress(LOCK_IN, [made_up(1, ending=Ending(0, 0.1, False, 9))] * 10, 0)
    assert words.fortune(progress, progress.fortune).endswith("Your play deserved 0.0 wins.")
    assert (progress.fortune.verdict, progress.rate.high) == ("ordinary", None)
