"""Every kind of option reaches the game from a flag, a link and the set-up page."""

import re

import pytest

from tests.added.install import PIG, installed
from tests.added.test_own_board import pig_with

OPTIONS = """
    handicap: Annotated[float, Between(0, 5)] = 0.0
    scoring: Literal["sum", "count"] = "sum"
    rounds: Literal[1, 2, 3] = 1
    limit: Annotated[int, Between(3, 9)] | None = None
    one_die: bool = True
    motto: str = "7"
"""


def pig_with_options(tmp_path, game, options):
    rules = (PIG / "rules.py").read_text().replace("import Annotated", "import Annotated, Literal")
    rules = rules.replace("class Options:", f"class Options:{options}")
    return installed(tmp_path / "added", pig_with(tmp_path / game, {"rules.py": rules}))


@pytest.fixture
def farrow(tmp_path):
    with pig_with_options(tmp_path, "farrow", OPTIONS):
        yield


def test_help_shows_choices_a_default_of_zero_and_a_way_to_turn_off(farrow, run):
    out = run("play farrow --help").out
    for words in ("sum|count", "1|2|3", "Default: 0.0.", "--no-one-die", "Default: on."):
        assert words in out


def test_flags_reach_the_record(farrow, run, tmp_path):
    record = tmp_path / "game.json"
    run(f"play farrow --seed 1 --no-one-die --rounds 2 --handicap 1.5 --save {record}", "roll")
    for words in ('"one_die": false', '"rounds": 2', '"handicap": 1.5'):
        assert words in record.read_text()


@pytest.mark.parametrize("name", ["seed", "games", "house", "json", "set", "help"])
def test_an_option_named_as_a_flag_is_refused_in_a_line(tmp_path, run, name):
    game = f"pig{name}"
    with pig_with_options(tmp_path, game, f"\n    {name}: int = 1"):
        said = f"{game} must rename its option '{name}': sim already has --{name}."
        assert said in " ".join(run(f"sim {game}").err.split())
        assert game in run("sim --help").out


def test_a_link_gives_each_option_in_its_own_type(farrow, client):
    page = client.http.get("/new/farrow?handicap=1.5&rounds=2&limit=null&motto=12").text
    assert 'value="1.5" type="number" step="any" min="0" max="5"' in page
    assert 'value="" type="number" step="1" min="3" max="9"' in page
    assert 'value="12" type="text"' in page
    assert re.search(r'name="options.rounds".*?value="2" selected', page, re.DOTALL)
    assert client.http.get("/new/farrow?handicap=nan").status_code == 400


def test_the_set_up_page_sends_fractions_and_choices(farrow, served, client, tabs):
    tab = tabs().be(served, client).open("/new/farrow?seed=1")
    tab.page.get_by_label("Handicap").fill("1.5")
    tab.page.get_by_label("Scoring").select_option(label="count")
    tab.page.get_by_label("Rounds").select_option(label="3")
    with tab.page.expect_request("**/api/rooms") as sent:
        tab.press("Start").at_table()
    chosen = {"handicap": 1.5, "scoring": "count", "rounds": 3}
    assert sent.value.post_data_json["options"].items() >= chosen.items()
