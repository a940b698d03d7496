import json
import shutil
import sys

import psutil
import pytest

from pipsmith.cli.seats import other_reading, read_seats
from pipsmith.core.registry import find
from pipsmith.store.matches import Seat
from pipsmith.tables.own_bots import process
from pipsmith.tables.table import Table

pytestmark = pytest.mark.usefixtures("bot_folder")
slow = pytest.mark.slow

PLAY = "play lockin --rounds 3 --seed 7 --seats"


def moves(run, game):
    return json.loads(run(f"export {game}").out)["moves"]


def rolls(run, game):
    """More than one in a turn means that `thrifty` did not play it."""
    return moves(run, game).count("roll")


def lines_in(file):
    return file.read_text().split() if file.exists() else []


@pytest.mark.parametrize(
    ("text", "seat"),
    [
        ("mybots:Thrifty", Seat("", "mybots:Thrifty")),
        ("Rex:mybots:thrifty", Seat("Rex", "mybots:thrifty")),
        ("mybots.inner:thrifty", Seat("", "mybots.inner:thrifty")),
        ("Ben:CASUAL", Seat("Ben", "casual")),
        ("Team:A:casual", Seat("Team:A", "casual")),
        ("mybots:best", Seat("mybots", "best")),
        ("mybots.py:best", Seat("", "mybots:best")),
        ("Rex:mybots:best", Seat("Rex", "mybots:best")),
    ],
)
def test_seats_are_read_without_an_import(bot_folder, text, seat):
    assert read_seats(text, find("lockin")) == [seat]
    assert not (bot_folder / "imported").exists()


@pytest.mark.parametrize(
    ("seat", "words"),
    [
        ("Ben:casul", "There is no bot 'casul'. Did you mean casual?\n"),
        ("mybot:thrifty", "no module 'mybot' in this folder or on Python's path"),
        ("Rex:mybot:thrifty", "no module 'mybot'"),
        pytest.param("mybots:thrify", "no function 'thrify'. Did you mean thrifty?", marks=slow),
        pytest.param("broken:f", "ZeroDivisionError: division by zero (broken.py", marks=slow),
        pytest.param("fatal:f", "ended its process as it was imported", marks=slow),
        pytest.param("mybots:for_lockin", "is made for 'lockin', not lockdice", marks=slow),
    ],
)
def test_a_bot_that_cannot_play_is_refused_before_a_game_is_made(
    run, bot_folder, matches, seat, words
):
    (bot_folder / "broken.py").write_text("1 / 0")
    (bot_folder / "fatal.py").write_text("import os; os._exit(1)")
    ran = run(f"play lockdice --seats Ada,{seat}")
    assert (ran.code, ran.err.count("\n")) == (2, 1)
    assert words in ran.err
    assert not matches.recent(1)


def test_a_built_in_bot_named_as_a_module_says_how_to_write_the_other(run):
    assert "write mybots.py:casual" in run(f"{PLAY} Ada,mybots:casual").err
    assert run(f"{PLAY} Ada,Ben:casual").err == ""


@slow
def test_own_bots_play_under_their_own_names_in_another_process(run, bot_folder, matches):
    ran = run(f"{PLAY} mybots:thrifty,mybots:thrifty,Rex:mybots:thrifty")
    assert (ran.code, ran.err) == (0, "")
    assert Table(matches, 1).names == ("Thrifty", "Thrifty (2)", "Rex")
    assert rolls(run, 1) == 9
    (pid,) = lines_in(bot_folder / "imported")
    assert not psutil.pid_exists(int(pid))
    assert "mybots" not in sys.modules


@slow
def test_an_own_bot_has_the_seeded_randomness_of_a_built_in_one(run):
    run(f"{PLAY} mybots:dicey,casual")
    run(f"{PLAY} random,casual")
    assert moves(run, 1) == moves(run, 2)


@slow
@pytest.mark.parametrize(
    ("bot", "said"),
    [
        ("raises", ["raised an error, so casual made that move. FileNotFoundError"]),
        ("exits", ["raised an error, so casual made that move. SystemExit: 3"]),
        ("reads", ["raised an error, so casual made that move. EOFError"]),
        ("cheats", ["chose no legal move, so casual made that move. 'lock 99'"]),
        ("forgets", ["chose no legal move, so casual made that move. A move is text"]),
        ("dies", ["crashed, so casual made that move", "crashed, so casual plays for it"]),
        ("hangs", ["seconds, so casual made that move", "seconds, so casual plays for it"]),
    ],
)
def test_a_failing_bot_is_named_once_and_casual_makes_its_moves(
    run, monkeypatch, bot_folder, bot, said
):
    if bot == "hangs":
        monkeypatch.setattr(process, "MOVE_SECONDS", 1)
    ran = run(f"{PLAY} mybots:{bot},casual")
    assert ran.code == 0
    for line, words in zip(ran.err.splitlines(), said, strict=True):
        assert line.startswith(f"The bot 'mybots:{bot}' ")
        assert words in line
    run(f"{PLAY} casual,casual")
    assert moves(run, 1) == moves(run, 2)
    pids = lines_in(bot_folder / "imported")
    assert len(pids) == len(said)
    assert not any(psutil.pid_exists(int(pid)) for pid in pids)


@slow
def test_a_bot_that_hung_once_is_asked_again(run, monkeypatch):
    monkeypatch.setattr(process, "MOVE_SECONDS", 2)
    assert run(f"{PLAY} mybots:hangs_once").err.count("\n") == 1
    assert rolls(run, 1) == 3


@slow
def test_compiling_our_kernels_is_not_counted_against_a_bot(run, monkeypatch):
    monkeypatch.setattr(process, "MOVE_SECONDS", 2)
    assert run(f"{PLAY} mybots:compiles").err == ""


@slow
def test_a_bot_that_prints_a_lot_keeps_its_moves_and_is_not_heard(run):
    ran = run(f"{PLAY} mybots:shouts")
    assert ran.err == "The bot 'mybots:shouts' prints a lot, and none of it is shown.\n"
    assert "noise" not in ran.out
    assert rolls(run, 1) == 3


@slow
def test_resume_finds_the_bot_from_any_folder_and_never_a_namesake(
    run, bot_folder, tmp_path, monkeypatch
):
    for _ in range(2):
        run("play lockin --rounds 1 --seed 7 --seats Ada,mybots:thrifty")
    elsewhere = tmp_path / "elsewhere"
    elsewhere.mkdir()
    shutil.copy(bot_folder / "mybots.py", elsewhere)
    monkeypatch.chdir(elsewhere)
    monkeypatch.syspath_prepend(elsewhere)
    turn = ("roll", "", "stop")

    (bot_folder / "mybots.py").rename(bot_folder / "away")
    gone = run("resume 1", *turn)
    assert gone.err.startswith("The bot 'mybots:thrifty' is not here, so casual plays for it.")
    assert (gone.code, gone.err.count("\n")) == (0, 1)
    assert rolls(run, 1) > 2
    assert "mybots:thrifty" in json.loads(run("export 1").out)["bots"]
    assert [run(command).code for command in ("history", "replay 1", "review 1")] == [0] * 3

    (bot_folder / "away").rename(bot_folder / "mybots.py")
    assert run("resume 2", *turn).err == ""
    assert rolls(run, 2) == 2
    assert not (elsewhere / "imported").exists()


@pytest.mark.parametrize("kept", [None, "{", "[]", '{"mybots:thrifty": 7}'])
def test_a_saved_game_alone_loads_nothing(run, bot_folder, matches, home, kept):
    setup = find("lockin").set_up({"rounds": 1})
    Table.start(matches, setup, [Seat("", "mybots:thrifty"), Seat("", "casual")])
    if kept:
        (home / "bots.json").write_text(kept)
    ran = run("resume")
    assert ran.err == "The bot 'mybots:thrifty' is not here, so casual plays for it.\n"
    assert Table(matches, 1).status == "finished"
    assert not (bot_folder / "imported").exists()


@slow
def test_a_record_loads_nothing_even_if_its_bot_was_once_named_here(run, bot_folder):
    run(f"{PLAY} Ada,mybots:thrifty --save game.json")
    (bot_folder / "imported").unlink()
    assert "cannot bring with it: 'mybots:thrifty'" in run("resume game.json").err
    assert run("resume").err == ""
    assert not (bot_folder / "imported").exists()


def test_a_bot_written_with_a_dot_is_said_to_be_seated_as_a_person(bot_folder):
    bot, person = read_seats("mybots.thrifty,A.J", find("lockin"))
    assert "write mybots:thrifty" in other_reading(bot, find("lockin"))
    assert other_reading(person, find("lockin")) is None
