"""Moving, passing the host's role on, and opening an old record, as people do them."""

import json

from playwright.sync_api import expect

from pipsmith.tables import room as rooms
from tests.web.test_people import at, table_of


def test_a_host_moves_to_a_phone_and_takes_play_back(served, tabs):
    room, ada, _ = table_of(served, "Ben")
    desk, phone = tabs().be(served, ada).open(room["page"]), tabs("smallest")
    desk.key("p").press("Move")
    desk.page.get_by_text("Ada's place at this table, as the host too").wait_for()
    phone.open(desk.page.locator("#sheet input").input_value()).press("Sit down")
    assert phone.at_table().await_turn()
    desk.key("Escape").control("Play here").wait_for()
    assert desk.page.locator("#actions [data-moves]").count() == 0
    desk.check()
    assert desk.press("Play here").await_turn()
    phone.control("Play here").wait_for()
    phone.check()


def test_a_link_whose_answer_was_lost_works_on_the_next_try(served, tabs):
    room, _, ben = table_of(served, "Ben")
    link, phone = ben.post(f"{at(room)}/seats/1/ticket")["link"], tabs("phone")

    def lose_the_answer(route):
        assert route.fetch().ok
        phone.context.clear_cookies()
        route.abort()

    phone.intercept("**/redeem", lose_the_answer, times=1)
    phone.open(link).press("Sit down").press("Try again").at_table()
    assert "You are playing on another device" not in phone.text("header")
    assert [member["name"] for member in ben.get(at(room))["members"]] == ["Ada", "Ben"]


def test_the_host_makes_a_guest_the_host(served, tabs):
    room, ada, ben = table_of(served, "Ben")
    old, new = (tabs("smallest").be(served, each).open(room["page"]) for each in (ada, ben))
    old.key("p").check()
    old.press("Make host")
    old.press("Make host").control("Leave").wait_for()
    new.key("p").control("Invite by link").wait_for()


def test_a_slow_double_tap_gives_away_no_secrets(served, client, tabs):
    room = client.room("crib", name="Gina")
    served.client().join(client, room, "Rex")
    tab, sent = tabs("smallest").be(served, client).open(room["page"]).press("People"), []
    tab.page.on("request", lambda each: each.method == "POST" and sent.append(each.url))
    button = tab.control("Make game master")
    tab.tap_twice(button, 400)
    assert "will see every secret roll" in tab.text("#toast")
    assert not sent
    with tab.page.expect_response("**/host") as answer:
        button.tap()
    assert answer.value.ok


def test_a_warning_outlasts_anothers_move_but_not_its_dialog(served, tabs):
    room, ada, ben = table_of(served, "Ben")
    tab = tabs().be(served, ben).open(room["page"])
    tab.press("People").press("Leave").key("Escape")
    expect(tab.page.locator("[data-armed]")).to_have_count(0)
    tab.press("People").press("Leave").reach(ada.play(room, "roll")["number"])
    assert tab.page.locator("[data-armed]").count() == 1
    tab.page.keyboard.press("Space")
    tab.page.get_by_text("You are no longer at that table").wait_for()


def test_a_guest_is_offered_a_bot_once_the_host_has_been_away(served, tabs, monkeypatch):
    room, _, ben = table_of(served, "Ben")
    tab = tabs("smallest").be(served, ben).open(room["page"])
    assert "After a minute, you can let a bot play." in tab.text("#notice")
    tab.check()
    monkeypatch.setattr(rooms, "HOST_AWAY_SECONDS", 0)
    assert tab.press("Let a bot play").await_turn()


def test_an_old_record_asks_who_was_a_bot(served, client, tabs, tmp_path):
    record = {"format": 1, "game": "lockin", "names": ["Steel", "<b>Ada"], "moves": []}
    (tmp_path / "old.json").write_text(json.dumps(record), encoding="utf-16")
    tab = tabs("smallest").be(served, client).open("/")
    tab.page.get_by_label("Open a record").set_input_files(tmp_path / "old.json")
    tab.page.get_by_label("Steel").select_option(label="A person, on this device")
    tab.page.get_by_label("<b>Ada").select_option(label="Bot: best")
    tab.page.get_by_text("Real ones").click()
    tab.check()
    assert client.get("/api/rooms") == []
    tab.press("Go on with the game").at_table()
    (room,) = client.get("/api/rooms")
    saved = client.get(f"{at(room)}/matches/{room['match']}/record")
    assert (saved["bots"], saved["real_dice"]) == ([None, "best"], True)
