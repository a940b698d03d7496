"""The page "Your data"."""

from zipfile import ZipFile

from playwright.sync_api import expect

from tests.web.gathering import gather, status


def test_a_download_shows_its_wait_and_the_reason_for_a_refusal(served, client, tabs):
    client.room("lockin")
    tab, held = tabs("narrowest").be(served, client).open("/").press("Your data"), []
    tab.control("Download").wait_for()
    tab.check()
    assert str(served.site.database.folder) not in tab.page.content()
    tab.intercept("**/api/me/data", lambda route: held.append(route), times=1)
    with tab.page.expect_download() as saving:
        tab.key("d").key("d")
        expect(tab.control("Download")).to_have_attribute("aria-busy", "true")
        while not held:
            tab.page.wait_for_timeout(10)
        held[0].continue_()
    with ZipFile(saving.value.path()) as archive:
        assert len(archive.namelist()) == 2
    assert [status(client, "GET", "/api/me/data") for _ in range(5)] == [200] * 5
    expect(tab.press("Download").page.locator("#downloading")).to_contain_text("Too many downloads")


def test_erasure_clears_the_browser_and_its_other_tabs_follow(served, client, tabs):
    room = gather(client, "Ada", {"Ben": served.client()})
    tab = tabs("smallest").be(served, client).open(room["page"])
    table, second = tabs(beside=tab).open(room["page"]), tabs(beside=tab).open("/data")
    phone = tabs().be(served, client).open("/data")
    for each in (tab, phone):
        each.page.evaluate("localStorage.pipsmith = sessionStorage.attempt = '{}'")
    second.press("Erase my data").control("Keep my data").wait_for()
    tab.press("Menu").press("Your data").press("Erase my data")
    expect(tab.control("Keep my data")).to_be_focused()
    assert "The table that you host passes" in tab.text("#sheet")
    tab.check()
    for each in (tab, second):
        each.press("Erase everything").page.get_by_text("You have been erased").wait_for()
    assert tab.page.evaluate("localStorage.length + sessionStorage.length") == 0
    assert status(client, "GET", "/api/me") == 401
    table.page.get_by_text("Nothing is kept").wait_for()
    phone.open("/data").press("Clear them").check()
    assert phone.page.evaluate("localStorage.length") == 0


def test_the_owner_is_told_where_the_games_are_and_a_stranger_that_nothing_is_kept(served, tabs):
    owner = tabs("narrowest").be(served, served.owner()).open("/data/erase")
    assert str(served.site.database.backend.place) in owner.text("main")
    assert "Erase" not in owner.text("main")
    owner.check()
    stranger = tabs("narrowest").open("/data")
    assert "Nothing is kept" in stranger.text("main")
    assert [each["name"] for each in stranger.context.cookies()] == ["pipsmith_zone"]
