import re

import pytest

from tests.web.served import match_path

PERFECT = ["roll", "dice 4 1 1 1 1 1 1 1 1", "lock 4"]
for left in range(8, 0, -1):
    PERFECT += ["roll", "dice 4" + " 1" * (left - 1)]


def alone(client, **plan):
    return client.room("lockin", seats=[{}], seed=7, **plan)


@pytest.mark.parametrize("size", ["desktop", "phone"])
def test_a_game_from_the_home_page_to_its_review(tabs, size):
    tab = tabs(size).open("/")
    tab.check()
    tab.press("Play Lock In").at_table().prefer(speed="instant")
    seen = set()
    while tab.await_turn():
        offered = re.search("Spend a chip|Lock in|Roll \\d", tab.text("#actions"))[0]
        if offered[:4] not in seen:
            seen.add(offered[:4])
            tab.check()
        choice = "Stop with" if offered == "Spend a chip" else offered
        tab.page.locator("#actions").get_by_text(choice).click()
        tab.settle()
    assert seen == {"Spen", "Lock", "Roll"}
    tab.check()
    tab.press("Review").page.wait_for_selector(".graph")
    assert "Luck against error" in tab.text("main")
    tab.check()


def test_a_game_by_keyboard_alone_with_its_replay_and_a_second_try(tabs):
    tab = tabs().open("/")
    tab.key("1").at_table().prefer(speed="instant")
    while tab.await_turn():
        tab.key("s" if "Stop" in tab.text("#actions") else "Enter")
    tab.key("Enter").page.wait_for_selector(".graph")
    tab.key("Enter").page.wait_for_selector("[data-step]")
    tab.key("e").page.get_by_text("Better was “Roll 8 dice”").first.wait_for()
    tab.check()
    tab.key("t").at_table()
    assert "Roll 8 dice" in tab.text("#actions")


def test_one_key_rolls_until_a_miss_and_decides_nothing(served, client, tabs):
    room = alone(client)
    tab = tabs().be(served, client).open(room["page"])
    tab.key("a").control("Spend a chip").wait_for()
    assert tab.page.locator("#actions .primary").count() == 0
    missed = tab.settle().number
    tab.key("Enter").key("a")
    assert client.match(room)["number"] == missed


def test_the_coach_marks_the_better_move_only_when_asked_or_always_on(served, client, tabs):
    tab = tabs().be(served, client).open(alone(client)["page"])
    tab.key("a").control("Spend a chip").wait_for()
    assert "Better" not in tab.text("main")
    tab.settle().press("Hint").page.wait_for_selector("#actions .primary")
    assert "Better" in tab.text("main")
    tab.press("Menu").page.get_by_role("radio", name="Off").check()
    tab.page.wait_for_selector("#actions .primary", state="detached")
    assert not re.search("Better|Hint|points", tab.text(".chances") + tab.text("#coach"))
    tab.check()
    tab.page.get_by_role("radio", name="Always").check()
    tab.page.wait_for_selector("#actions .primary")


def test_a_reload_and_a_restart_return_to_every_phase(served, client, tabs):
    room = alone(client, options={"rounds": 1}, real_dice=True)
    tab = tabs().be(served, client).open(room["page"])
    phases = set()
    for move in ("roll", "dice 4 1 1 1 1 1 1 1 1", "lock 4", "roll", "dice" + " 1" * 8, "stop", ""):
        match = client.match(room)
        phases.add(match["view"]["phase"])
        tab.reach(match["number"]).survives(served)
        if move:
            client.play(room, move)
    assert len(phases) == 7


def test_real_dice_take_one_tap_a_roll_and_undo_a_slip(tabs):
    tab = tabs("phone").open("/new/lockin?way=dice")
    tab.page.get_by_label("Name for seat 1").fill("Ada")
    tab.page.get_by_label("Name for seat 2").fill("Ben")
    tab.check()
    tab.press("Start").at_table().check()
    for name in ("4", "Hit", "Hit", "Undo", "Miss", "Spend a chip", "Two or more"):
        before = tab.number
        tab.press(re.compile(f"^{name}")).reach(before + 1)
    tab.check()
    tab.press("Stop")
    assert "Ada 3 +16 19" in tab.text(".across")


def test_a_perfect_run_has_its_moment(served, client, tabs):
    client.ask("PATCH", "/api/me", {"speed": "normal"})
    room = alone(client, real_dice=True)
    client.play(room, *PERFECT[:9])
    client.play(room, *PERFECT[9:-2])
    tab = tabs(motion=True).be(served, client).open(room["page"])
    tab.page.evaluate("addEventListener('animationstart', e => (window[e.animationName] = true))")
    tab.key("h").page.wait_for_function("() => window.fanfare === true")
    assert tab.text(".call h2") == "Perfect Run"


@pytest.mark.parametrize("size", ["desktop", "smallest"])
def test_eight_long_names_and_twenty_rounds_fit(served, client, tabs, size):
    seats = [{"name": f"{n}" + "W" * 39} for n in range(8)]
    room = client.room("lockin", seats=seats, options={"rounds": 20}, seed=1)
    tab = tabs(size).be(served, client).open(room["page"])
    tab.key("Enter").key("Enter").key("s").check()
    client.post(f"{match_path(room)}/abandon", after=tab.number)
    for path in ("/games", "/new/lockin"):
        tab.open(path).check()
