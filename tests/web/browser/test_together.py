"""Separate browsers at one table."""

import pytest


def gather(tabs, game):
    """Ada hosts. Ben's phone holds Cy's seat too, Dee has a third browser, and a bot is last."""
    ada = tabs().open(f"/new/{game}?way=friends&seed=34")  # A short game of Lock Dice.
    ada.page.get_by_role("radio", name="5", exact=True).check()
    ada.page.get_by_label("Name for seat 1").fill("Ada")
    ada.page.get_by_label("Who plays seat 5").select_option("casual")
    if game == "lockin":
        ada.page.get_by_label("Rounds").fill("2")
    link = ada.press("Invite friends").at_table().page.input_value("[readonly]")
    ben, dee = tabs("phone"), tabs("phone")
    for tab, name in ((ben, "Ben"), (dee, "Dee")):
        tab.open(link).page.get_by_label("Your name").fill(name)
        tab.check()
        tab.press("Take a seat").at_table()
    ben.page.get_by_label("Who sits in seat 4").fill("Cy")
    ben.press("Sit here too")
    ada.page.get_by_text("Every seat is taken").first.wait_for()
    for tab in (ada, ben, dee):
        tab.prefer(speed="instant")
        tab.check()
    ada.press("Start the game")
    return ada, ben, dee


def mover(*tabs):
    """The tab whose turn it is, or None when the game is over."""
    while not tabs[0].over:
        for tab in tabs:
            if tab.page.title().startswith("●"):
                return tab
    return None


@pytest.mark.parametrize("game", ["lockdice", "lockin"])
def test_three_browsers_and_a_bot_finish_a_game_though_one_drops_out(tabs, game):
    ada, ben, dee = everyone = gather(tabs, game)
    while (tab := mover(*everyone)) is not ada:
        tab.any_move()

    dee.context.set_offline(True)
    dee.page.get_by_text("Connection lost").wait_for()
    if game == "lockin":  # Once is enough: the server takes 25 s to give up on a silent socket.
        ada.control("2 of 3 connected").wait_for()
    left_at = dee.number
    ada.any_move()
    assert dee.number == left_at < ada.number
    dee.context.set_offline(False)
    dee.reach(ada.number)
    ada.control("3 of 3 connected").wait_for()

    for tab in everyone:
        tab.play_on()
    turns = [tab.titles_to_the_end() for tab in everyone]
    own = [{title.split()[1] for title in each if title[0] == "●"} for each in turns]
    assert own == [{"Your"}, {"Ben's", "Cy's"}, {"Your"}]
    dee.errors.clear()
    for tab in everyone:
        assert tab.reach(ada.number).text("#log").endswith(ben.reach(ada.number).text("#log"))
        tab.check()
    dee.press("Review").page.wait_for_selector(".graph")
    ada.press("Rematch")
    dee.press("Go to it").at_table().press("People").press("Leave").page.keyboard.press("Space")
    dee.page.get_by_text("You are no longer at that table").wait_for()
    ben.press("People").page.wait_for_selector("[data-key=seat-1]:has-text('Ben')")
    ben.check()


def test_the_host_lets_a_bot_play_for_someone_who_has_gone(served, client, tabs):
    room, guest = (
        client.room("lockin", seats=[{"player": "open"}, {"name": "Ada"}]),
        served.client(),
    )
    guest.join(client, room, "Ben")
    client.post(f"/api/rooms/{room['id']}/start")
    ada = tabs("phone").be(served, client).open(room["page"])
    ada.check()
    ada.press("Let a bot play").await_turn()
    ben = tabs().be(served, guest).open(room["page"])
    assert ben.page.title() == "Ada's turn · Lock In"
    assert client.match(room)["seats"][0]["absence"] is None


def test_the_owner_lets_phones_in_with_one_click(served, tabs):
    owner = served.owner()
    tab = tabs().be(served, owner).open(owner.room("lockin")["page"])
    tab.press("Invite").press("Invite by link").press("Let phones on this network join")
    tab.page.get_by_role("img", name="QR code").wait_for()
    assert "firewall" in tab.text("dialog[open]")
    tab.check()
    phone = tabs("phone").open(tab.page.input_value("dialog[open] [readonly]"))
    phone.page.get_by_label("Your name").fill("Wat")
    assert phone.press("Watch").at_table().page.title() == "Host's turn · Lock In"
    assert phone.page.locator("[data-moves]").count() == 0
