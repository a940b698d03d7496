"""Each game's lesson, taken as a newcomer would take it."""

import re

import pytest
from playwright.sync_api import expect

from pipsmith.core.registry import find
from pipsmith.learning.lessons import lesson

# fmt: off
PRESSES = {
    "lockin": [
        ["Roll 9 dice"], ["Lock in 4s"], ["Roll 8 dice"], ["Spend a chip"],
        ["Roll 6 dice"], ["Stop with 6"], ["Roll 1 die"], ["Stop with 7"],
    ],
    "lockdice": [
        ["Anchor on the 5"], ["Pick the lock"], ["Roll 1 die"], ["Roll 1 die"],
        ["Raise Tool to 2"], ["Roll 2 dice"], ["Wait"], ["Roll 1 die"],
    ],
    # A finger's first tap on a card only previews it.
    "lockwork": [
        ["2 of spades"] * 2, ["4 of spades"] * 2, ["4 of clubs"] * 2, ["Call it"],
        ["Queen of hearts"] * 2, ["Let the Muscle take the fall"], ["Recruit the Lookout"],
        ["Leave for job 2"],
    ],
    "crib": [
        ["Roll"], ["Roll"], ["Swap the 9 in for the virtue die"], ["Swap the 6 in for the 4"],
        ["Swap the 5 in for the 1"], ["Keep 13"],
        ["Pick the augmented 8", "Swap the 8 in for the 3"], ["Swap the 6 in for the 1"],
    ],
}
# fmt: on


def tap(tab, name):
    control = tab.control(name).or_(tab.page.get_by_role("radio", name=name))
    expect(control).to_be_enabled()
    control.tap()
    return tab.settle()


def says(tab, words):
    expect(tab.page.locator(".coach")).to_contain_text(words)
    return tab.settle()


def saved(served):
    with served.site.database.reading() as connection:
        queries = (f"SELECT count(*) FROM {table}" for table in ("rooms", "matches"))
        return [connection.exec_driver_sql(each).scalar() for each in queries]


@pytest.mark.parametrize("name", PRESSES)
def test_a_lesson_is_played_through_to_a_real_game(served, tabs, name):
    tab, steps = tabs("smallest").open(f"/learn/{name}"), lesson(find(name))
    for step, presses in zip(steps, PRESSES[name], strict=True):
        says(tab, step.say)
        if step is steps[4]:
            tab.check()
        for each in presses:
            tap(tab, each)
        says(tab, step.right)
        if step is not steps[-1]:
            tap(tab, re.compile("^Next"))
    tab.check()
    assert saved(served) == [0, 0]
    tap(tab, "a real").at_table()
    assert find(name).title in tab.page.title()
    assert (saved(served)[0], tab.errors) == (1, [])


def test_a_wrong_move_is_answered_kindly_and_changes_nothing(tabs):
    tab = tabs().open("/learn/lockin?step=6")
    before = tab.text("main"), tab.text("#actions")
    says(tab.key("C"), "Not this time. It is tempting, but three dice hit only 42%")
    assert (tab.text("main"), tab.text("#actions")) == before
    tab.check()
    says(tab.press("This step again"), "Know when to stop.")
    says(tab.key("S"), "You score 6")
    says(tab.key("Enter"), "The bonuses.")


def test_a_card_that_would_trip_the_alarm_warns_and_then_is_answered(tabs):
    tab = tabs("phone").open("/learn/lockwork?step=5")
    before = tab.text(".line")
    tap(tab, "9 of clubs")
    assert "Press again to confirm." in tab.text("#toast")
    says(tap(tab, "9 of clubs"), "that one would trip the alarm")
    assert (tab.text(".line"), tab.text("#toast")) == (before, "")
    expect(tab.page.locator("[data-tapped]")).to_have_count(0)
    says(tap(tap(tab, "Queen of hearts"), "Queen of hearts"), "Red turns it down, to 30.")


def test_a_burn_that_is_turned_down_leads_back_to_the_wares(tabs):
    tab = tabs("smallest").open("/learn/lockwork?step=7")
    tab.page.locator("label:has([value=burn])").tap()
    says(tap(tap(tab, "Burn the K♥"), "Burn K♥"), "Burning a card can be a good buy.")
    expect(tab.control("Burn K♥")).to_be_hidden()
    says(tap(tab, "Recruit the Lookout"), "The Lookout is one more life")


def test_skip_starts_a_real_game_in_the_lessons_edition(served, tabs):
    client = served.client()
    tabs().be(served, client).open("/learn/lockwork?step=2").press("Skip").at_table()
    (room,) = client.get("/api/rooms")
    match = client.match(room)
    assert (room["game"], match["edition"], match["status"]) == ("lockwork", 2, "live")


def test_a_reload_keeps_the_step_and_its_answer(tabs):
    tab = tabs().open("/learn/lockdice?step=2")
    says(tab.press("Pick the lock"), "cut open")
    tab.page.reload()
    says(says(tab, "cut open").press("Next"), "Set a pin.")
    tab.page.reload()
    assert says(tab, "Set a pin.").page.title() == "Step 3 of 8 · Learn Lock Dice"


def test_a_double_tap_on_next_does_not_answer_the_next_step(tabs):
    tab = tabs("phone")
    tab.page.clock.install()
    tab.open("/learn/lockin?step=2&move=lock+4")
    # The second tap must find the next step's button, so the first is given time to be answered.
    spot = tab.control("Next").bounding_box()
    x, y = spot["x"] + spot["width"] * 0.75, spot["y"] + spot["height"] / 2
    tab.page.clock.pause_at(tab.page.evaluate("Date.now()") / 1000 + 60)
    tab.page.touchscreen.tap(x, y)
    says(tab, "A hit. Now roll").page.clock.run_for(300)
    tab.page.touchscreen.tap(x, y)
    assert tab.settle().number == 6
    tab.page.clock.run_for(2000)
    tab.page.touchscreen.tap(x, y)
    says(tab, "A hit, so you have 2 points.")
