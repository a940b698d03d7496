"""Progress and drills in the browser, from the home page on."""

from playwright.sync_api import expect

from pipsmith.store.schema import drills
from tests.learning.simulated import save_game
from tests.web.learning import matches_of


def at_a_drill(tab):
    tab.page.wait_for_selector("body[data-exercise] #actions [data-moves]")
    return tab


def test_from_the_costliest_mistake_to_its_drill_and_on_through_what_is_due(served, client, tabs):
    for seed in range(6):
        save_game(matches_of(served, client), "lockin", seed, "random", rounds=2)
    tab = tabs("phone").be(served, client).open("/").press("Your progress")
    tab.page.wait_for_selector(".graph .band", state="attached")
    expect(tab.page.locator("#waiting")).to_have_count(0, timeout=60_000)
    tab.check()

    at_a_drill(tab.press("Practise : Passing up a free roll")).check()
    tab.tap_twice(tab.control("Stop"), 300)
    assert tab.text("#coach").startswith("That gives up")
    tab.check()
    said = tab.text("#coach")
    assert tab.open(tab.page.url).text("#coach") == said
    assert "Passing up a free roll" in tab.press("Why").text("#why")

    tab.open("/").press("Drills: 4 due").check()
    tab.press("Practise 4")
    for _ in range(4):
        at_a_drill(tab).key("R")
        assert tab.text("#coach").startswith("Right.")
        tab.key("Enter")
    tab.page.wait_for_url("**/drills")
    assert "Nothing due. More tomorrow." in tab.text(".drills li")
    assert [each.answers for each in served.site.database.rows(drills.select())] == [1] * 5


def test_a_stranger_s_first_answer_is_kept(tabs):
    tab = tabs().open("/").press("Drills").press("five of Lock In")
    assert at_a_drill(tab).text("#coach").startswith("Daily drill 1 of 5.")
    tab.press("Stop").press("Next 4 to go")
    assert at_a_drill(tab).text("#coach").startswith("Daily drill 2 of 5.")
    tab.check()


def test_an_answer_that_is_lost_on_the_way_can_be_given_again(tabs):
    tab = at_a_drill(tabs().open("/drills/lockin?series=daily"))
    tab.intercept("**/api/drills/**", lambda route: route.abort(), times=1)
    assert "cannot be reached" in tab.press("Stop").text("#toast")
    tab.press("Stop").page.wait_for_selector(".judged")
