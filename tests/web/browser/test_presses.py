"""No press falls through to something else that has just taken its place."""

import pytest

from tests.games.lockwork.web.houses import short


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
    phone.open(room["page"]).tap_twice(phone.control("Roll 9 dice"), 400)
    assert client.match(room)["view"]["phase"] == "hit"
    for _ in range(8):
        if client.match(room)["view"]["phase"] == "hit":
            phone.tap_twice(phone.page.locator("#actions .primary"), 400)
    assert client.match(room)["moves"] == ["spend", "stop"]
    assert "spend" not in phone.text("#spoken").replace("pay", "")


def test_enter_twice_does_not_take_a_second_different_step(client, phone):
    client.ask("PATCH", "/api/me", {"coach": "off"})
    house = short(crew="cat", jobs=2)
    house["cut"] |= {"standing": 0, "precision": [0]}
    room = client.room("lockwork", seed=1, options={"house": house})
    phone.open(room["page"])
    phone.page.evaluate("document.querySelector('[data-key=C]').ariaKeyShortcuts = 'Enter'")
    phone.page.clock.pause_at(2**32)
    for _ in range(2):
        phone.page.keyboard.press("Enter")
        phone.settle().page.clock.run_for(400)
    assert client.match(room)["moves"] == ["leave"]
    phone.page.clock.resume()
    assert phone.key("Enter").page.locator(".cracking").count()
