"""`pipsmith progress`."""

import json
from dataclasses import replace
from random import Random

import pytest

import pipsmith
from pipsmith.cli.output import new_console
from pipsmith.cli.reports.rate_graph import rate_graph
from pipsmith.core.record import Record
from pipsmith.core.registry import find
from pipsmith.learning import record_reviews, saved_games
from pipsmith.learning.assessment import Assessment
from pipsmith.learning.players import Assessed
from pipsmith.learning.progress import Progress

pytestmark = pytest.mark.slow

ALONE = "play lockin --real-dice --players 1 --rounds 1"
PAIR = "play lockin --real-dice --rounds 1 --seats"
STOP_EARLY = ("4", "s")
"""Opens with a 4, and passes up a free roll."""


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def written(file, game="lockin", seed=1, most=10**4, **options):
    """A record of random play."""
    match, random = pipsmith.Match(game, seed=seed, **options), Random(seed)
    while match.state.actor is not None and len(match.moves) < most:
        match.play(random.choice(match.state.legal_moves()))
    match.save(file)
    return Record.open(file)


def assert_sums_to_its_reviews(run, game, files, seat):
    seats = [run(["review", file, "--json"]).json["seats"][seat - 1] for file in files]
    for _ in ("made", "kept"):
        report = run(["progress", game, *files, "--seat", seat, "--json"]).json
        assert (report["game"], report["games"]) == (game, len(files))
        for key in ("luck", "error"):
            assert report[key] == pytest.approx(sum(each[key] for each in seats))
            assert report[key]


def no_more_reviews(monkeypatch):
    for module in (record_reviews, saved_games):
        monkeypatch.setattr(module, "study", lambda *_: pytest.fail("It was reviewed again."))


@pytest.mark.parametrize(
    ("game", "seat", "options"),
    [
        ("lockin", 2, {}),
        ("crib", 1, {"rank": 2}),
        ("lockdice", 2, {"most": 150}),
        ("lockwork", 1, {"most": 14}),
    ],
)
def test_luck_and_error_are_the_sums_of_that_seat_s_reviews(run, game, seat, options):
    for seed in (1, 2):
        written(f"{seed}.json", game, seed, **options)
    assert_sums_to_its_reviews(run, game, ["1.json", "2.json"], seat)


def test_no_games_are_an_invitation_and_zeros_under_the_usual_keys(run):
    code, out, err = run("progress lockin")
    assert (code, err) == (0, "")
    assert "pipsmith play lockin" in out
    assert "pipsmith drill lockin" in out
    empty = run("progress lockin --json").json
    assert [empty[key] for key in ("games", "decisions", "luck", "error")] == [0, 0, 0, 0]
    run(ALONE, *STOP_EARLY)
    assert list(run("progress lockin --json").json) == list(empty)


def test_saved_games_are_reviewed_once_and_each_habit_has_a_command_that_works(run, monkeypatch):
    run(ALONE, *STOP_EARLY)
    error = run("review 1 --json").json["seats"][0]["error"]
    assert run("progress lockin --json").json["error"] == pytest.approx(error)
    no_more_reviews(monkeypatch)
    page = run("progress lockin").out
    assert f"Once, for {error:.1f} points in all." in page
    (command,) = (line for line in page.splitlines() if "--kind" in line)
    assert "From one of your games." in run(command.split()[1:]).out


def test_the_table_s_review_is_the_one_that_progress_uses(run, monkeypatch):
    assert "Luck and error" in run(ALONE, *STOP_EARLY, "r").out
    no_more_reviews(monkeypatch)
    assert "Luck and error" in run("resume 1", "r").out
    assert run("progress lockin --json").json["games"] == 1


def test_a_hinted_move_counts_in_a_file_but_not_in_a_saved_game(run):
    run(f"{ALONE} --save game.json", "4", "m", "c", "h", "!", "s")
    saved, by_number, file = (
        run(f"progress lockin {what} --json").json for what in ("", "1", "game.json")
    )
    assert (saved["decisions"], file["decisions"]) == (2, 3)
    assert saved["error"] < file["error"]
    assert by_number == saved


def test_points_and_shares_of_the_win_are_kept_apart(run):
    run(ALONE, *STOP_EARLY)
    for _ in range(2):
        run(f"{PAIR} You,Ben", *STOP_EARLY * 2)
    report = run("progress lockin --json").json
    assert (report["unit"], report["games"]) == ("win", 2)
    assert (report["other"]["unit"], report["other"]["games"]) == ("points", 1)
    page = run("progress lockin").out
    assert page.index("progress · against rivals") < page.index("progress · alone")
    assert max(map(len, page.splitlines())) <= 80


def test_someone_who_shared_the_screen_has_progress_of_their_own(run):
    run(f"{PAIR} You,[red]Ada", *STOP_EARLY, "4", "h", "s")
    assert "[red]Ada played here too: add --player '[red]Ada'" in run("progress lockin").out
    assert "progress · [red]Ada" in run("progress lockin --player [red]ada").out
    error = run("review 1 --json").json["seats"][1]["error"]
    assert run("progress lockin --player [red]Ada --json").json["error"] == pytest.approx(error)


def test_an_interrupt_keeps_the_games_that_are_done(run, monkeypatch):
    for _ in range(2):
        run(ALONE, *STOP_EARLY)
    study, calls = saved_games.study, []

    def interrupted(*arguments):
        calls.append(arguments)
        if len(calls) == 2:
            raise KeyboardInterrupt
        return study(*arguments)

    monkeypatch.setattr(saved_games, "study", interrupted)
    code, out, err = run("progress lockin --json")
    assert (code, out, err[:8]) == (130, "", "Stopped.")
    assert (run("progress lockin --json").json["games"], len(calls)) == (2, 3)


@pytest.mark.parametrize(
    ("names", "bots", "seat", "said"),
    [
        (("Ada", "You"), (None, None), 2, ""),
        (("Ada", "Ben"), ("casual", None), 2, ""),
        (
            ("Ada", "Ben"),
            None,
            1,
            "Following the first seat in a.json. For another, give --seat N.",
        ),
    ],
)
def test_the_seat_is_you_or_the_only_person_or_the_first(run, names, bots, seat, said):
    replace(written("a.json", rounds=1), names=names, bots=bots).save("a.json")
    _, out, err = run("progress lockin a.json --json")
    assert json.loads(out) == run(f"progress lockin a.json --seat {seat} --json").json
    assert err.strip() == said


def test_a_repeat_counts_once_and_a_game_not_begun_for_nothing(run):
    record = written("a.json", rounds=1)
    replace(record, names=("X", "Y"), moves=tuple(map(str.upper, record.moves))).save("b.json")
    replace(record, moves=()).save("new.json")
    code, out, err = run("progress lockin a.json b.json new.json --seat 1 --json")
    assert (code, json.loads(out)["games"]) == (0, 1)
    assert err.splitlines() == [
        "Counting a.json once: b.json is the same.",
        "Not counting new.json: there is nothing to review yet.",
    ]


@pytest.mark.parametrize(
    ("rest", "reason"),
    [
        ("a.json --seat 0", "Seats count from 1"),
        ("a.json --seat 3", "Cannot use a.json. It has 2 seats, so no seat 3."),
        ("--seat 1", "--seat is for a FILE."),
        ("a.json --player Ada", "--player is for your saved games."),
        ("--player Ada", "Nobody called 'Ada' has shared this screen."),
        ("a.json gone.json", "Cannot read gone.json"),
        ("a.json empty.json", "Cannot use empty.json. The record is empty."),
        ("a.json a.json illegal.json", "Cannot use illegal.json. Move 1 of the record"),
        ("a.json crib.json", "Cannot use crib.json. This is a record of Cribbage Dice, not of"),
        ("a.json 7", "7"),
    ],
)
def test_bad_input_gets_one_line_before_any_review(run, monkeypatch, tmp_path, rest, reason):
    replace(written("a.json", rounds=1), moves=("stop",)).save("illegal.json")
    written("crib.json", "crib")
    (tmp_path / "empty.json").touch()
    no_more_reviews(monkeypatch)
    code, out, err = run(f"progress lockin {rest}")
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert reason in err


def test_a_file_s_review_is_kept_and_renewed_without_the_database(run, home, monkeypatch):
    written("a.json", rounds=1)
    command = "progress lockin a.json --seat 1 --json"
    report = run(command).json
    (kept,) = (home / "reviews").iterdir()
    kept.write_bytes(kept.read_bytes()[:40])
    assert run(command).json == report
    monkeypatch.setattr(record_reviews, "coach_key", lambda game: "better")
    assert run(command).json == report
    assert kept.read_bytes().startswith(b"better\n")
    assert set(home.rglob("*")) == {kept.parent, kept}
    no_more_reviews(monkeypatch)
    assert run(command).json == report


def test_a_data_folder_that_cannot_be_made_is_no_obstacle(run, home):
    written("a.json", rounds=1)
    home.touch()
    assert run("progress lockin a.json --seat 1 --json").json["games"] == 1


def test_periods_and_bots_are_drawn_on_one_scale(capsys):
    plain = Assessment(0, "points", 1, 1, True, 1, 0.0, 0.0, {"casual": 1.0}, {}, [], None)
    errors = [7, 7, 7, 7, 7, 1, 2, 3, 4, 5]
    played = [Assessed(plain._replace(error=error)) for error in errors]
    new_console().print(rate_graph(Progress(find("lockin"), played, 0)))
    # Five columns to a point. The later range is 3 ± 2.776 × 0.707.
    assert [line.rstrip() for line in capsys.readouterr().out.splitlines()[:5]] == [
        "Games 1–5  7.0 ···································●",
        "Games 6–10 3.0 ·····│─────────●─────────│·········· 1.0–5.0",
        "casual bot 1.0 ·····▲······························",
        "best bot     0 ▲···································",
        "               0  less is better                7.0",
    ]
