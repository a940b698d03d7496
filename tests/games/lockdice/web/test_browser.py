"""Lock Dice in Chromium."""

import pytest

from tests.games.lockdice.web.phases import house_tour
from tests.games.lockdice.web.test_board import EVERY_VARIANT, SET_UP, levels
from tests.web.browser.fit import Fitting
from tests.web.served import match_path

LONG_NAME = "W" * 40


def table(tab, served, players=2, **plan):
    """A table of people, all in this tab."""
    client = served.client()
    seats = [{"name": name} for name in ("Ann", "Ben", LONG_NAME, *"DEFGH")[:players]]
    room = client.room("lockdice", seats=seats, **plan)
    tab.be(served, client).open(room["page"])
    return client, room


def screen(tab):
    """Which kind of screen is showing."""
    kinds = (".victory", ".level-up", ".steps", ".cutaway .live", ".cutaway")
    return tab.page.evaluate("kinds => kinds.find((each) => document.querySelector(each))", kinds)


def start_a_short_game(tab, start, **house):
    """From the home page. High levels are slipped into its request, to end in a few turns."""

    tab.with_plan(seed="3", options={"house": levels(4, 5) | house})
    tab.open("/")
    start()
    tab.at_table().prefer(speed="instant")


@pytest.mark.parametrize("size", ["desktop", "phone"])
@pytest.mark.parametrize("house", [{}, {"sides": 4, "lock_dice": 5}], ids=["published", "d4"])
def test_a_game_from_the_home_page_to_its_review(tabs, size, house):
    tab, seen = tabs(size), set()
    start_a_short_game(tab, lambda: tab.press("Play Lock Dice"), **house)
    while tab.await_turn():
        if (kind := screen(tab)) not in seen:
            seen.add(kind)
            tab.check()
        tab.page.locator("#board .cover, #actions button").first.click()
        tab.settle()
    assert seen == {".steps", ".cutaway .live", ".cutaway", ".level-up"}
    assert "win" in tab.text(".victory")
    tab.check()
    tab.press("Review").page.wait_for_selector(".graph")
    tab.press("Replay").page.wait_for_selector("[data-step]")
    tab.check()


def test_other_dice_and_locks_fit_every_screen(served, tabs):
    house_tour(fitting := Fitting(served, tabs))
    assert not fitting.faults, "\n".join(fitting.faults)


def test_a_game_by_keyboard_alone(tabs):
    tab = tabs()
    start_a_short_game(tab, lambda: tab.key("2"))
    while tab.await_turn():
        before, dock = tab.number, tab.text("#actions")
        keys = {"left pin": "1", "Skill": "s", "Roll on": "a"}
        key = next((key for words, key in keys.items() if words in dock), "Enter")
        tab.key(key).reach(before + 1)
    tab.key("Enter").page.wait_for_selector(".graph")
    assert not tab.errors


def test_set_up_warns_when_replacement_locks_would_do_nothing(tabs):
    page = tabs().open("/new/lockdice").page
    page.get_by_label("Replacement locks").check()
    for players, warned in ((5, False), (6, True), (8, True), (2, False)):
        page.locator(f"label:has([name=count][value='{players}'])").click()
        assert page.locator(".unreplaced").is_visible() == warned


def test_one_key_rolls_an_attack_to_its_end_and_no_further(tabs, served):
    tab = tabs(motion=True)
    client, room = table(tab, served, seed=4, options={"house": levels(1, 3)})
    tab.prefer(speed="fast")
    tab.page.wait_for_selector("[data-speed=fast]")
    assert tab.key("1").key("1").key("a").page.locator(".cutaway .held").count()
    tab.page.wait_for_timeout(500)
    moves = client.get(f"{match_path(room)}/record")["moves"]
    assert moves.count("roll") >= 3
    assert sum(move.startswith("pick") for move in moves) == 1
    assert not tab.errors


def test_real_dice_are_tapped_in_and_taken_back(tabs, served):
    tab = tabs("phone")
    options = {"overlift": True, "house": levels(3, 2)}
    client, room = table(tab, served, real_dice=True, options=options)
    tab.check()
    for verb, *words in map(str.split, SET_UP.split(";")):
        for word in words:
            tab.page.locator(f"[data-type='{word}']" if verb == "dice" else ".cover").nth(
                0 if verb == "dice" else int(word) - 1
            ).tap()
        tab.settle()
    assert "Ann picks Ben's lock" in tab.text(".bench")
    pins = tab.page.locator(".marks fieldset")

    pins.nth(1).tap()
    tab.check()
    tab.press("Done")
    assert client.match(room)["view"]["attack"]["set"] == [False, True, True, False]
    tab.press("Undo")
    assert client.match(room)["view"]["phase"] == "turn"

    pins.nth(0).tap()
    pins.nth(1).tap()
    pins.nth(1).tap()
    tab.key("Enter")
    assert "Pin 1 set. Pin 2 is over-lifted." in client.match(room)["events"][0]
    assert "Ben picks Ann's lock" in tab.text(".bench")
    tab.press("All missed")
    assert "1 try left" in tab.text(".tries")
    assert not tab.errors


def at_an_attempt(tab, served, **options):
    """Ann is to roll for 6 5 5 2. Returns a function that gives the latest move."""
    client, room = table(tab, served, real_dice=True, options=options)
    tab.reach(client.play(room, *map(str.strip, SET_UP.split(";")))["number"])
    return lambda: client.get(f"{match_path(room)}/record")["moves"][-1]


@pytest.mark.parametrize("size", ["smallest", "desktop"])
def test_an_attempt_is_typed_as_its_faces(tabs, served, size):
    tab = tabs(size)
    latest = at_an_attempt(tab, served, start_at_two=True)
    typed = tab.page.locator(".ld-typed input")
    tab.key("3").key("Backspace").key("6")
    assert typed.is_visible()
    assert typed.input_value() == "6"
    tab.key("4")
    assert latest() == "dice 6 4"
    assert typed.input_value() == ""
    tab.key(".").key("2")
    assert latest() == "dice ? 2"


@pytest.mark.parametrize(
    ("sides", "keys", "move"), [(10, "05", "dice 10 5"), (20, "12 7", "dice 12 7")]
)
def test_an_attempt_with_larger_dice_is_typed_as_its_faces(tabs, served, sides, keys, move):
    tab = tabs()
    latest = at_an_attempt(tab, served, start_at_two=True, house={"sides": sides})
    tab.page.keyboard.type(keys)
    tab.settle()
    assert latest() == move


def test_one_typed_die_is_its_face_and_not_a_pin(tabs, served):
    tab = tabs()
    latest = at_an_attempt(tab, served, overlift=True)
    tab.key("1")
    assert latest() == "dice 1"


def test_enter_says_nothing_of_an_attempt_until_a_pin_is_marked(tabs, served):
    tab = tabs()
    latest = at_an_attempt(tab, served, start_at_two=True)
    before, pin = latest(), tab.page.locator(".marks fieldset").first
    assert not tab.page.locator("#actions .primary:visible").count()
    tab.key("Enter")
    pin.click()
    pin.click()
    tab.key("Enter")
    assert latest() == before
    pin.click()
    tab.key("Enter")
    assert latest() == "dice 6 ?"
    tab.key("m")
    assert latest() == "dice ? ?"


def test_the_anchors_buttons_leave_the_prompt_its_room(tabs, served):
    tab = tabs()
    tab.page.set_viewport_size({"width": 1366, "height": 650})
    client, room = table(tab, served, real_dice=True)
    dock = tab.page.locator(".dock")
    before = dock.bounding_box()
    shares = SET_UP.partition("; anchor")[0].split("; ")
    tab.reach(client.play(room, *shares)["number"])
    assert dock.bounding_box() == before
    assert tab.page.locator(".coach").bounding_box()["width"] > 220
    hint, undo = (tab.control(name).bounding_box() for name in ("Hint", "Undo"))
    assert hint["x"] + hint["width"] < undo["x"]


def test_the_dice_for_who_starts_tumble_once(tabs, served):
    tab = tabs(motion=True)
    client, room = table(tab, served, real_dice=True)
    tab.page.locator(".starters").evaluate(
        "(dice) => { window.tumbles = 0; dice.onanimationstart = () => window.tumbles++ }"
    )
    for move in SET_UP.split("; ")[:4]:
        tab.reach(client.play(room, move)["number"])
        tab.page.wait_for_timeout(500)
    assert tab.page.evaluate("tumbles") == 2


def test_a_late_answer_keeps_the_dice_typed_for_the_next_roll(tabs, served):
    tab, answers = tabs("phone"), []
    table(tab, served, real_dice=True)
    tab.intercept("**/moves", lambda route: answers.append((route, route.fetch())), times=1)
    typed = tab.page.locator(".keypad input")
    tab.page.tap("[data-type='1']")
    tab.reach(1)
    assert typed.input_value() == ""
    tab.page.tap("[data-type='4']")
    while not answers:
        tab.page.wait_for_timeout(20)
    with tab.page.expect_request_finished():
        answers[0][0].fulfill(response=answers[0][1])
    tab.page.wait_for_timeout(200)
    assert typed.input_value() == "4"


def test_eight_players_pick_and_rekey_on_a_phone(tabs, served):
    tab = tabs("phone")
    client, room = table(tab, served, 8, seed=1, options=EVERY_VARIANT)
    for _ in range(8):
        tab.key("Enter")
    assert tab.page.locator(".seat > .cover").count() == 7
    tab.check()
    tab.press("Rekey").check()
    tab.press("Lower Tool to 1")
    tab.check()
    die = client.match(room)["view"]["die"]
    tab.press("Make pin 4 of Ben's lock")
    assert client.match(room)["view"]["seats"][1]["lock"][3] == die
    tab.page.locator(".seat > .cover").first.tap()
    assert "Check" in tab.settle().page.text_content(".cutaway")
    tab.check()


@pytest.mark.parametrize("size", ["smallest", "desktop"])
def test_advice_moves_none_of_the_docks_buttons(tabs, served, size):
    tab = tabs(size)
    client, room = table(tab, served, real_dice=True, options=EVERY_VARIANT)
    opened = "pick 2; dice 6 6; roll; dice 6 5; roll; dice 2; raise skill; wait"
    for move in f"{SET_UP}; {opened}".split(";"):
        match = client.play(room, move.strip())
    buttons = tab.reach(match["number"]).page.locator("#actions .btn")
    before = [each.bounding_box() for each in buttons.all()]
    tab.press("Hint").page.wait_for_selector(".btn.advised")
    assert [each.bounding_box() for each in buttons.all()] == before
    tab.key("Enter").reach(match["number"] + 1)
    assert client.match(room)["view"]["phase"] == "building"


THROUGH_EVERY_PHASE = f"""{SET_UP}; rekey tool; dice 1; keep;
    pick 2; dice 6 6 6 6 6; roll; dice 6 5 5 2; raise skill; wait; build 2; dice 1 1 1;
    pick 2; dice 6 6 6 6 6; roll; dice 1 1 1 1; raise tool; wait;
    pick 1; dice 6 6 6 6 6 6; roll; dice 5 1 3 6; raise skill;
    pick challenge; dice 6 6 6 6 6 6; roll; dice 2 5 3 6 1 4"""


def test_every_phase_survives_a_restart_and_a_reload(tabs, served):
    tab, options = tabs(), {**EVERY_VARIANT, "start_at_two": False, "house": levels(6, 5)}
    client, room = table(tab, served, real_dice=True, options=options)
    tab.survives(served)
    phases = {"centre"}
    for move in THROUGH_EVERY_PHASE.split(";"):
        match = client.play(room, move.strip())
        if match["view"]["phase"] not in phases:
            phases.add(match["view"]["phase"])
            tab.reach(match["number"]).survives(served)
    assert len(phases) == 14
