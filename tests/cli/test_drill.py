"""`pipsmith drill`."""

import os
from datetime import date, timedelta
from itertools import count
from types import SimpleNamespace

import pytest

from pipsmith.cli import backlog
from pipsmith.cli.terminal import drilling
from pipsmith.coach.mistakes import Kind
from pipsmith.core.record import Record
from pipsmith.core.registry import find
from pipsmith.learning.drills import Drill, Search
from tests.cli.test_progress import ALONE, PAIR, STOP_EARLY
from tests.cli.test_screen import window

pytestmark = pytest.mark.slow

DAY = date(2026, 3, 1)
OWN, AGAIN = "From one of your games.", "one you have met."


@pytest.fixture(autouse=True)
def _on_one_day(monkeypatch):
    monkeypatch.setattr(drilling, "today", lambda: DAY)


@pytest.fixture
def fresh(monkeypatch):
    """Makes every search find this position."""

    def fresh(game, moves, trap, **options):
        position = Record(find(game).set_up(options), ("You",), moves, (None,), False)
        found = Drill(position, trap, "any")
        monkeypatch.setattr(Search, "onward", lambda self, _: self._replace(found=found))

    return fresh


@pytest.fixture
def free_roll(fresh):
    fresh("lockin", ("roll", "dice 4 1 1 2 2 3 3 5 5", "lock 4"), "stop", players=1, rounds=1)


def test_an_own_mistake_comes_first_and_a_wrong_answer_brings_it_back(run, monkeypatch, matches):
    run(ALONE, *STOP_EARLY)
    error = run("review 1 --json").json["seats"][0]["error"]
    monkeypatch.setattr(
        "pipsmith.cli.terminal.drill_table.described", lambda *_: Kind("Timid", "Roll on.")
    )
    code, out, err = run("drill lockin", "s")
    assert (code, err) == (0, "")
    for words in (OWN, f"That gives up {error:.1f} points.", "›   stop", "  ✓ roll"):
        assert words in out
    assert "Timid. Roll on." in out
    assert "This one comes back tomorrow." in out
    assert out.endswith("\n1 drill: 1 wrong.\n")
    monkeypatch.setattr(drilling, "today", lambda: DAY + timedelta(days=1))
    out = run("drill lockin", "roll").out
    assert AGAIN in out.lower()
    assert "› ✓ roll" in out
    assert "Timid" not in out
    assert len(matches.recent(10)) == 1


@pytest.mark.usefixtures("free_roll")
def test_what_is_due_then_today_s_five_then_more_if_it_is_wanted(run):
    run(ALONE, *STOP_EARLY)
    out = run("drill lockin", "s", "", *["r", ""] * 4, "s", "", "m", "r").out
    order = [OWN, "Daily drill 1 of 5.", "Daily drill 5 of 5.", "with 4 right: ✓ ✓ ✓ ✓ ✗"]
    order += ["More of yours are due tomorrow.", "A fresh position.", "7 drills: 5 right, 2 wrong."]
    places = [out.index(each) for each in order]
    assert places == sorted(places)
    assert run("drill lockin --daily").out.splitlines() == [
        "Today's drills are done, with 4 right: ✓ ✓ ✓ ✓ ✗",
        "No drills this time.",
    ]


@pytest.mark.usefixtures("free_roll")
def test_a_skipped_drill_waits_for_the_next_visit(run):
    run(ALONE, *STOP_EARLY)
    out = run("drill lockin", *"nnnnnn", "q").out
    assert out.count(OWN) == 1
    assert "Still due, for your next visit: 1 drill." in out
    assert out.endswith("\n6 drills: 6 skipped.\n")
    assert OWN in run("drill lockin").out
    assert OWN not in run("drill lockin --daily").out


@pytest.mark.usefixtures("free_roll")
def test_only_a_move_of_one_s_own_answers(run):
    _, out, err = run("drill lockin --daily", "a", "!", "u", "x", "spend", "", "?", "q", "s")
    assert "[r] Roll 8 dice  [s] Stop with 1  [?] Rules  [n] Skip  [q] Quit\n" in out
    assert "Lock In at a glance" in out
    assert (err.count("is not a move"), err.count("cannot be played now")) == (4, 1)
    assert out.endswith("\nNo drills this time.\n")


def test_the_board_keeps_the_highest_swap_to_itself_and_asks_its_follow_up(run, fresh):
    fresh("crib", ("roll", "dice 4 10 8 8 3 3 5"), "keep", rank=2)
    _, out, err = run("drill crib --daily", "b", "2", "esc", "1", "3")
    assert "highest" not in out
    assert "'b' is not a move" in err
    assert "The 3 replaces which die" in out
    assert "› ✓ swap 1 3" in out


def test_a_poor_move_is_shown_however_low_it_ranks(run, fresh):
    fresh("crib", ("roll", "dice 4 10 8 8 9 3 5 1"), "keep", rank=3)
    out = run("drill crib --daily", "swap 3 virtue").out
    assert "›   swap 3 virtue" in out
    assert "lesser moves not shown" in out


@pytest.mark.usefixtures("free_roll")
def test_each_player_has_drills_of_their_own(run):
    run(f"{PAIR} Ada,Ben", *STOP_EARLY * 2)
    assert OWN in run("drill lockin --player Ada", "s").out
    assert OWN not in run("drill lockin").out


@pytest.mark.usefixtures("free_roll")
def test_games_are_gone_over_for_only_a_while(run, monkeypatch):
    for _ in range(3):
        run(ALONE, *STOP_EARLY)
    # A game of five moves, at four seconds each: time is up when the latest is nearly done.
    monkeypatch.setattr(backlog, "time", SimpleNamespace(monotonic=count(step=4).__next__))
    out = run("drill lockin").out
    assert out.count("The coach has 2 more games to go over. For all: pipsmith progress") == 1
    assert OWN in out
    monkeypatch.setattr(backlog, "time", SimpleNamespace(monotonic=count(step=15).__next__))
    assert "The coach has 2 more games" in run("drill lockin").out


def test_a_kind_that_cannot_be_found_ends_the_visit(run, monkeypatch):
    monkeypatch.setattr(Search, "onward", lambda self, _: self._replace(exhausted=True))
    assert run("drill lockin --kind lock-for-stop").out.splitlines() == [
        "The coach can find no more clear positions of that kind just now.",
        "No drills this time.",
    ]


@pytest.mark.parametrize(
    ("rest", "reason"),
    [
        ("lokin", "Did you mean lockin?"),
        ("lockin --kind zzz", "Lock In has no kind of mistake called 'zzz'. Choose from"),
        ("lockin --daily --kind zzz", "Give --daily or --kind, not both."),
        ("lockin --player Ada", "Nobody called 'Ada' has shared this screen."),
    ],
)
def test_bad_input_gets_one_line(run, rest, reason):
    code, out, err = run(f"drill {rest}")
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert reason in err


@pytest.mark.parametrize("game", ["lockin", "lockdice", "lockwork", "crib"])
def test_the_day_s_drill_is_the_same_in_every_home(run, game, monkeypatch, tmp_path):
    first = run(f"drill {game} --daily")
    assert "Daily drill 1 of 5." in first.out
    assert max(map(len, first.out.splitlines())) <= 80
    monkeypatch.setenv("PIPSMITH_HOME", str(tmp_path / "other"))
    assert run(f"drill {game} --daily") == first


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
@pytest.mark.filterwarnings("ignore:.*forkpty:DeprecationWarning")
def test_on_a_full_screen_in_ascii_until_an_interrupt(run):
    run(ALONE, *STOP_EARLY)
    with window("drill lockin --ascii") as table:
        table.shows("[n] Skip")
        table.child.send(":stop\r")
        assert ">   stop" in table.shows("[Enter] Next")
        table.child.sendintr()
        table.shows("1 drill: 1 wrong.")
        assert table.child.wait() == 0
        assert table.raw.isascii()
