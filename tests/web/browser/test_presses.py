"""No press falls through to something else that has just taken its place."""

import pytest

from tests.games.lockwork.web.houses import short
from tests.web.served import match_path


@pytest.fixture
def phone(served, client, tabs):
    return tabs("phone").be(served, client)


def last_dial(client, jobs):
    """Calling now opens a vault."""
    return client.room("lockwork", seed=1, options={"house": short(jobs=jobs)})


@pytest.mark.parametrize("apart_ms", [100, 500, 800])
def test_a_second_tap_on_call_it_does_not_leave_the_fence(client, phone, apart_ms):
    room = last_dial(client, jobs=2)
    phone.open(room["page"]).tap_twice(phone.control("Call it"), apart_ms)
    assert client.match(room)["view"]["phase"] == "fence"
    phone.press("Leave")
    assert client.match(room)["view"]["phase"] == "crack"


def test_a_second_tap_on_call_it_does_not_pass_the_win_screen(client, phone):
    room = last_dial(client, jobs=1)
    phone.open(room["page"]).tap_twice(phone.control("Call it"), 500)
    assert phone.page.locator(".triumph").is_visible()
    assert not phone.page.locator("[data-armed]").count()


def test_a_second_tap_on_stop_does_not_call_a_rematch(client, phone):
    room = client.room("lockin", seats=[{}], seed=7, options={"rounds": 1})
    client.play(room, "roll", "lock 2")
    phone.open(room["page"]).tap_twice(phone.control("Stop"), 500)
    assert client.match(room)["status"] == "finished"


def test_a_second_tap_does_not_act_on_the_page_that_the_first_opened(client, phone):
    room = last_dial(client, jobs=2)
    phone.open("/")
    phone.page.add_init_script("performance.now = () => 500")
    phone.press("Continue").at_table()
    assert phone.control("Call it").is_disabled()
    assert client.match(room)["view"]["phase"] == "crack"


def test_taps_in_rhythm_roll_on_but_spend_no_chip(client, phone):
    room = client.room("lockin", seats=[{}], seed=7)
    phone.open(room["page"]).tap_in_rhythm(phone.control("Roll 9 dice"), 400, taps=16)
    assert client.match(room)["moves"] == ["spend", "stop"]
    assert "spend" not in client.get(f"{match_path(room)}/record")["moves"]
    assert "Pause" in phone.text("#toast")
    assert "spend" in phone.press("Spend a chip").text("#spoken")


def test_a_second_tap_on_rematch_only_stops_the_dice(served, client, tabs):
    client.ask("PATCH", "/api/me", {"speed": "normal"})
    room = client.room("lockin", seats=[{}], seed=7, options={"rounds": 1})
    client.play(room, "roll", "lock 2", "stop")
    tab = tabs("phone", motion=True).be(served, client).open(room["page"])
    tab.page.evaluate(
        "addEventListener('animationstart', e => e.target.getAnimations()[0]?.pause())"
    )
    tab.control("Play again").tap()
    tab.page.wait_for_selector("body[data-settling]")
    assert tab.press("Play again").text("#toast") == ""
    assert "Roll 9 dice" in tab.text("#actions")


def press_twice(tab, key):
    tab.page.clock.pause_at(2**32)
    for _ in range(2):
        tab.page.keyboard.press(key)
        tab.settle().page.clock.run_for(400)
    tab.page.clock.resume()


def test_a_digit_twice_does_not_play_the_card_that_was_dealt_in_its_place(client, phone):
    room = client.room("lockwork", seed=7)
    press_twice(phone.open(room["page"]), "3")
    moves = client.get(f"{match_path(room)}/record")["moves"]
    assert [move for move in moves if move.startswith("play")] == ["play JC"]


def test_a_key_twice_does_not_confirm_its_own_warning(client, phone):
    room = last_dial(client, jobs=1)
    client.play(room, "call")
    press_twice(phone.open(room["page"]), "r")
    assert client.match(room)["status"] == "live"
    assert phone.key("r").over


def test_enter_twice_does_not_take_a_second_different_step(client, phone):
    client.ask("PATCH", "/api/me", {"coach": "off"})
    house = short(crew="cat", jobs=2)
    house["cut"] |= {"standing": 0, "precision": [0]}
    room = client.room("lockwork", seed=1, options={"house": house})
    phone.open(room["page"])
    phone.page.evaluate("document.querySelector('[data-key=C]').ariaKeyShortcuts = 'Enter'")
    press_twice(phone, "Enter")
    assert client.match(room)["moves"] == ["leave"]
    assert phone.key("Enter").page.locator(".cracking").count()
