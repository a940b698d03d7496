import csv
import io
import json
import os
import re
import signal
import subprocess
import sys
from html.parser import HTMLParser
from pathlib import Path

import psutil
import pytest

import pipsmith
from pipsmith.cli.reports import progress
from pipsmith.lab.intervals import FEWEST_GAMES

pytestmark = pytest.mark.slow

PIG = Path(__file__).parents[2] / "examples/pig"
NAMES = ["<b>", "=1+1", "[red]x", "$x^{$"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))


class Tags(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.words, self.addresses, self.tags = [], [], set()
        self.feed(text)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.addresses += [value for name, value in attrs if name in ("src", "href")]

    def handle_data(self, data):
        self.words.append(data)


def test_sim_gives_the_promised_json(run):
    found = run("sim lockin --games 300 --bots best,casual --seed 1 --rounds 1 --json").json
    assert (found["games"], found["engine"], found["options"]["rounds"]) == (300, "kernel", 1)
    assert found["steps"] > 300 * 2 * 3
    assert sum(seat["win_rate"] for seat in found["seats"]) == pytest.approx(1)
    assert all(10 < seat["mean_score"] < 30 for seat in found["seats"])


@pytest.mark.parametrize(
    ("command", "words", "absent"),
    [
        ("lockin --no-kernel", ["Ran on the rules", "Perfect Runs", "Comebacks"], "By bot"),
        ("lockin --players 1", ["Ran on the kernel", "90th percentile", "Score"], "Wins"),
        ("lockdice --cap 9 --no-kernel", ["3 games unfinished", "Idle turns"], "Score"),
        ("lockwork --bots random", ["Survival by job", "Causes of falls", "Crowbar"], "Lead"),
        ("crib --set pair=9", ["Pair: 9 (published: 2)", "With a fifteen"], "Wins"),
    ],
)
def test_the_table_has_what_the_game_has(run, command, words, absent):
    ran = run(f"sim {command} --games 3 --seed 1 --workers 1")
    assert [word for word in words if word not in " ".join(ran.out.split())] == []
    assert absent not in ran.out
    assert "…" not in ran.out


def test_compare_marks_only_real_differences(run):
    command = (
        "compare crib --vary modifier=0,3 --figures seat.1.score,triggers --games 300 --seed 1"
    )
    out = run(command).out
    assert re.search(r"^modifier=3 +[\d. –]+▲ +[\d. –]+$", out, re.MULTILINE)
    assert "1 of 2" in out
    rows = list(csv.DictReader(io.StringIO(run(f"{command} --csv -").out)))
    assert [(row["modifier"], row["figure"]) for row in rows if row["real"] == "True"] == [
        ("3", "seat.1.score")
    ]


@pytest.mark.parametrize(
    "command", ["sim lockin --set sides=10", "compare lockin --vary sides=6,10"]
)
def test_every_form_opens_with_the_summary_and_the_warnings(run, command):
    command += " --players 3 --rounds 2 --games 300 --seed 1"
    found = run(f"{command} --json").json
    opening = [*found["summary"], *found["warnings"]]
    assert "does not adapt" in opening[-1]
    out = run(f"{command} --html a.html").out
    page = " ".join(Tags(Path("a.html").read_text(encoding="utf-8")).words)
    for text in (" ".join(each.split()) for each in (out, page)):
        places = [text.index(words) for words in [*opening, "Seed 1"]]
        assert places == sorted(places)
        explained = ["Seat 3", "Spread of scores", "19 times in 20", "3 seconds for each roll"]
        assert [words for words in explained if words not in text] == []


def test_a_constant_is_told_and_not_plotted(run):
    command = "compare crib --vary modifier=0,3 --games 20 --seed 1 --html a.html"
    assert "The same in every game: turns (1)" in " ".join(run(command).out.split())
    headings = re.findall("<h2.*?>(.*)</h2>", Path("a.html").read_text(encoding="utf-8"))
    assert headings == ["Spread of scores", "Seat 1: score", "Triggers", "How to read this"]
    run("compare lockin --vary rounds=1,2 --games 9 --figures turns --html a.html")
    card = Path("a.html").read_text(encoding="utf-8").partition(">Turns</h2>")[2]
    assert "rounds=2" in card
    assert "<img" not in card


@pytest.mark.parametrize("games", [3, 8, 12])
def test_no_interval_in_a_spreadsheet_leaves_its_figure_s_range(run, games):
    flags = f"--vary overlift --figures * --cap 45 --games {games} --seed 1 --no-kernel --csv -"
    rows = list(csv.DictReader(io.StringIO(run(f"compare lockdice {flags}").out)))
    most = {"turns": 46, "unfinished": 1, "seat.1.wins": 1, "comebacks": 1, "levels.tool": 6}
    assert min(float(row["low"]) for row in rows if row["low"]) >= 0
    # A few games do not show how high a mean can go.
    for row in rows if games >= FEWEST_GAMES else ():
        ends = [row[end] for end in ("high", "difference_low", "difference_high")]
        assert all(abs(float(end)) <= most.get(row["figure"], 1000) for end in ends if end)


def test_ready_made_houses_are_listed_and_taken_by_name(run):
    house, *_ = run("house lockin --list --json").json["houses"]
    assert f"{house['title']}: --house {house['name']}" in run("house lockin --list").out
    assert "--list" in run("house --help").out
    assert "no ready-made houses" in run("house crib --list").out
    few = "--games 2 --no-kernel"
    alone = run(f"sim lockin --house {house['name']} {few} --json").json
    command = f"compare lockin --vary house=built-in,{house['name']} {few}"
    assert run(f"{command} --json").json["settings"][1]["options"] == alone["options"]
    out = run(command).out
    assert "\nPublished " in out
    assert house["title"] in out


def test_a_user_s_bot_spoils_no_json_when_games_are_replayed(run):
    Path("chatty.py").write_text("def choose(state):\n    print('hmm')\n    return 'keep'\n")
    ran = run("compare crib --rank 1 --vary pair=2,3 --bots chatty:choose --games 4 --json")
    assert json.loads(ran.out)["warnings"] == []


def test_names_stay_text_in_the_terminal_the_spreadsheet_and_the_report(run):
    named = zip(("cat", "muscle", "bookie", "driver"), NAMES, strict=True)
    settings = [f"--set=crew.{member}.name={name}" for member, name in named]
    command = "sim lockwork --bots random --games 5 --seed 1 --csv a.csv --html a.html"
    out = run([*command.split(), *settings]).out
    assert all(f"\n{name} " in out for name in NAMES)
    titles = [row["title"] for row in csv.DictReader(Path("a.csv").read_text().splitlines())]
    assert "'=1+1: effect" in titles
    assert not [title for title in titles if title.startswith("=")]
    page = Tags(Path("a.html").read_text(encoding="utf-8"))
    assert set(NAMES) <= set(page.words)
    assert "script" not in page.tags
    assert len(page.addresses) > 1
    assert all(address.startswith("data:") for address in page.addresses)


def test_a_setting_s_name_stays_text_in_a_comparison(run, tmp_path):
    if os.name == "nt":
        pytest.skip("Windows allows no such file name.")
    Path(name := "<i>$^{$\x1b[2J[red]").write_text("pair = 9")
    vary = f"--vary=house=built-in,{name}"
    out = run(["compare", "crib", vary, "--games=9", "--html=a.html", "--csv=a.csv"]).out
    page = Path("a.html").read_text(encoding="utf-8")
    for text in (out, "".join(Tags(page).words), Path("a.csv").read_text()):
        assert "<i>$^{$?[2J[red]" in text
        assert "\x1b" not in text


def test_a_user_s_bot_is_found_in_this_folder_and_its_printing_spoils_no_json(run):
    Path("chatty.py").write_text("def choose(state):\n    print('hmm')\n    return 'keep'\n")
    ran = run("sim crib --rank 1 --bots chatty:choose --games 4 --json")
    assert (json.loads(ran.out)["figures"]["swaps"]["value"], ran.err) == (0, "hmm\n" * 4)


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("sim lockin --games 0", "games must be"),
        ("sim lockin --players 2 --bots best,best,best", "too many"),
        ("sim lockin --set dice=99", "house.dice must be a whole number from 2 to 12, not 99"),
        ("sim lockin --house missing.toml", "Cannot read missing.toml"),
        ("sim crib --games 1000000000 --html no/folder.html", "a folder that exists"),
        ("sim crib --games 1000000000 --csv mine.toml", "mine.toml exists"),
        ("sim crib --json --csv -", "Only one"),
        ("sim crib --html -", "--html needs a file"),
        ("sim crib --html out --csv out", "different files"),
        ("sim crib --bots json:load_s", "Did you mean loads?"),
        ("compare crib", "--vary"),
        ("house crib mine.toml --list", "--list takes no file"),
        ("house crib mine.toml", "Choose another name"),
        ("play lockin --resume --set dice=7", "keeps its own options"),
    ],
)
def test_bad_input_gets_one_line_and_loses_nothing(run, command, message):
    Path("mine.toml").write_text("pair = 3")
    ran = run(command)
    assert (ran.code, ran.out, ran.err.count("\n")) == (2, "", 1)
    assert message in ran.err
    assert Path("mine.toml").read_text() == "pair = 3"


def test_a_written_out_house_can_be_changed_then_played_solved_and_simulated(run):
    assert run("house lockin mine.toml").code == 0
    file = Path("mine.toml")
    assert file.read_text() == run("house lockin").out
    file.write_text(file.read_text().replace("dice = 9", "dice = 2"))
    flags = "lockin --house mine.toml --set chips_in_play=0 --set chips_in_reserve=0 --players 1"
    # One die aside scores 2, and a sixth of the time the other hits for 7.
    exact = 5 * (2 + 5 / 6)
    assert run(f"solve {flags} --json").json["value"] == pytest.approx(exact)
    found = run(f"sim {flags} --bots best --games 20000 --seed 1 --json").json
    assert found["seats"][0]["mean_score"] == pytest.approx(exact, abs=0.1)
    run(f"play {flags} --seed 1 --save game.json", "roll")
    assert pipsmith.load("game.json").state.house.dice == 2


@pytest.mark.parametrize(
    ("command", "setting"),
    [
        ("roll crib --seed 4", "knob=50 --set pair=50 --set fifteen=50 --set run_of_three=50"),
        ("advise lockin --round 2 --scores 4 --chips 6 --aside 6", "chip_points=1"),
        ("odds crib", "pair=9"),
        ("advise crib 5 5 3 6 --virtue 4", "pair=9"),
        ("odds lockdice 6 6 5 --overlift", "overlift_margin=1"),
        ("solve lockdice --challenge 244165 --lock 2513 --lock 1112", "xp.level=2"),
        ("advise lockwork --number 40 --band 2 --gap 5 --last 9S --hand 9C", "links.twin=4"),
    ],
)
def test_each_game_s_own_commands_heed_the_house(run, command, setting):
    assert run(f"{command} --json --set {setting}").json != run(f"{command} --json").json


def test_a_log_is_told_the_time_left(run, monkeypatch):
    monkeypatch.setattr(progress, "LINE_SECONDS", 0)
    assert re.search(r"^9 of 50 games, 0:\d\d:\d\d left$", run("sim crib --games 50").err, re.M)


def test_a_game_from_another_package_is_simulated_in_other_processes(tmp_path):
    (installed := tmp_path / "pig-1.0.dist-info").mkdir()
    (installed / "METADATA").write_text("Name: pig\nVersion: 1.0\n")
    (installed / "entry_points.txt").write_text("[pipsmith.games]\npig = pig:GAME\n")
    command = "sim pig --games 60 --bots casual,random --set goal=1 --workers 2 --seed 1 --json"
    path = {"PYTHONPATH": os.pathsep.join([str(PIG), str(tmp_path)])}
    out = subprocess.check_output(
        [sys.executable, "-m", "pipsmith", *command.split()], env=os.environ | path
    )
    found = json.loads(out)
    # With a goal of 1, `casual` wins on its first roll unless that is a 1.
    assert 0.7 < found["seats"][0]["win_rate"] < 1
    assert (found["games"], found["length"]["turns"]["median"]["value"]) == (60, 1)


@pytest.mark.skipif(os.name == "nt", reason="It signals a process group, as a terminal does.")
def test_ctrl_c_gives_the_results_so_far_and_leaves_no_worker():
    Path("herald.py").write_text(
        "import multiprocessing\n"
        "told = []\n"
        "def choose(state):\n"
        "    if multiprocessing.current_process().name != 'MainProcess' and not told:\n"
        "        told.append(print('working', flush=True))\n"
        "    return 'keep'\n"
    )
    command = "sim crib --rank 1 --bots herald:choose --games 1000000000 --workers 2 --json"
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    program = [sys.executable, "-m", "pipsmith", *command.split()]
    with subprocess.Popen(program, start_new_session=True, **pipes) as running:
        try:
            assert running.stderr.readline().startswith("working")
            children = psutil.Process(running.pid).children()
            os.killpg(running.pid, signal.SIGINT)
            out, err = running.communicate(timeout=60)
        finally:
            running.kill()
    found = json.loads(out)
    assert (running.returncode, found["interrupted"]) == (130, True)
    assert 0 < found["games"] < 10**9
    assert "Traceback" not in err
    alive = psutil.wait_procs(children, timeout=5)[1]
    assert [child for child in alive if child.status() != psutil.STATUS_ZOMBIE] == []


def test_help_loads_nothing_heavy():
    code = (
        "import sys\nfrom pipsmith.cli.app import app\n"
        "app(['sim', 'lockin', '--help'], standalone_mode=False)\n"
        "sys.exit(bool({'numba', 'numpy', 'distributed', 'matplotlib', 'loky'} & set(sys.modules)))"
    )
    assert b"--set KEY=VALUE" in subprocess.check_output([sys.executable, "-c", code])


def test_the_files_are_written_though_the_pipe_has_closed():
    unread, pipe = os.pipe()
    os.close(unread)
    program = [sys.executable, "-c", "from pipsmith.cli.app import main; main()"]
    words = ["sim", "crib", "--games", "3", "--csv", "a.csv"]
    subprocess.run([*program, *words], stdout=pipe, check=False)
    os.close(pipe)
    assert "seat.1.score" in Path("a.csv").read_text()


def test_a_spreadsheet_has_wins_only_where_something_can_be_won(run):
    assert "seat.1.wins" not in run("sim crib --games 3 --csv -").out
    assert "seat.1.wins" in run("sim crib --games 3 --target 9 --csv -").out


def test_a_house_written_to_a_json_file_is_json(run):
    run("house lockwork mine.json")
    assert json.loads(Path("mine.json").read_text()) == run("house lockwork --json").json
    assert run("sim lockwork --house mine.json --games 1 --cap 1").code == 0
