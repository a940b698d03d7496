import pytest

EXAMPLE = "advise crib 10 5 3 6 --virtue 4 --augmented 6,9"


def test_advice_is_the_highest_result_with_its_swaps_in_words(run):
    best = run(f"{EXAMPLE} --json").json["best"]
    assert (best["crib"], best["virtue"], best["result"]) == ([10, 5, 6, 6], 9, 14)
    assert best["moves"] == ["swap 1 3", "swap 2 virtue"]
    assert "Swap the 6 in for the 3 and the 9 in for the virtue die." in run(EXAMPLE).out


def test_a_wild_attack_gives_up_points_for_fifteens(run):
    advice = run(f"{EXAMPLE} --target 11 --prefer fifteens --json").json
    assert [advice["best"][key] for key in ("result", "pairs", "fifteens", "run")] == [11, 1, 2, 0]
    assert [option["result"] for option in advice["options"]] == [14, 11]
    assert "Nothing reaches 15" in run(f"{EXAMPLE} --target 15 --prefer fifteens").out
    assert (
        "No arrangement has a run"
        in run("advise crib 1 1 5 5 --virtue 1 --augmented 9 --prefer run").out
    )


def test_dice_are_read_as_people_type_them(run):
    typed = ["advise", "crib", "0,5", "3, 6", "--virtue", "4", "--augmented", "6 9", "--json"]
    assert run(typed).json == run(f"{EXAMPLE} --json").json


def test_advice_counts_double_runs_and_the_modifier_at_rank_0(run):
    advice = run("advise crib 3 4 4 5 --virtue 0 --double-runs --modifier -1 --json").json
    assert (advice["best"]["result"], advice["best"]["moves"]) == (27, [])


def test_a_roll_can_prefer_a_trigger(run):
    highest = run("roll crib --rank 2 --seed 3 --json").json
    paired = run("roll crib --rank 2 --seed 3 --prefer pairs --json").json
    assert paired["pairs"] > highest["pairs"]
    assert paired["result"] < highest["result"]


def test_odds_are_whole_counts(run):
    odds = run("odds crib --rank 2 --target 12 --json").json
    assert (sum(odds["counts"].values()), odds["total"], odds["mean"]) == (10**7, 10**7, 14.8161218)
    assert odds["success"] == odds["at_least"]["12"] == odds["table"]["12"][2]
    assert run("odds crib --json").json["triggers"]["pair"]["possible"] == 0.496


@pytest.mark.parametrize(
    "command",
    [
        "odds crib",
        "odds crib --rank 4 --target -990 --modifier -1000 --double-runs",
        "odds crib --table --target 12",
        "advise crib 0,0,0,1 --virtue 2 --augmented 0,9,8,5 --prefer run --target 20",
    ],
)
def test_a_report_fits_80_columns_uncut(run, command):
    code, out, _ = run(command)
    assert code == 0
    assert max(map(len, out.splitlines())) <= 80
    assert "…" not in out


@pytest.mark.slow
@pytest.mark.parametrize(("name", "start"), [("odds.PNG", b"\x89PNG"), ("odds.svg", b"<?xml")])
def test_a_chart_replaces_only_an_earlier_chart(run, tmp_path, name, start):
    path = tmp_path / name
    command = ["odds", "crib", "--target", 12, "--json", "--chart", path]
    assert run(command).json == run(command).json
    assert path.read_bytes().startswith(start)
    path.write_bytes(start + b" a holiday picture")
    assert run(command).code == 2
    assert path.read_bytes() == start + b" a holiday picture"


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        ("advise crib 1 2 3 --virtue 4", "A crib is 4 dice, not 3"),
        ("advise crib 1 2 3 4 --virtue 4 --augmented 6 9", "--augmented 6,9"),
        ("advise crib 1 2 3 11 --virtue 4", "1 to 10"),
        ("advise crib 1 2 3 x --virtue 4", "1 to 10"),
        ("advise crib 1 2 3 ? --virtue 4", "every face"),
        ("advise crib 1 2 3 4", "--virtue"),
        ("advise crib 1 2 3 4 --virtue 4,5", "one virtue die"),
        ("advise crib 1 2 3 4 --virtue 4 --augmented 1,2,3,4,5", "at most 4"),
        ("roll crib --prefer knobs", "pairs, fifteens or run"),
        ("odds crib --rank 5", "from 0 to 4"),
        ("odds crib --modifier 99999", "from -1000 to 1000"),
        ("odds crib --chart notes.txt", ".png or .svg"),
        ("odds crib --chart nowhere/odds.png", "Cannot write"),
    ],
)
def test_bad_input_gets_one_line(run, monkeypatch, tmp_path, command, reason):
    monkeypatch.chdir(tmp_path)
    code, out, err = run(command)
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert reason in err


def test_a_review_says_why_it_ends_above_the_result(run):
    note = "With the target met, points that were traded for triggers are no loss."
    moves = ("10 5 3 6 4 6 9", "swap 1 2", "swap 2 3", "keep")
    played = run("play crib --rank 2 --target 11 --real-dice", *moves, "r").out
    assert "The result is 11" in played
    for out in (played, run("review 1").out):
        assert "14.0" in out
        assert note in out
