"""Naming and deleting a room, closing a lobby, and removing a game, as people do them."""

import re

from playwright.sync_api import expect

from pipsmith.store.schema import entries
from tests.web.gathering import gather, in_history, path_of, status
from tests.web.served import match_path

LONG = "<b>" + "W" * 37


def review_of(room):
    return f"{match_path(room).removeprefix('/api')}/review"


def asked(tab, *presses):
    for each in presses:
        tab.press(each)
    expect(tab.page.locator("[data-declines]")).to_be_focused()
    return tab.text("#sheet")


def told(tab, words):
    tab.page.get_by_text(words).wait_for()


def deletions(tab):
    sent = []
    tab.page.on("request", lambda each: each.method == "DELETE" and sent.append(each.url))
    return sent


def test_a_name_reaches_everyone_as_text_and_fits_the_narrowest_phone(served, ada, ben, tabs):
    room = gather(ada, "Ada", {"Ben": ben}, start=False)
    host, guest = (tabs("narrowest").be(served, each).open(room["page"]) for each in (ada, ben))
    host.page.get_by_label("What this table is called").first.fill(LONG)
    host.press("Save")
    expect(guest.page).to_have_title(f"Gathering · {LONG} · Lock In")
    guest.check()
    host.press("Start the game").await_turn()
    expect(guest.page.locator(".room-name")).to_have_text(LONG)
    host.check()
    host.press("Menu").check()
    stranger = tabs("narrowest").open(ada.get(f"{path_of(room)}/invitation")["link"])
    other = tabs("narrowest", beside=host)
    for tab, place in [(stranger, None), *((other, p) for p in ("/", "/games"))]:
        assert LONG in (tab.open(place) if place else tab).text("body")
        tab.check()
    assert LONG in other.open(f"{room['page']}/invite").text("main")
    host.page.get_by_label("What this table is called").fill("")
    host.key("Enter")
    expect(guest.page.locator(".room-name")).to_have_count(0)
    assert guest.page.locator("[href$='/delete'], .naming").count() == 0


def test_a_guest_of_a_deleted_table_is_told_and_keeps_the_game(served, ada, ben, ended, tabs):
    ada.post(f"{path_of(ended)}/rematch")
    host, guest = (tabs("smallest").be(served, each).open(ended["page"]) for each in (ada, ben))
    reader = tabs("smallest", beside=guest).open(review_of(ended))
    reader.control("Go to it").wait_for()
    words = asked(host, "Menu", "Delete this table")
    for loss in (
        "in play is deleted, for everyone",
        "one finished game",
        "Ben will",
        "Guests keep",
    ):
        assert loss in words
    host.check()
    host.press("Delete the table")
    told(host, "The table has been deleted.")
    told(guest, "This table has closed")
    guest.check()
    expect(reader.page.locator(f"[href='{ended['page']}']")).to_have_count(0)
    guest.press("Review it").control("Score sheet").wait_for()
    for onward in ("Score sheet", "Review"):
        links = guest.page.eval_on_selector_all("a", "all => all.map((each) => each.pathname)")
        assert {status(ben, "GET", each) for each in links} == {200}
        guest.press(onward)


def test_no_key_and_no_double_tap_deletes(served, client, tabs):
    room = client.room("crib", name="Gina")
    tab = tabs("smallest").be(served, client).open(room["page"])
    sent = deletions(tab)
    for key in ("Enter", "Space", "Escape"):
        assert "every character and every foe" in asked(tab, "Menu", "Delete this room")
        tab.key(key)
        expect(tab.page.locator("#sheet")).to_be_hidden()
    asked(tab, "Menu", "Delete this room")
    box = tab.control("Delete the room").bounding_box()
    tab.key("Escape").press("Menu")
    link, spot = tab.control("Delete this room"), (box["x"] + 20, box["y"] + 20)
    # The worst case: the link lies just where the answer is about to.
    link.evaluate(
        "(it, box) => it.style.cssText = `position: fixed; left: ${box.x}px; top: ${box.y}px`", box
    )
    tab.page.clock.pause_at(tab.page.evaluate("Date.now()") / 1000 + 60)
    tab.page.clock.run_for(1000)
    tab.page.touchscreen.tap(*spot)
    tab.control("Delete the room").wait_for()
    tab.page.clock.run_for(400)
    tab.page.touchscreen.tap(*spot)
    tab.page.clock.resume()
    tab.press("Keep it")
    assert not sent


def test_a_second_tab_and_a_lost_answer_end_well(served, ada, ended, tabs):
    def lose_the_answer(route):
        assert route.fetch().ok
        route.abort()

    ada.post(f"{path_of(ended)}/rematch")
    first = tabs().be(served, ada).open("/games")
    second, third = (tabs(beside=first).open("/games") for _ in range(2))
    asked(first, "Delete the table: Lock In")
    asked(second, "Delete the table: Lock In")
    first.intercept(f"**{path_of(ended)}", lose_the_answer, times=1)
    answer = re.compile("^Delete the table$")
    told(first.press(answer), "It is safe to press again")
    for tab in (first, second):
        told(tab.press(answer), "The table has been deleted.")
        assert "No games yet" in tab.text("main")
    told(third.press("Delete the table: Lock In"), "That has already gone")


def test_closing_a_lobby_says_which_of_two_things_it_does(served, ada, ben, ended, tabs):
    ada.post(f"{path_of(ended)}/gather")
    tab = tabs("smallest").be(served, ada).open(ended["page"])
    assert "no game is lost" in asked(tab, "Close the lobby")
    tab.page.locator("[data-destroys]").click()
    tab.control("Rematch").wait_for()
    expect(tab.page.locator("#sheet")).to_be_hidden()
    room = gather(ada, "Ada", {"Ben": ben}, start=False)
    guest = tabs().be(served, ben).open(room["page"])
    assert "the table is deleted" in asked(tab.open(room["page"]), "Close the lobby")
    tab.page.locator("[data-destroys]").click()
    told(tab, "The table has been deleted.")
    told(guest, "This table has closed")


def test_a_damaged_game_is_deleted_from_its_page_or_from_a_list(served, ada, tabs):
    rooms = [ada.room("lockin") for _ in range(2)]
    for room in rooms:
        ada.play(room, "roll")
    served.site.database.execute(entries.update().values(move="nonsense"))
    served.restart()
    tab = tabs("smallest").be(served, ada)
    for place, link in (("/", "Delete the table: "), (rooms[1]["page"], "Delete this table")):
        asked(tab.open(place), link)
        told(tab.press(re.compile("^Delete the table$")), "The table has been deleted.")
    assert ada.get("/api/rooms") == []


def test_a_game_is_removed_from_the_list_or_from_its_review(served, ada, ben, ended, tabs):
    practice = ben.post(f"{match_path(ended)}/retry", at=0)
    assert review_of(ended) in ben.http.get(practice["page"]).text
    tab = tabs("smallest").be(served, ben).open("/games")
    tab.check()
    assert "others from its table keep it" in asked(tab, "Remove from your history")
    told(tab.press("Remove the game"), "The game has been removed")
    assert (in_history(ada, ended), in_history(ben, ended)) == (True, False)
    tab = tabs().be(served, ada).open(review_of(ended))
    assert "both are deleted" in asked(tab, "Remove this game")
    told(tab.press("Remove the game"), "The game has been removed")
    assert "No games yet" in tab.text("main")
    for place in (practice["page"], "/", "/progress/lockin", "/drills"):
        assert f"{ended['page']}/" not in ben.http.get(place).text


def test_a_stranger_learns_nothing_of_a_room_and_a_guest_is_not_asked(served, ben, ended):
    stranger = served.client()
    for page in ("delete", "close", "gone", f"matches/{ended['match']['id']}/remove"):
        real, missing = (stranger.http.get(f"/rooms/{n}/{page}").text for n in (ended["id"], 999))
        assert real == missing
    assert status(ben, "GET", f"{ended['page']}/delete") == 403
