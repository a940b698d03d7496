"""What a table tells its people, beside the game itself."""

import pytest
from playwright.sync_api import expect

PLACES = """() => [...document.querySelectorAll('.bar, #board, #coach, #actions')]
  .map((each) => JSON.stringify(each.getBoundingClientRect()))"""


@pytest.fixture
def room(served, client):
    """Ben is to move, and is not connected."""
    room = client.room("lockin", seats=[{"player": "open"}, {"name": "Ada"}], seed=7)
    served.client().join(client, room, "Ben")
    client.post(f"/api/rooms/{room['id']}/start")
    return room


def test_a_notice_is_dismissed_and_nothing_moves(served, client, tabs, room):
    tab = tabs("smallest").be(served, client).open(room["page"])
    assert "Ben is not connected" in tab.text("#notice")
    before = tab.page.evaluate(PLACES)
    tab.press("Dismiss")
    client.ask("PATCH", "/api/me", {"speed": "fast"})
    tab.page.wait_for_selector("[data-speed=fast]")
    expect(tab.page.get_by_text("Ben is not connected")).to_be_hidden()
    assert tab.page.evaluate(PLACES) == before


def test_a_message_is_dismissed(served, client, tabs):
    tab = tabs("smallest").be(served, client).open("/#left")
    assert "no longer at that table" in tab.text("#toast")
    assert tab.press("Dismiss").text("#toast") == ""


def test_the_way_back_to_a_seat_outlasts_its_notice(served, client, tabs, room):
    tab = tabs("smallest").be(served, client).open(room["page"])
    client.post(f"/api/rooms/{room['id']}/seats/1/away")
    tab.page.get_by_text("A bot is playing for you").wait_for()
    tab.press("Dismiss").press("Take your seat back")
    tab.page.get_by_text("Ben is not connected").wait_for()
    assert client.get(f"/api/rooms/{room['id']}")["seats"][1]["absence"] is None


def test_a_watcher_is_told_so_on_a_phone(served, client, tabs, room):
    (watcher := served.client()).join(client, room, "Wat", sit=False)
    tab = tabs("smallest").be(served, watcher).open(room["page"])
    assert tab.text("#actions") == "You are watching."
    client.post(f"/api/rooms/{room['id']}/seats/0/free")
    tab.press("Take a seat").press("Sit here")
    expect(tab.page.locator("#actions")).not_to_contain_text("watching")


def test_a_lobby_leads_with_its_invitation_until_the_seats_are_taken(served, client, tabs):
    room = client.room("lockin", seats=[{"name": "Ada"}, {"player": "open"}])
    tab = tabs("smallest").be(served, client).open(room["page"])
    assert tab.text(".primary") == "Copy the link"
    served.client().join(client, room, "Ben")
    expect(tab.page.locator(".primary")).to_contain_text("Start the game")
    for seats in range(3, 9):
        tab.press("Add a seat")
        expect(tab.page.locator(".lobby .people li")).to_have_count(seats)
    assert not tab.control("Add a seat").count()


def test_a_hint_shows_that_it_is_on_its_way(served, client, tabs):
    room, held = client.room("lockwork", seed=1), []
    tab = tabs().be(served, client).open(room["page"])
    tab.intercept("**/hint", lambda route: held.append(route))
    hint = tab.press("Hint").control("Hint")
    expect(hint).to_have_attribute("aria-busy", "true")
    assert hint.evaluate("each => getComputedStyle(each, '::before').height") == "3px"
    while not held:
        tab.page.wait_for_timeout(20)
    held[0].abort()
    expect(hint).not_to_have_attribute("aria-busy", "true")


def test_an_own_bot_is_chosen_at_set_up_and_its_fault_is_told_once(offer, served, client, tabs):
    offer("mine=mybots:raises")
    client.ask("PATCH", "/api/me", {"speed": "instant"})
    tab = tabs("smallest").be(served, client).open("/new/lockin")
    tab.page.get_by_label("Who plays seat 1").select_option(label="Bot: mine")
    tab.page.get_by_label("Who plays seat 2").select_option(label="Someone here")
    tab.press("Start")
    line = tab.page.get_by_text("The bot 'mine' raised an error, so casual made that move.")
    line.wait_for(timeout=30_000)
    assert "Mine" in tab.text("#board")
    tab.press("Dismiss")
    (room,) = client.get("/api/rooms")
    while (match := client.at_rest(room))["status"] == "live":
        client.play(room, match["moves"][-1])
    tab.reach(match["number"])
    expect(line).to_be_hidden()
