"""A page stays in touch with its room."""

import signal
from contextlib import closing

import pytest

from pipsmith.web.live_room import LiveRoom
from pipsmith.web.watcher import Watcher
from tests.web.browser.tab import Tab
from tests.web.processes import running
from tests.web.served import match_path

VISIBLE = "document.dispatchEvent(new Event('visibilitychange'))"
RESTORED = "dispatchEvent(new PageTransitionEvent('pageshow', {persisted: true}))"
# A headless browser has no way to hide a tab.
SET_HIDDEN = f"""(value) => {{
  Object.defineProperty(document, 'hidden', {{value, configurable: true}});
  {VISIBLE};
}}"""
BEFORE_SILENCE_TELLS = 20_000
NOTE_ALARMS = """() => {
  window.alarms = new Set();
  new MutationObserver(() => {
    for (const each of document.querySelectorAll('#toast, .trouble:not([hidden])'))
      if (each.textContent) alarms.add(each.textContent);
  }).observe(document.body, {subtree: true, childList: true, attributes: true});
}"""


def watchers(served, room):
    return tuple(served.site.live_rooms.rooms[room["id"]].watchers)


def finished_game(served, host):
    """A room in which a guest has played a game to its end, the guest, and the review's path."""
    seats, guest = [{"name": "Ada"}, {"player": "open"}], served.client()
    room = host.room("lockin", seats=seats, options={"rounds": 1}, seed=7)
    guest.join(host, room, "Ben")
    match = host.post(f"/api/rooms/{room['id']}/start")["match"]
    while match["status"] == "live":
        mover = (host, guest)[match["actor"]]
        match = mover.play(room, mover.match(room)["moves"][-1])
    return room, guest, f"{room['page']}/matches/{match['id']}/review"


@pytest.fixture
def reviewing(served, client, tabs):
    room, guest, path = finished_game(served, client)
    tab = tabs("phone").be(served, guest)
    with tab.page.expect_websocket() as opened:
        tab.open(path)
    while not watchers(served, room):
        tab.page.wait_for_timeout(20)
    return room, tab, opened.value


def test_a_game_on_this_computer_goes_on_with_the_network_off(served, client, tabs):
    tab = tabs().be(served, client)
    tab.page.add_init_script("Object.defineProperty(navigator, 'onLine', {value: false})")
    tab.open(client.room("lockin", seed=7)["page"])
    tab.page.evaluate("dispatchEvent(new Event('offline'))")
    assert tab.page.locator("#offline").is_hidden()
    assert "You open with" in tab.key("Enter").reach(2).text("#log")


@pytest.mark.parametrize("return_to_it", [VISIBLE, RESTORED], ids=["visible", "restored"])
def test_a_dead_socket_is_replaced_on_return_to_the_page(served, client, tabs, relay, return_to_it):
    room = client.room("lockin", seed=7)
    tab = tabs("phone").be(served, client).open(relay.url + room["page"])
    relay.go_dead()
    client.play(room, "roll")
    assert tab.number == 0
    tab.page.evaluate(return_to_it)
    tab.page.wait_for_selector("[data-number='2'][data-connected]", timeout=BEFORE_SILENCE_TELLS)


def test_a_hidden_page_wakes_to_a_cut_network_and_then_catches_up(served, client, tabs, relay):
    guest = served.client()
    room = client.room("lockin", seats=[{"name": "Ada"}, {"player": "open"}], seed=7)
    guest.join(client, room, "Ben")
    client.post(f"/api/rooms/{room['id']}/start")
    tab = tabs("phone").be(served, guest).open(relay.url + room["page"])
    browser = tab.context.new_cdp_session(tab.page)

    tab.page.evaluate(SET_HIDDEN, True)
    browser.send("Page.setWebLifecycleState", {"state": "frozen"})
    relay.cut()
    number = client.play(room, "roll", "lock 2", "stop")["number"]
    browser.send("Page.setWebLifecycleState", {"state": "active"})
    tab.page.evaluate(SET_HIDDEN, False)
    tab.page.get_by_text("Connection lost").wait_for(timeout=BEFORE_SILENCE_TELLS)
    assert tab.number == 0

    relay.mend()
    tab.page.evaluate("dispatchEvent(new Event('online'))")
    assert tab.reach(number).page.title() == "● Your turn · Lock In"
    assert tab.page.locator("#offline").is_hidden()
    assert tab.press("Roll 9 dice").reach(number + 2).number == client.match(room)["number"]


def test_a_move_that_is_never_answered_does_not_lock_the_table(served, client, tabs):
    tab = tabs().be(served, client)
    tab.page.clock.install()
    tab.open(client.room("lockin", seed=7)["page"]).intercept("**/moves", lambda _: None, times=1)
    with tab.page.expect_request("**/moves"):
        tab.page.keyboard.press("Enter")
    tab.page.clock.run_for(15_000)
    assert "cannot be reached" in tab.settle().text("#toast")
    assert tab.key("Enter").reach(2).text("#toast") == ""


@pytest.mark.parametrize("got_through", [False, True])
def test_a_move_that_a_proxy_loses_counts_once_with_no_alarm(
    served, client, tabs, got_through, monkeypatch
):
    def bad_gateway(route):
        if got_through:
            # The page is not to hear of its move before it has asked again.
            monkeypatch.setattr(Watcher, "post", lambda *_: None)
            client.play(room, "roll")
        route.fulfill(status=502)

    room = client.room("lockin", seed=7)
    tab = tabs().be(served, client).open(room["page"])
    tab.intercept("**/moves", bad_gateway, times=1)
    tab.page.evaluate(NOTE_ALARMS)
    assert tab.key("Enter").page.evaluate("[...alarms]") == []
    assert client.match(room)["number"] == 2


def test_a_page_says_so_when_no_process_takes_it_over(served, client, tabs):
    tab = tabs().be(served, client).open(client.room("lockin")["page"])
    served.stop()
    tab.page.get_by_text("Connection lost").wait_for()
    served.start()
    assert tab.reconnected().page.locator("#offline").is_hidden()


def test_a_player_notices_nothing_as_every_worker_is_replaced(browser, postgresql):
    with running("--workers", "2") as server:
        tab, closed = Tab(browser, server.url), []
        with closing(tab.context):
            tab.page.on("websocket", lambda each: each.on("close", lambda _: closed.append(each)))
            tab.open("/")
            plan = {"game": "lockin", "seats": [{"name": "Ada"}], "options": {"rounds": 20}}
            made = tab.page.request.post("/api/rooms", data=plan, headers={"origin": server.url})
            room = made.json()
            tab.open(room["page"]).page.evaluate(NOTE_ALARMS)
            server.process.send_signal(signal.SIGHUP)
            while "replaced" not in server.log and "ERROR" not in server.log:
                before = tab.number
                assert tab.over or tab.any_move().number > before
                tab.page.wait_for_timeout(250)
            assert closed
            assert tab.page.evaluate("[...alarms]") == []
            assert tab.page.request.get(match_path(room)).json()["number"] == tab.number


def test_a_page_that_was_put_away_catches_up_when_it_is_restored(served, client, tabs):
    room = client.room("lockin", seed=7)
    tab = tabs().be(served, client).open(room["page"])
    tab.page.evaluate("dispatchEvent(new PageTransitionEvent('pagehide', {persisted: true}))")
    client.play(room, "roll")
    tab.page.evaluate(f"{VISIBLE}; {RESTORED}")
    assert "You open with" in tab.reach(2).text("#log")


def test_a_healthy_socket_answers_its_check_and_is_kept(served, client, tabs):
    room, tab = client.room("lockin"), tabs().be(served, client)
    tab.page.clock.install()
    with tab.page.expect_websocket() as opened:
        tab.open(room["page"])
    before = watchers(served, room)
    with opened.value.expect_event("framereceived", lambda frame: "here" in frame):
        tab.page.evaluate(VISIBLE)
    tab.key("Enter").reach(2).page.clock.run_for(5000)
    assert watchers(served, room) == before
    assert tab.key("Enter").reach(3)
    assert not opened.value.is_closed()
    assert not before[0].aside


def test_a_check_on_a_slow_link_is_not_leaving(served, client, tabs, relay, monkeypatch):
    room, unwatch, left_behind = client.room("lockin"), LiveRoom.unwatch, []
    tab = tabs().be(served, client).open(relay.url + room["page"])

    def noting(live, watcher):
        unwatch(live, watcher)
        left_behind.append(len(live.attendance.online))

    monkeypatch.setattr(LiveRoom, "unwatch", noting)
    relay.delay = 4
    tab.page.evaluate(VISIBLE)
    tab.page.get_by_text("Connection lost").wait_for()
    relay.delay = 0
    while not left_behind:
        tab.page.wait_for_timeout(20)
    assert left_behind == [1]
    assert tab.settle().key("Enter").reach(2)


def test_a_review_watches_from_aside(served, reviewing):
    room, _, socket = reviewing
    assert socket.url.endswith(f"{room['page']}/live?aside=true")
    assert [each.aside for each in watchers(served, room)] == [True]


def test_a_review_hears_of_a_rematch_after_a_restart(served, client, reviewing):
    room, tab, _ = reviewing
    with tab.page.expect_websocket():
        served.restart()
    assert tab.page.locator("#next-game").is_hidden()
    client.post(f"/api/rooms/{room['id']}/rematch")
    assert tab.press("Go to it").at_table().page.title() == "● Your turn · Lock In"


def test_a_review_hears_of_a_rematch_called_while_it_was_cut_off(served, client, tabs, relay):
    room, guest, path = finished_game(served, client)
    tab = tabs("phone").be(served, guest).open(relay.url + path)
    while not watchers(served, room):
        tab.page.wait_for_timeout(20)
    relay.go_dead()
    client.post(f"/api/rooms/{room['id']}/rematch")
    assert tab.page.locator("#next-game").is_hidden()
    tab.page.evaluate(VISIBLE)
    tab.control("Go to it").wait_for(timeout=BEFORE_SILENCE_TELLS)
    tab.check()


def test_a_review_stays_open_and_stops_trying_once_its_reader_is_removed(client, reviewing):
    (room, tab, socket), later = reviewing, []
    tab.page.on("websocket", lambda each: later.append(each))
    guest = tab.page.evaluate("fetch('/api/me').then(answer => answer.json())")["id"]
    with socket.expect_event("close"):
        client.ask("DELETE", f"/api/rooms/{room['id']}/members/{guest}")
    tab.page.wait_for_timeout(500)
    tab.page.evaluate(VISIBLE)
    tab.check()
    assert tab.page.url.endswith("/review")
    assert not later


def test_the_review_of_someone_who_has_left_has_no_way_in(served, client, tabs):
    room, guest, path = finished_game(served, client)
    guest.ask("DELETE", f"/api/rooms/{room['id']}/members/me")
    tab, sockets = tabs("phone").be(served, guest), []
    tab.page.on("websocket", lambda each: sockets.append(each))
    tab.open(path).page.wait_for_selector(".graph")
    tab.check()
    assert tab.page.locator(f"[href='{room['page']}']").count() == 0
    assert tab.control("Your games").is_visible()
    assert not sockets
