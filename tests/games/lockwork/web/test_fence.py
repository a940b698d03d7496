"""Making room for a recruit, and burning several cards."""

import json

import pytest
from playwright.sync_api import expect

from pipsmith.coach.advice import Advice
from pipsmith.core.evaluation import Appraisal
from pipsmith.core.move import Move
from tests.games.lockwork.web.houses import FULL_RAIL, TO_A_FULL_FENCE, second
from tests.games.lockwork.web.markup import start

__all__ = ["start"]


def offered(markup):
    return [json.loads(each["data-moves"]) for each in markup.having("data-moves")]


def test_any_of_a_full_rail_can_make_room_for_any_recruit(start):
    moves = offered(start(house=second()).play(TO_A_FULL_FENCE).look())
    for member in FULL_RAIL.split():
        assert [f"dismiss {member}", "buy painter"] in moves
        assert [f"dismiss {member}"] in moves


def test_nobody_makes_room_for_a_recruit_who_is_too_dear(start):
    house = second()
    next(each for each in house["crew"] if each["id"] == "painter")["price"] = 130
    markup = start(house=house).play(TO_A_FULL_FENCE).look()
    assert "buy painter" not in markup.moves
    assert "130 Cut, 10 short" in markup.text
    assert "and a life" not in markup.text


def test_the_receipt_sets_apart_what_the_crew_add(start):
    house = second()
    house["cut"] |= {"standing_per_job": 7}
    markup = start(house=house).play(TO_A_FULL_FENCE).look()
    assert "+127 Cut standing 107 + crew 20" in markup.text


@pytest.mark.parametrize(
    "crew", ["muscle turncoat jeweller watchmaker courier", "gambler turncoat jeweller watchmaker"]
)
def test_on_a_phone_each_caption_stays_on_its_hook_and_a_long_hint_in_the_dock(
    served, client, tabs, crew
):
    room = client.room("lockwork", real_dice=True, options={"house": second(crew)})
    client.play(room, *TO_A_FULL_FENCE.split("; "))
    page = tabs("phone").be(served, client).open(room["page"]).page
    page.set_viewport_size({"width": 360, "height": 800})
    page.locator(".coach").evaluate(
        "says => { says.classList.add('long'); says.textContent = 'Then buy it. '.repeat(18); }"
    )
    spills = """(inner, outer) => inner.filter(each => {
        const words = document.createRange();
        words.selectNodeContents(each);
        const [a, b] = [words, each.closest(outer)].map(it => it.getBoundingClientRect());
        return a.left < b.left || a.right > b.right || a.top < b.top - 1 || a.bottom > b.bottom + 1;
    }).map(each => each.textContent)"""
    assert page.locator(".member .quiet").evaluate_all(spills, ".member") == []
    assert page.locator(".coach").evaluate_all(spills, "#coach") == []


def test_a_hint_to_dismiss_is_the_primary_button_and_asks_twice(start):
    run = start(house=second()).play(TO_A_FULL_FENCE)
    best = Appraisal(Move("dismiss", ("courier",)), 9, 1, "Why.")
    markup = run.look(advice=Advice("points", 0, (best, Appraisal(Move("leave"), 0, 1, ""))))
    (primary,) = markup.classed("primary")
    assert (primary["data-moves"], "data-confirm" in primary) == ('["dismiss courier"]', True)
    assert "Let the Courier go. Why." in markup.text


def test_a_lone_dismissal_is_spoken_of_until_the_hook_is_filled(start):
    run = start(house=second()).play(f"{TO_A_FULL_FENCE}; dismiss courier")
    markup = run.look()
    assert "You have let the Courier go, so there is room" in markup.text
    assert "data-confirm" in markup.moves["leave"]
    assert "data-confirm" not in run.play("buy painter").look().moves["leave"]
    assert "Courier Let go" in run.look(status="abandoned").text


def at_the_fence(tab, served, client, **changes):
    room = client.room("lockwork", real_dice=True, options={"house": second(**changes)})
    client.play(room, *TO_A_FULL_FENCE.split("; "))
    tab.be(served, client).open(room["page"])
    return lambda: client.match(room)["view"]


def pick(tab, *items):
    if tab.page.locator(".trade").is_visible():
        tab.page.get_by_role("radio", name="Burn").check()
    for item in items:
        tab.page.click(f"[data-burns='{item}']")


@pytest.mark.parametrize("size", ["desktop", "smallest"])
def test_a_recruit_is_picked_then_who_makes_room_and_one_undo_takes_back_both(
    tabs, served, client, size
):
    tab = tabs(size)
    view = at_the_fence(tab, served, client)
    tab.press("Recruit the Painter").check()
    tab.press("Keep the crew as it is")
    expect(tab.page.locator("dialog[open]")).to_have_count(0)
    assert view()["crew"] == FULL_RAIL.split()
    tab.press("Recruit the Painter").press("Let The Turncoat go").check()
    expect(tab.page.locator("dialog[open]")).to_have_count(0)
    assert (view()["dismissed"], view()["crew"][-1], view()["cut"]) == (["turncoat"], "painter", 80)
    tab.press("Undo")
    assert view()["crew"] == FULL_RAIL.split()


def test_a_second_tap_or_key_on_a_recruit_lets_nobody_go(tabs, served, client):
    tab = tabs("smallest")
    view = at_the_fence(tab, served, client)
    tab.tap_twice(tab.page.locator(".wares .ware").nth(2), 300)
    expect(tab.page.locator("dialog[open]")).to_have_count(1)
    tab.key("Escape").page.clock.pause_at(tab.page.evaluate("Date.now()") / 1000 + 60)
    for _ in range(2):
        tab.page.keyboard.press("1")
    tab.settle().page.clock.resume()
    assert not view()["dismissed"]
    tab.key("2")
    assert view()["dismissed"] == ["watchmaker"]


@pytest.mark.parametrize("size", ["desktop", "smallest"])
def test_cards_are_picked_for_nothing_and_burned_together(tabs, served, client, size):
    tab = tabs(size)
    view = at_the_fence(tab, served, client)
    pick(tab, "KH", "QH", "KS", "KS", "JD")
    expect(tab.page.locator("[data-key=L]")).to_be_hidden()
    assert tab.text("[data-key=burn] > span") == "Burn these 3 for 18 Cut"
    tab.check()
    tab.press("Keep")
    assert len(view()["deck"]) == 52
    pick(tab, "KH", "QH")
    tab.press("Burn these 2")
    assert (view()["cut"], {"KH", "QH"} & set(view()["deck"])) == (111, set())
    expect(tab.page.locator("[data-key=L]")).to_be_visible()
    pick(tab, "JD")
    assert tab.text("[data-key=burn] > span") == "Burn J♦ for 9 Cut"
    assert not tab.open(tab.page.url).page.locator("[aria-pressed=true]").count()


def test_a_second_tap_on_burn_does_not_leave_the_fence(tabs, served, client):
    tab = tabs("smallest")
    view = at_the_fence(tab, served, client)
    pick(tab, "KH")
    tab.tap_twice(tab.page.locator("[data-key=burn]"), 300)
    assert (view()["phase"], len(view()["deck"])) == ("fence", 51)


@pytest.mark.parametrize(
    ("changes", "why"),
    [
        ({"fence": {"burn_price": 50}}, "Your 120 Cut pays for 2 burns."),
        ({"limits": {"min_playing_cards": 50}}, "The deck keeps at least 50"),
    ],
)
def test_no_more_can_be_picked_than_can_be_burned(tabs, served, client, changes, why):
    tab = tabs()
    at_the_fence(tab, served, client, **changes)
    pick(tab, "KH", "QH", "JH")
    expect(tab.page.locator("#toast")).to_contain_text(why)
    expect(tab.page.locator("[aria-pressed=true]")).to_have_count(2)


def test_each_press_picks_another_copy_and_then_puts_them_back(tabs, served, client):
    tab = tabs()
    view = at_the_fence(tab, served, client)
    tab.press("Buy the 10 of spades")
    pick(tab, "10S", "10S", "10S")
    expect(tab.page.locator("[data-key=burn]")).to_be_hidden()
    pick(tab, "10S", "10S")
    tab.key("b")
    assert "10S" not in view()["deck"]
