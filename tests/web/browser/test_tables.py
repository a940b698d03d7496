"""What every table does, tried on Lock In."""

import json

import pytest


@pytest.fixture
def room(client):
    return client.room("lockin", seats=[{}], seed=7)


@pytest.fixture
def tab(served, client, tabs, room):
    return tabs().be(served, client).open(room["page"])


def test_a_double_click_rolls_once(client, room, tab):
    client.play(room, "roll", "lock 2")
    before = tab.reach(3).number
    tab.control("Roll 8 dice").dblclick(delay=20)
    tab.reach(before + 2).settle()
    assert client.match(room)["number"] == before + 2


def test_a_key_held_down_moves_once(client, room, tab):
    tab.page.keyboard.down("Enter")
    tab.reach(2).page.keyboard.down("Enter")
    assert tab.settle().number == client.match(room)["number"] == 2


def test_a_refused_move_says_why_and_the_table_goes_on(tab):
    tab.page.evaluate("document.querySelector('.primary').dataset.moves = '[\"spend\"]'")
    tab.key("Enter")
    assert "spend" in tab.text("#toast")
    assert tab.key("a").reach(2)


def test_two_tabs_and_two_tables_each_keep_their_place(served, client, tabs, tab, room):
    twin = tabs(beside=tab).open(room["page"])
    other = tabs(beside=tab).open(client.room("lockin")["page"])
    tab.key("Enter")
    served.restart()
    for each in (tab, twin, other):
        each.reconnected()
    twin.reach(2).key("Enter")
    assert tab.reach(3).text("main") == twin.text("main")
    assert other.number == 0


def test_the_score_log_and_coach_wait_for_the_dice(served, client, tabs, room):
    client.ask("PATCH", "/api/me", {"speed": "normal"})
    tab = tabs(motion=True).be(served, client).open(room["page"])
    tab.page.evaluate(
        "addEventListener('animationstart', e => e.target.getAnimations()[0]?.pause())"
    )
    before = tab.text("footer"), tab.text(".sheet")
    tab.page.keyboard.press("Enter")
    tab.page.wait_for_selector("#thrown[aria-label^=Rolled]")
    assert (tab.text("footer"), tab.text(".sheet")) == before
    tab.key("Enter")  # This only stops the dice.
    assert "You open with" in tab.text("#log")
    assert client.match(room)["number"] == 2


def test_reduced_motion_turns_animation_off(client, tab):
    client.ask("PATCH", "/api/me", {"speed": "normal"})
    tab.page.wait_for_selector("[data-speed=normal]")
    tab.key("Enter")
    assert tab.page.evaluate("getComputedStyle(thrown.firstElementChild).animationDuration") == "0s"


def test_every_move_changes_the_live_region_even_when_it_repeats(served, client, tabs):
    room = client.room("lockin", seats=[{}], real_dice=True)
    tab = tabs().be(served, client).open(room["page"])
    for key in "4mcmcm":
        tab.key(key)
    spoken = tab.page.locator("#spoken p").all_text_contents()
    assert len(spoken) == 6
    assert spoken[3] == spoken[5]


def test_an_update_keeps_the_focus_and_moves_nothing(tab):
    tab.key("Enter").key("Enter")
    boxes = "() => [...document.querySelectorAll('.mat, .rack, .tray, .sheet, .dock')]"
    boxes += ".map(each => JSON.stringify(each.getBoundingClientRect()))"
    before = tab.page.evaluate(boxes)
    tab.control("Roll 8 dice").focus()
    tab.key("Enter")
    assert tab.page.evaluate("Boolean(document.activeElement.closest('#actions'))")
    assert tab.page.evaluate(boxes) == before


def test_sound_is_off_until_asked_for(tab):
    tab.page.evaluate("() => { OscillatorNode.prototype.start = () => (window.heard = true) }")
    tab.page.evaluate("() => { OscillatorNode.prototype.stop = () => {} }")
    assert not tab.key("Enter").page.evaluate("window.heard")
    tab.press("Menu").page.get_by_label("Sound").check()
    tab.key("Escape").page.evaluate("window.heard = false")
    assert tab.key("r").page.evaluate("window.heard")


def test_forced_moves_play_themselves_if_asked(tab):
    tab.press("Menu").page.get_by_label("Move for me").check()
    assert "Lock in" in tab.reach(2).text("#actions")


def test_the_rulebook_is_one_tap_away(tab):
    tab.press("Rules").page.wait_for_selector("dialog[open] .prose")
    tab.check()
    assert tab.key("r").number == 0
    tab.page.go_back()
    tab.page.wait_for_selector("dialog[open]", state="detached")
    assert tab.key("r").number == 2


@pytest.mark.parametrize("game", ["lockin", "lockdice", "lockwork", "crib"])
def test_each_rulebook_and_set_up_fits_the_smallest_phone(tabs, game):
    tab = tabs("smallest")
    for path in (f"/rules/{game}", f"/new/{game}"):
        tab.open(path).check()


def test_abandoning_asks_twice(client, room, tab):
    tab.press("Menu").press("Abandon")
    assert client.match(room)["status"] == "live"
    tab.page.keyboard.press("Space")
    assert "abandoned" in tab.reach(1).text("#coach")


def test_home_continues_a_game_and_a_record_goes_out_and_comes_back(tab, tmp_path):
    shown = tab.key("Enter").text("main")
    with tab.page.expect_download() as download:
        tab.press("Menu").press("Download the record")
    download.value.save_as(tmp_path / "game.json")
    assert json.loads((tmp_path / "game.json").read_text())["moves"][0] == "roll"
    tab.open("/").check()
    assert tab.press("Continue").at_table().text("main") == shown
    tab.open("/").page.get_by_label("Open a record").set_input_files(tmp_path / "game.json")
    assert tab.at_table().text("main") == shown
    assert tab.page.url.endswith("/rooms/2")


def test_another_device_comes_in_by_a_link_that_works_once(tabs, tab):
    link = tab.press("Menu").press("Use another device").page.input_value("dialog[open] [readonly]")
    tab.check()
    phone, late = tabs("phone"), tabs("phone")
    phone.page.goto(link)
    phone.control("Continue").wait_for()
    late.page.goto(link)
    late.page.get_by_text("That link works once").wait_for()
