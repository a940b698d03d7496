"""No change of a setting is lost, however slow the link."""

import time

import pytest

SLOW = 0.4


@pytest.fixture
def room(client):
    return client.room("lockin", seats=[{}], seed=7)


@pytest.fixture
def tab(served, client, tabs, relay, room):
    return tabs("phone").be(served, client).open(relay.url + room["page"]).press("Menu")


def choose(tab, *labels):
    """In one go, so that no answer can come between them."""
    tab.page.evaluate(
        """labels => labels.forEach(words => [...document.querySelectorAll('dialog[open] label')]
          .find(each => each.textContent === words).click())""",
        labels,
    )


def chosen(tab):
    return tab.page.eval_on_selector_all(
        "#menu [type=radio]:checked", "all => all.map(e => e.value)"
    )


def writes(tab):
    sent = []
    tab.page.on("request", lambda each: each.method != "GET" and sent.append(each.post_data_json))
    return sent


def test_quick_changes_are_all_sent_in_order(served, client, relay, tab):
    sent, relay.delay = writes(tab), SLOW
    choose(tab, "Fast", "Off", "Normal")
    tab.page.wait_for_selector("[data-speed=fast]")
    assert chosen(tab) == ["off", "normal"]
    tab.page.wait_for_selector("[data-speed=normal]")
    assert sent == [{"speed": "fast"}, {"coach": "off"}, {"speed": "normal"}]
    served.restart()
    assert client.get("/api/me").items() >= {"coach": "off", "speed": "normal"}.items()


def test_changes_still_waiting_are_sent_when_the_page_is_left(served, client, relay, tab):
    relay.delay = 5
    choose(tab, "Fast", "Off")
    tab.open("/")
    wishes, deadline = {"coach": "off", "speed": "fast"}.items(), time.monotonic() + 30
    while not client.get("/api/me").items() >= wishes and time.monotonic() < deadline:
        tab.page.wait_for_timeout(20)
    assert client.get("/api/me").items() >= wishes


def test_a_change_that_fails_is_taken_back_and_the_next_is_kept(client, tab):
    tab.intercept("**/api/me", lambda route: route.abort(), times=1)
    choose(tab, "Off", "Fast")
    tab.page.wait_for_selector("[data-speed=fast]")
    tab.page.wait_for_selector("[value=ask]:checked", state="attached")
    assert chosen(tab) == ["ask", "fast"]
    assert "cannot be reached" in tab.text("#toast")
    assert client.get("/api/me").items() >= {"coach": "ask", "speed": "fast"}.items()


def test_a_double_tap_acts_once_and_after_the_settings_before_it(served, client, tabs, relay):
    room = client.room("lockin", seats=[{"name": "Ada"}, {"player": "open"}])
    served.client().join(client, room, "Ben")
    tab = tabs().be(served, client).open(relay.url + room["page"])
    sent, relay.delay = writes(tab), SLOW
    tab.page.evaluate("""() => {
      const timer = document.querySelector('[name=timer]');
      timer.value = '300';
      timer.dispatchEvent(new Event('change', {bubbles: true}));
      document.querySelector('[type=checkbox][name=coach]').click();
      for (const _ of 'ab') document.querySelector('[data-post$=start]').click();
    }""")
    tab.page.wait_for_selector("body:not([data-match=''])")
    assert sent == [{"timer": 300}, {"coach": False}, {}]
    assert client.get(f"/api/rooms/{room['id']}").items() >= {"timer": 300, "coach": False}.items()


def test_a_failed_change_to_a_foe_goes_back_to_what_was_last_saved(served, client, tabs):
    room = client.room("crib")
    client.post(f"/api/rooms/{room['id']}/foes", name="Ogre", defence=10)
    tab = tabs().be(served, client).open(f"{room['page']}/foes")
    defence = tab.page.get_by_role("form", name="Ogre").get_by_label("Defence", exact=True)
    with tab.page.expect_response("**/foes/*") as saved:
        defence.fill("12")
        defence.blur()
    assert saved.value.json()["defence"] == 12
    tab.intercept("**/foes/*", lambda route: route.abort())
    defence.fill("14")
    defence.blur()
    tab.page.get_by_text("cannot be reached").wait_for()
    assert defence.input_value() == "12"


def test_two_tabs_keep_each_others_settings_for_the_device(tabs, tab):
    twin = tabs(beside=tab).open(tab.page.url).press("Menu")
    tab.page.get_by_label("Sound").check()
    twin.page.wait_for_function("() => localStorage.pipsmith")
    twin.page.get_by_label("Single-key").uncheck()
    twin.open(twin.page.url).press("Menu")
    assert twin.page.get_by_label("Sound").is_checked()
    assert not twin.page.get_by_label("Single-key").is_checked()
