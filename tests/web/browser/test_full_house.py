"""Every way of opening a table, on a server that has no room for one."""

import json

import pytest
from playwright.sync_api import expect

from pipsmith.web.load import Strain
from tests.web.gathering import gather, play_out
from tests.web.served import match_path


@pytest.fixture
def full(monkeypatch):
    return lambda on: monkeypatch.setattr(Strain, "too_much", on)


def refused(tab):
    expect(tab.control("Try once more")).to_be_focused()
    assert "Games in play go on" in tab.text("#full-house")
    tab.errors[:] = [each for each in tab.errors if "503" not in each]


@pytest.mark.parametrize(
    ("place", "presses"),
    [
        ("/", ["Play Lock In"]),
        ("/", ["Play Cribbage Dice"]),
        ("/lockwork/records", ["Daily run"]),
        ("/crib/real-dice", ["Open the table"]),
        ("/workshop/lockin", ["Play it", "Start"]),
        ("{match}/replay?at=1", ["Try again"]),
    ],
)
def test_one_press_opens_the_table_once_there_is_room(served, client, tabs, full, place, presses):
    ended = play_out(gather(client, "Ada", {}, start=False), client)
    tab = tabs("smallest").be(served, client).open(place.format(match=match_path(ended)[4:]))
    full(True)
    for each in presses:
        tab.press(each)
    refused(tab)
    full(False)
    tab.press("Try once more").at_table()
    assert len(client.get("/api/rooms")) == 2


def test_what_was_typed_is_kept_and_nothing_starts_by_itself(served, client, tabs, full):
    tab, sent = tabs("narrowest").be(served, client), []
    tab.page.clock.install()
    tab.page.on("request", lambda each: each.method == "POST" and sent.append(each.url))
    name = tab.open("/new/lockin").page.locator("[name='seats.0.name']")
    name.fill("Wilhelmina")
    full(True)
    refused(tab.press("Start"))
    expect(tab.page.locator("[data-clock]")).to_contain_text("Worth another try in")
    tab.check()
    tab.press("Try once more").page.get_by_text("There is no room yet.").wait_for()
    refused(tab.press("Not now").press("Start"))
    full(False)
    tab.page.clock.run_for(120_000)
    expect(tab.page.locator("[data-clock]")).to_have_text("Worth another try now")
    assert len(sent) == 3
    tab.key("Enter").at_table()
    assert "Wilhelmina" in tab.text("main")


def test_a_record_and_the_answers_about_it_are_kept(served, client, tabs, full, tmp_path):
    record = {"format": 1, "game": "lockin", "names": ["Steel", "Ada"], "moves": []}
    (tmp_path / "old.json").write_text(json.dumps(record))
    tab = tabs("smallest").be(served, client).open("/")
    full(True)
    tab.page.get_by_label("Open a record").set_input_files(tmp_path / "old.json")
    refused(tab)
    full(False)
    tab.press("Try once more").page.get_by_label("Ada").select_option(label="Bot: best")
    full(True)
    refused(tab.press("Go on with the game"))
    full(False)
    tab.press("Try once more").at_table()
    (room,) = client.get("/api/rooms")
    assert client.get(f"/api/rooms/{room['id']}")["seats"][1]["bot"] == "best"
