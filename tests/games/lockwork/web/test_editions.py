"""The briefing and the records, by edition."""

import re
from html import unescape

import pytest
from playwright.sync_api import expect
from sqlalchemy import text

from pipsmith.cli.output import new_console
from pipsmith.games.lockwork import first_state
from pipsmith.games.lockwork.rules.career import Progress
from pipsmith.games.lockwork.terminal.briefing import records
from pipsmith.store.houses import KeptHouses
from pipsmith.store.matches import Matches, MatchProgress

WON = {"heat": 1, "score": 500, "won": True, "feats": []}


def earn(served, client, edition, **achieved):
    match = client.room("lockwork", edition=edition)["match"]
    progress = MatchProgress("live", WON | achieved)
    Matches(served.site.database).append(match["id"], match["number"], [], progress)


def read(client, path):
    return unescape(client.http.get(path).text)


def test_best_scores_and_feats_are_the_editions_own(served, client):
    for edition, score in ((1, 500), (2, 500), (2, 777), (1, 20)):
        earn(served, client, edition, score=score)
    assert client.get("/api/lockwork/career") == client.get("/api/lockwork/career?edition=1")
    for edition, best in ((1, 500), (2, 777)):
        career = client.get(f"/api/lockwork/career?edition={edition}")
        assert (career["edition"], career["runs"], career["best"]) == (edition, 4, {"1": best})
        assert career["best_runs"]["1"]["edition"] == edition
        feats = [feat.id for feat in first_state({}, edition).house.feats]
        assert [feat["id"] for feat in career["progress"]] == feats
        assert f"Best {best}<" in read(client, f"/new/lockwork?edition={edition}")
    for query, best in (("", 777), ("?edition=1", 500)):
        page = read(client, f"/lockwork/records{query}")
        assert re.findall(r'<a class="num brass"[^>]*>(\d+)', page) == [str(best)]
        assert page.count(">Edition 1<") == 2


def test_a_feat_earned_where_it_opens_nothing_says_where_to_earn_it(served, client, capsys):
    first, second = (first_state({}, edition).house for edition in (1, 2))
    loadout = next(
        each
        for each in first.loadouts
        if each.opened_by
        and (each.id, each.opened_by) not in {(it.id, it.opened_by) for it in second.loadouts}
    )
    earn(served, client, 2, feats=[loadout.opened_by])
    page = read(client, "/lockwork/records?edition=1")
    assert f"Earn it in edition 1 to open {loadout.name}." in page
    assert "0 runs in this edition. In all: 1 run, 1 won" in page
    assert ">1 run, 1 won<" in read(client, "/lockwork/records")
    new_console().print(
        records(first, Progress.of([{**WON, "edition": 2, "feats": [loadout.opened_by]}]))
    )
    out = " ".join(capsys.readouterr().out.split())
    assert f"Earn it in this edition to open {loadout.name}." in out
    assert out.startswith("0 runs in this edition.")
    earn(served, client, 1, feats=[loadout.opened_by])
    assert "Earn it in" not in read(client, "/lockwork/records?edition=1")


def test_a_damaged_edition_spoils_no_list(served, client):
    earn(served, client, 2)
    served.site.database.execute(text("UPDATE matches SET edition = 'two'"), {})
    for path in ("/", "/games", "/new/lockwork", "/lockwork/records", "/api/lockwork/career"):
        assert client.http.get(path).is_success, path


def test_hidden_previews_follow_the_player_and_not_the_link(client):
    def ticked(query):
        return 'name="options.hide_previews" checked' in read(client, f"/new/lockwork{query}")

    assert [ticked(query) for query in ("", "?seed=1&hide_previews=true")] == [False, False]
    client.room("lockwork", options={"hide_previews": True})
    assert [ticked(query) for query in ("", "?seed=1&hide_previews=false")] == [True, True]
    assert client.room("lockwork", daily=True, edition=2)["match"]["options"]["hide_previews"]
    assert "hide_previews" not in client.room("lockwork")["match"]["options"]
    assert not ticked("")


@pytest.mark.parametrize("size", ["desktop", "smallest"])
def test_the_briefing_starts_the_edition_that_it_shows(served, client, tabs, size):
    def latest():
        match = client.match(client.get("/api/rooms")[0])
        return match["edition"], match["options"].get("hide_previews", False)

    tab = tabs(size).be(served, client).open("/new/lockwork?way=dice")
    tab.press("Switch to edition 1")
    expect(tab.page.locator(".editions")).to_contain_text("This is edition 1.")
    expect(tab.page.get_by_label("Real cards")).to_be_checked()
    tab.page.get_by_label("Hide the previews").check()
    tab.press("Start").at_table()
    assert latest() == (1, True)
    tab.open("/").press("Play Lockwork").at_table()
    assert latest() == (2, True)
    tab.open("/new/lockwork").page.get_by_label("Hide the previews").uncheck()
    tab.press("Start").at_table()
    assert (latest(), tab.errors) == ((2, False), [])


def test_switching_edition_keeps_the_choices_and_says_how_they_differ(served, client, tabs):
    earn(served, client, 2)
    tab = tabs("phone").be(served, client).open("/new/lockwork")
    page, heat = tab.page, tab.page.locator("[name='options.heat'][value='2']")
    expect(page.locator(".editions")).to_contain_text("the longer first game")
    page.locator("[name=seed]").fill("tuesday")
    page.locator("label", has=heat).click()
    page.get_by_label("Hide the previews").check()
    for edition in (1, 2):
        tab.press(f"Switch to edition {edition}")
        expect(page.locator(".editions")).to_contain_text(f"This is edition {edition}")
        expect(page.locator("[name=seed]")).to_have_value("tuesday")
        expect(heat).to_be_checked()
        expect(page.get_by_label("Hide the previews")).to_be_checked()
    expect(tab.open("/new/lockwork").page.locator("[name=seed]")).to_have_value("")
    assert tab.errors == []


def test_the_briefing_tells_of_the_chosen_house_and_locks_nothing(served, client):
    earn(served, client, 2)
    house = {"crew": {"muscle": {"effect": {"first_card_times": 5}}}}
    house["heat"] = {"score_percent": {"1": 700}}
    kept = KeptHouses(served.site.database, client.get("/api/me")["id"], "lockwork", 2)
    usual = read(client, "/new/lockwork")
    changed = read(client, f"/new/lockwork?house={kept.keep('Strong', house)}")
    for words in ("Muscle: First card ×5", "Score ×7", "every Heat and loadout is open"):
        assert (words in usual, words in changed) == (False, True)
    for words in ("First card ×2", "Win Heat", "Earn Tooled Up", "Best "):
        assert (words in usual, words in changed) == (True, False)
