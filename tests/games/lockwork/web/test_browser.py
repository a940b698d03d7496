"""Lockwork in real Chromium."""

import pytest
from playwright.sync_api import expect

from tests.games.lockwork.web.houses import short

HAND = "draw AS 2S KS 3H AD"


def begin(tab, served, client, *moves, **house):
    """A table of real cards, so that each position is the same whatever is dealt elsewhere."""
    room = client.room("lockwork", real_dice=True, options={"house": short(**house)})
    if moves:
        client.play(room, *moves)
    tab.be(served, client).open(room["page"])
    return room


def use(tab, selector, times=1):
    control = tab.page.locator(selector).first
    touch = tab.page.viewport_size["width"] < 500
    for _ in range(times):
        control.tap() if touch else control.click()
    return tab.settle()


def turn_to(tab, trade):
    """A computer shows the wares and the deck at once."""
    if tab.page.locator(".trade").is_visible():
        tab.page.get_by_role("radio", name=trade).check()
        tab.check()


def middle_of(control):
    box = control.bounding_box()
    return [box["x"] + box["width"] / 2, box["y"] + box["height"] / 2]


def lies_at(tab, spot, selector):
    found = "([spot, selector]) => Boolean(document.elementFromPoint(...spot).closest(selector))"
    return tab.page.evaluate(found, [spot, selector])


def trip_the_alarm(tab, press):
    """Play whichever card ends highest, until someone must fall. `press` takes a card's place."""
    while not tab.page.locator(".fall").count():
        readings = tab.page.locator("[data-place] > .num").all_inner_texts()
        readings = [int(reading.replace("−", "-")) for reading in readings]
        press(readings.index(max(readings)) + 1)


@pytest.mark.parametrize("size", ["desktop", "phone"])
def test_a_run_from_the_home_page_to_its_review(tabs, size):
    tab = tabs(size).open("/")
    tab.with_plan(seed="heist", edition=1, options={"house": short()})
    tab.press("Play Lockwork").at_table().check()

    def press(place):
        card = f"[data-place='{place}']"
        twice = size == "phone" or tab.page.get_attribute(card, "data-confirm")
        use(tab, card, 2 if twice else 1)

    tab.press("in the deck").check()
    tab.press("Close")
    trip_the_alarm(tab, press)
    tab.check()
    tab.press("Let the Cat take the fall").press("Call it").check()
    use(tab, ".wares [data-moves]")
    turn_to(tab, "Burn")
    use(tab, "[data-burns]")
    use(tab, "[data-key=burn]")
    assert "burn" in tab.text("#log")
    tab.press("Leave for job 2").press("Call it").check()
    expect(tab.page.locator(".triumph h2")).to_be_visible()
    expect(tab.page.locator(".wares")).to_be_hidden()
    tab.press("Visit the Fence").check()
    expect(tab.page.locator(".wares")).to_be_visible()
    use(tab, "[data-key=R]", 2).check()
    assert tab.over
    tab.press("Review").page.wait_for_selector(".graph")
    tab.check()
    tab.press("Replay").page.wait_for_selector(".dial")
    tab.check()


def test_a_run_by_keyboard_alone(tabs):
    tab = tabs().open("/")
    tab.with_plan(seed="heist", edition=1, options={"house": short()})
    tab.key("3").at_table()
    for key, sheet in (("d", "#deck-sheet"), ("i", "#kit-sheet")):
        expect(tab.key(key).page.locator(sheet)).to_be_visible()
        tab.key("Escape")
    assert "slip" in tab.key("s").key("1").text("#log")
    trip_the_alarm(tab, lambda place: tab.key(str(place)))
    tab.key("2").key("c").key("5")
    while not tab.page.evaluate("document.activeElement.closest('.pack')"):
        tab.key("Tab")
    tab.key("ArrowDown").key("ArrowRight").key("Enter").key("b")
    assert "You burn 2♣" in tab.text("#log")
    assert tab.key("ArrowRight").page.evaluate("document.activeElement.dataset.key") == "3C"
    tab.key("l").key("c").key("r")
    assert not tab.over
    assert tab.key("r").over
    tab.key("Enter").page.wait_for_selector(".graph")
    assert not tab.errors


def test_hover_and_focus_preview_and_the_alarm_asks_twice(tabs, served, client):
    tab = tabs(motion=True)
    begin(tab, served, client, "draw 6", HAND)
    ghost = tab.page.locator(".dial [data-ghost]:visible")
    expect(ghost).to_have_count(0)
    tab.page.hover("[data-place='2']")
    expect(ghost).to_have_text("4")
    tab.key("Tab").page.focus("[data-place='4']")
    expect(ghost).to_have_text("−6")
    before = tab.number
    assert tab.key("3").number == before
    assert "trips the alarm" in tab.text("#toast")
    expect(ghost).to_have_text("26")
    assert "Who takes the fall?" in tab.key("3").text(".fall")


def test_a_slip_that_warns_keeps_its_dialog_open_for_the_second_press(tabs, served, client):
    tab, slip = tabs(), "#slip-sheet [data-moves]"
    begin(tab, served, client, "draw 6", HAND)
    tab.key("s").page.eval_on_selector(slip, "each => each.dataset.confirm = 'The last card.'")
    assert "slip" in use(tab, slip, 2).text("#log")
    expect(tab.page.locator("#slip-sheet")).to_be_hidden()


def test_a_finger_previews_and_then_plays(tabs, served, client):
    tab = tabs("smallest")
    begin(tab, served, client, "draw 6", HAND)
    before, ghost = tab.number, tab.page.locator(".dial [data-ghost]:visible")
    for place, reading in (("1", "2"), ("2", "4")):
        assert use(tab, f"[data-place='{place}']").number == before
        expect(ghost).to_have_text(reading)
    tab.check()
    assert "2♠: up 4 to 4" in use(tab, "[data-place='2']").text("#log")


def test_with_previews_hidden_a_finger_still_taps_twice_and_nothing_warns(tabs, served, client):
    room = client.room(
        "lockwork", real_dice=True, options={"house": short(), "hide_previews": True}
    )
    client.play(room, "draw 6", HAND)
    tab = tabs("smallest").be(served, client).open(room["page"])
    before = tab.number
    assert use(tab, "[data-place='3']").number == before
    assert not tab.text("#toast")
    tab.check()
    assert "Who takes the fall?" in use(tab, "[data-place='3']").text(".fall")


@pytest.mark.parametrize("apart_ms", [100, 500])
def test_two_taps_play_one_card_however_quick(tabs, served, client, apart_ms):
    tab = tabs("smallest")
    begin(tab, served, client, "draw 6", HAND)
    tab.tap_twice(tab.page.locator("[data-place='2']"), apart_ms)
    assert "2♠: up 4 to 4" in tab.text("#log")


def test_no_tap_falls_through_between_the_hand_and_the_picker(tabs, served, client):
    tab = tabs("smallest")
    begin(tab, served, client, "draw 6", HAND)
    before, card = tab.number, tab.page.locator("[data-place='1']")
    spot = middle_of(card)
    use(tab, "[data-place='1']").tap_twice(card, 500)
    assert lies_at(tab, spot, "[data-type]")
    assert tab.number == before + 1

    drawn = tab.page.locator("[data-type='7H']")
    spot = middle_of(drawn)
    tab.tap_twice(drawn, 500)
    assert lies_at(tab, spot, "[data-place]")
    assert tab.number == before + 2
    assert not tab.page.locator("[data-tapped], [data-armed]").count()


def test_a_second_tap_on_visit_the_fence_buys_nothing(tabs, served, client):
    tab = tabs("phone").be(served, client)
    room = client.room("lockwork", seed=1, options={"house": short(jobs=1)})
    client.play(room, "call")
    tab.page.set_viewport_size({"width": 844, "height": 390})
    before, visit = tab.open(room["page"]).number, tab.control("Visit the Fence")
    spot = middle_of(visit)
    tab.tap_twice(visit, 500)
    assert lies_at(tab, spot, ".ware[data-moves]")
    assert tab.number == before


@pytest.mark.parametrize("size", ["desktop", "phone"])
def test_real_cards_are_tapped_typed_or_drawn_and_undone(tabs, served, client, size):
    tab = tabs(size)
    room = begin(tab, served, client)

    def hand():
        return client.match(room)["view"]["crack"]["hand"]

    tab.check()
    tab.press("Draw for me").page.wait_for_selector(".picker .pack")
    for card in ("9D", "9D", "AS", "2S", "KS", "3H"):
        use(tab, f"[data-type='{card}']")
    expect(tab.page.locator(".picker [aria-pressed=true]")).to_have_count(4)
    tab.check()
    use(tab, "[data-type='AD']").page.wait_for_selector("[data-place]")
    assert hand() == ["AS", "2S", "KS", "3H", "AD"]
    tab.key("1").page.keyboard.type("10d\n")
    tab.page.wait_for_selector("[data-place]")
    assert "10D" in hand()
    tab.press("Undo").page.wait_for_selector(".picker")
    tab.key("u").page.wait_for_selector("[data-place]")
    assert hand() == ["AS", "2S", "KS", "3H", "AD"]


@pytest.mark.parametrize("size", ["desktop", "smallest"])
def test_enter_sends_what_was_entered_and_never_draws_or_unpicks(tabs, served, client, size):
    tab = tabs(size)
    room = begin(tab, served, client, "draw 6")
    before, field = tab.number, tab.page.locator("#drawn")
    assert tab.key("Enter").number == before
    for card in ("AS", "2S", "KS", "3H"):
        use(tab, f"[data-type='{card}']")
    expect(tab.control("Draw for me")).to_be_disabled()
    tab.key("Enter")
    expect(tab.page.locator("#toast")).to_contain_text("5")
    expect(field).to_have_value("AS 2S KS 3H ")
    use(tab, "[data-type='AD']").page.wait_for_selector("[data-place]")
    tab.key("1").page.keyboard.type("7h")
    tab.press("Enter").page.wait_for_selector("[data-place]")
    assert "7H" in client.match(room)["view"]["crack"]["hand"]
    tab.key("2").key("Space").page.wait_for_selector("[data-place]")


def test_a_won_run_of_real_cards_retires_at_once_or_draws_at_the_fence(tabs, served, client):
    tab = tabs()
    room = begin(tab, served, client, "draw 6", HAND, "call", jobs=1)
    expect(tab.page.locator("[data-key=draw]")).to_be_hidden()
    assert tab.key("r").key("r").over
    tab.key("u").page.wait_for_selector(".triumph")
    tab.key("f").page.keyboard.type("ratchet\n")
    expect(tab.page.locator(".picker h3")).to_have_text("2 crew on offer")
    assert client.match(room)["view"]["complication"] == "ratchet"
    expect(tab.open(room["page"]).page.locator(".picker")).to_be_visible()
    assert use(tab, "[data-key=Retire]", 2).over


def test_a_long_take_says_that_it_goes_on_until_its_end_is_in_view(tabs, served, client):
    room = client.room("lockwork", seed=1, options={"house": short(jobs=12)})
    for onward in [*["leave"] * 11, "retire"]:
        client.play(room, "call", onward)
    page = tabs("smallest").be(served, client).open(room["page"]).page
    page.get_by_role("button", name="More below").tap()
    expect(page.locator(".sum")).to_be_in_viewport()
    page.get_by_role("link", name="New briefing").focus()
    page.get_by_role("button", name="Back to top").tap()
    expect(page.locator(".outcome h2")).to_be_in_viewport()


def test_a_low_phone_is_led_from_the_fence_to_the_next_complication(tabs, served, client):
    room = client.room("lockwork", seed=1, options={"house": short()})
    client.play(room, "call")
    page = tabs("phone").be(served, client).open(room["page"]).page
    expect(page.locator(".more")).to_be_hidden()
    page.set_viewport_size({"width": 375, "height": 553})
    page.get_by_role("button", name="More below").tap()
    expect(page.locator(".trouble p")).to_be_in_viewport(ratio=1)


def test_a_large_cut_and_score_are_whole_on_a_small_phone_on_its_side(tabs, served, client):
    house = short()
    house["cut"]["standing"] = 1000
    room = client.room("lockwork", seed=1, options={"house": house})
    client.play(room, "call", "leave")
    page = tabs("phone").be(served, client).open(room["page"]).page
    page.set_viewport_size({"width": 667, "height": 375})
    expect(page.locator(".haul b").first).to_be_in_viewport(ratio=1)


def test_a_reload_or_a_restart_returns_to_the_same_position(tabs, served, client):
    tab, seen = tabs(), set()
    room = begin(tab, served, client, jobs=1)
    script = ["draw 6", HAND, "play KS", "fall cat", HAND, "call", None, None, None, None, "retire"]
    for move in [*script, ""]:
        phase = client.match(room)["view"]["phase"]
        if phase not in seen:
            seen.add(phase)
            tab.reach(client.match(room)["number"]).survives(served)
        if move is None:
            draw = client.match(room)["chance"]
            move = " ".join(["draw", *draw["pool"][: draw["count"]]])
        if move:
            client.play(room, move)
    assert len(seen) == 10


@pytest.mark.parametrize("size", ["desktop", "smallest"])
def test_a_daily_run_is_shared_and_shows_in_the_records(tabs, size):
    tab = tabs(size).open("/")
    tab.context.grant_permissions(["clipboard-read", "clipboard-write"])
    expect(tab.press("Daily run").at_table().page.locator("#facts")).to_contain_text("Daily run")
    expect(tab.page.locator(".daily")).to_be_in_viewport(ratio=1)
    assert tab.text(".daily").startswith("Daily run of ")
    table = tab.page.url
    assert "In play Daily run" in tab.open("/lockwork/records").text(".runs")
    tab.open(table).press("Menu")
    use(tab, "text=Abandon the game", 2).press("Copy a link to this seed")
    expect(tab.page.locator("#toast")).to_have_text("Copied.")
    link = tab.page.evaluate("navigator.clipboard.readText()")
    tab.press("Records and feats").page.wait_for_selector(".career")
    assert "Abandoned Daily run" in tab.text(".runs")
    tab.check()
    assert link.startswith("http://")
    tab.open(link).check()
    assert tab.page.get_by_label("Seed").input_value().startswith("daily-")
    tab.press("Start").at_table()
    expect(tab.page.locator(".dial")).to_be_visible()
