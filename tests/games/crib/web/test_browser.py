"""Cribbage Dice in Chromium, alone and as a group."""

import re

import pytest
from playwright.sync_api import expect

EXAMPLE = "0536469"
"""The rulebook's roll, as its keys: 7 as rolled, and 14 at best."""


def shows(tab, selector, words):
    expect(tab.page.locator(selector).first).to_contain_text(words, timeout=60_000)
    return tab.settle()


def result(tab, number):
    return shows(tab, ".result > b", re.compile(f"^{number}$"))


def field(tab, name):
    """A die on the table may be labelled as a field is, such as "Virtue 2"."""
    labelled = tab.page.get_by_label(name, exact=True)
    return labelled.and_(tab.page.locator("input, select")).first


def tap_dice(tab, keys):
    for key in keys:
        tab.page.locator("#typing").get_by_label(key.replace("0", "10"), exact=True).click()
    expect(tab.page.locator("#typing")).to_be_hidden(timeout=60_000)
    return tab.settle()


def add_character(tab, name, virtue, rank):
    tab.press(re.compile("Add a character|Characters"))
    field(tab, "Name").fill(name)
    field(tab, "Virtue 1").fill(virtue)
    field(tab, "Rank of virtue 1").select_option(str(rank))
    tab.check()
    shows(tab.press("Add the character"), ".picks", name)


@pytest.mark.parametrize("size", ["desktop", "phone"])
def test_a_roll_from_the_home_page_to_its_review(tabs, size):
    tab = tabs(size).open("/").press("Play Cribbage Dice").at_table()
    tab.context.grant_permissions(["clipboard-read", "clipboard-write"])
    add_character(tab, "Vex", "Might", 2)
    shows(tab.press("Raise Vex"), ".stepper", "+1")
    field(tab, "For what").fill("Wild attack")
    field(tab, "Target").fill("12")
    tab.control("Roll Might 2 as Vex").hover()
    tab.page.wait_for_selector('.chance[data-words="Next roll, rank 2: 86% to succeed"]')
    tab.page.get_by_role("checkbox", name="Real dice").check()
    result(tap_dice(tab.press("Roll Might 2 as Vex"), EXAMPLE), 8).check()

    field(tab, "Pick the augmented 9").click()
    result(tab.press("Swap the 9 in for the virtue die, to make 13"), 13)
    result(tab.press("Swap the 6 in for the 3, to make 15"), 15)
    assert tab.text(".over") == "Fifteen +2 Pair +2 Virtue +9"
    result(tab.press("Take back the 9"), 10)
    result(tab.press("the 6 in for the 5 and the 9 in for the 3"), 12)
    shows(tab.press("Keep 12"), ".stepper", "+0").press("Copy for chat")
    shows(tab, "#toast", "Copied").check()
    line = tab.page.evaluate("navigator.clipboard.readText()")
    assert line.startswith("Vex, Wild attack, Might 2: 12, succeeds against 12. Crib 10 6 9 6")

    field(tab, "Modifier").fill("1")
    shows(tab.press("All odds"), "#sheet", "86% of rolls can reach 12").check()
    shows(tab.key("Escape").press("Review"), ".verdict", "Result 12")
    tab.press("Replay").page.wait_for_url("**/replay")
    shows(tab.press("Step on"), ".ways", "Highest").check()


def test_a_roll_by_keyboard_alone(tabs):
    tab = tabs().open("/").key("4").at_table().key("Enter")
    shows(shows(tab, "#coach", "Pick a blue die").key("k"), "#spoken", "The result is")
    for key in f"t2{EXAMPLE}":
        tab.key(key)
    shows(result(tab, 7), "#spoken", "You roll 10 5 3 6, virtue 4, augmented 6 9.")
    result(tab.key("x").key("v"), 12)
    result(tab.key("3"), 14)
    result(tab.key("u"), 12)
    result(tab.key("b"), 11)
    result(tab.key("a"), 7)
    shows(tab.key("?"), ".ways", "Highest")
    shows(tab.key("Enter").key("k"), "#actions", "Copy")
    for _ in range(40):
        if tab.page.evaluate("document.activeElement.text") != "Review":
            tab.key("Shift+Tab")
    shows(tab.key("Enter"), "h2.verdict", "Result")


def test_real_dice_are_retyped_and_every_phase_survives_a_restart(served, tabs):
    tab = tabs("smallest").open("/crib/real-dice").press("Open the table").at_table()
    tab.survives(served)
    result(tap_dice(tab.press("Roll at rank 1"), "123779"), 15)
    tab.survives(served)
    shows(tab.press("Undo"), "#coach", "Type the four crib dice")
    tab.page.wait_for_selector("#typing[open]")
    tab.check()
    tab.key("Escape").survives(served)
    tab.press("Type the dice")
    for key in "053649":
        tab.key(key)
    result(result(tab, 7).press("Swap the 9 in for the virtue die"), 12)
    tab.survives(served)
    shows(tab.press("Keep 12"), ".logged", "Real dice, retyped")
    tab.survives(served)
    assert tab.open("/crib/real-dice").text(".result > b") == "12"


def test_three_browsers_share_a_room_through_a_dropout_and_a_restart(served, tabs):
    master, ada, bo = tabs(), tabs("phone"), tabs()
    field(master.open("/").press("Group room"), "Your name").fill("Gus")
    master.press("Open the room").at_table().press("Invite your group")
    link = master.page.locator("#sheet input").input_value()
    for tab, name in ((ada, "Ada"), (bo, "Bo")):
        field(tab.open(link), "Your name").fill(name)
        tab.press("Join the group").at_table()

    field(master.key("Escape").press("Foes"), "Name").fill("Ogre")
    field(master, "Defence").fill("917")
    master.page.get_by_label("Players see").select_option("verdict")
    shows(master.press("Add the foe"), "#sheet", "The roster").check()
    master.key("Escape")

    add_character(ada, "Vex", "Might", 2)
    ada.page.get_by_label("Against").select_option(label="Ogre (hidden)")
    field(bo, "For what").fill("Half typed")
    ada.press("Roll Might 2 as Vex")
    for tab in (master, bo):
        shows(shows(tab, ".logged", "Not kept yet"), "#others", "Vex (Ada), Might 2, against Ogre")
    assert field(bo, "For what").input_value() == "Half typed"
    shows(master, ".logged", "target 917").check()
    ada.check()

    bo.context.set_offline(True)
    expect(bo.page.locator("#offline")).to_be_visible()
    shows(ada.key("k"), "#others", "fails against a hidden target")
    field(master, "For what").fill("Ambush")
    field(master, "Secret").check()
    shows(master.press("Roll at rank 0"), ".logged", "Ambush")
    assert "Not kept yet" in bo.text(".logged")
    bo.context.set_offline(False)
    shows(bo, ".logged", "Fails")

    served.restart()
    for tab in (master, ada, bo):
        tab.reconnected()
    bo.press("Roll at rank 0")
    for tab, count in ((master, 3), (ada, 2), (bo, 2)):
        assert shows(tab, ".logged", "Half typed").page.locator(".logged").count() == count
        assert bool(re.search(r"Ambush|\b917\b", tab.page.content())) == (tab is master)
    shows(ada.press("All rolls"), "#sheet", "Export").check()
    with ada.page.expect_download() as download:
        ada.control("Export: Text").click()
    assert len(download.value.path().read_text().splitlines()) == 2


def test_numbers_and_dice_are_read_as_pasted(tabs):
    tab = tabs("desktop").open("/").press("Play Cribbage Dice").at_table()
    tab.context.grant_permissions(["clipboard-read", "clipboard-write"])
    for name, pasted, read in [
        ("Target", "10\u00b2", ""),
        ("Target", "\u00a0\uff11\u0662\u200b", "12"),
        ("Modifier", "\u22122", "-2"),
    ]:
        tab.page.evaluate("text => navigator.clipboard.writeText(text)", pasted)
        field(tab, name).press("ControlOrMeta+v")
        expect(field(tab, name)).to_have_value(read)
    tab.page.get_by_role("checkbox", name="Real dice").check()
    tab.page.locator("[data-roll]:visible").first.click()
    field(tab, "The dice, as rolled").fill("\uff11\uff10\u30015\u00a03 6 4")
    field(tab, "The dice, as rolled").press("Enter")
    result(tab, 5)
