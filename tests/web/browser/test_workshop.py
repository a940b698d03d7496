"""From an idea to a verdict, and on to a finished game with a guest, in the browser alone."""

import pytest
from playwright.sync_api import expect

from tests.web.browser.fit import NAMES, Fitting

pytestmark = pytest.mark.slow

SLOW_MS = 240_000
"""A first trial may have to compile."""


def field(tab, place):
    return tab.page.locator(f"[name='{place}']")


def type_in(tab, **typed):
    for place, text in typed.items():
        field(tab, place).fill(text)
    return tab.settle()


def verdict(tab):
    tab.press("Try it")
    tab.page.wait_for_selector("#trial .summary", timeout=SLOW_MS)
    return tab.text("#trial")


def test_from_an_idea_to_a_finished_game_with_a_guest(tabs):
    host, guest = tabs().open("/"), tabs("phone")
    host.press("Change the rules").page.locator("#workshops a").first.click()
    type_in(host, sides="10", **{"options:rounds": "1"}).check()
    assert "played by the bot called best" in verdict(host)
    host.check()
    host.page.locator("#trial [data-play]").click()
    host.page.wait_for_url("**/new/lockin?*")
    assert "10 (published: 6)" in host.text("#house")
    host.page.get_by_label("Who plays seat 2").select_option("open")
    host.page.get_by_label("Name for seat 1").fill("Ada")
    host.press("Invite friends").at_table()
    guest.open(host.page.locator(".handout input").first.input_value())
    assert "10 (published: 6)" in guest.text("main")
    guest.page.get_by_label("Your name").fill("Ben")
    guest.page.keyboard.press("Enter")
    guest.at_table()
    host.press("Start")
    for tab in (host, guest):
        tab.page.wait_for_selector("body[data-match]:not([data-match=''])")
        assert "House rules" in tab.text("body")
        tab.prefer(speed="instant")
        tab.play_on()
    for tab in (host, guest):
        assert any(title.startswith("●") for title in tab.titles_to_the_end())


def test_a_bad_value_stays_with_its_message_through_a_reload(tabs):
    tab = type_in(tabs("phone").open("/workshop/lockin"), sides="d8", dice="7")
    tab.page.reload()
    expect(field(tab, "sides")).to_have_value("d8")
    expect(field(tab, "dice")).to_have_value("7")
    tab.press("Try it")
    expect(field(tab, "sides")).to_be_focused()
    assert "Give a whole number from 2 to 20, not 'd8'." in tab.text("[data-key=sides]")
    tab.check()
    tab.page.locator("[data-forget=sides]").click()
    expect(field(tab, "sides")).to_have_value("6")
    assert "1 change" in tab.text("#status")


def test_what_is_typed_before_the_script_comes_is_not_lost(tabs):
    tab, held = tabs(), []
    tab.intercept("**/workshop.js", lambda route: held.append(route))
    tab.page.goto("/workshop/lockin", wait_until="commit")
    field(tab, "sides").fill("8")
    while not held:
        tab.page.wait_for_timeout(50)
    held[0].continue_()
    expect(tab.page.locator("#differences")).to_contain_text("8 (published: 6)")


def test_a_slow_answer_does_not_undo_what_was_typed_since(tabs):
    tab, held = tabs().open("/workshop/lockin"), []
    tab.intercept("**/check", lambda route: held.append(route), times=1)
    field(tab, "sides").fill("1")
    while not held:
        tab.page.wait_for_timeout(50)
    field(tab, "sides").press_sequentially("2")
    with tab.page.expect_response("**/check"):
        held[0].continue_()
    assert field(tab.settle(), "sides").input_value() == "12"
    assert "12 (published: 6)" in tab.text("#differences")


def test_a_house_is_kept_downloaded_deleted_and_uploaded(tabs, tmp_path):
    tab = type_in(tabs().open("/workshop/lockdice"), sides="8", **{"options:players": "3"})
    tab.page.get_by_label("Its name").fill("Big pins")
    tab.press("Keep")
    expect(tab.page.locator("#differences")).to_contain_text("Kept as Big pins")
    expect(field(tab, "options:players")).to_have_value("3")
    with tab.page.expect_download() as download:
        tab.press("Download")
    download.value.save_as(file := tmp_path / download.value.suggested_filename)
    tab.press("Open or upload a house").press("Delete Big pins").press("Delete Big pins")
    tab.page.wait_for_url("**/workshop/lockdice")
    assert field(tab.settle(), "sides").input_value() == "6"
    tab.press("Open or upload a house").page.locator("#upload").set_input_files(file)
    expect(tab.page.locator("#differences")).to_contain_text("Kept as Big pins")
    assert field(tab, "sides").input_value() == "8"


def test_a_kept_house_that_is_changed_and_named_anew_is_kept_twice(tabs):
    tab = tabs().open("/workshop/lockin")
    for name, sides, button in (("Eights", "8", "Keep"), ("Tens", "10", "Keep as a copy")):
        tab.page.get_by_label("Its name").fill(name)
        type_in(tab, sides=sides).press(button)
        expect(tab.page.locator("#differences")).to_contain_text(f"Kept as {name}")
        tab.page.wait_for_load_state()
    tab.press("Open or upload a house").press("Eights")
    expect(field(tab, "sides")).to_have_value("8")


def test_a_crew_member_is_added_with_an_effect(tabs):
    tab = tabs().open("/workshop/lockwork")
    tab.page.get_by_label("A new crew member").fill("The Forger")
    tab.press("Add the crew member")
    expect(field(tab, "crew.forger.price")).to_be_focused()
    type_in(tab, **{"crew.forger.price": "30"})
    tab.page.locator("[data-adds-field]").first.select_option("crew.forger.effect.hand_add")
    type_in(tab, **{"crew.forger.effect.hand_add": "2"}).check()
    assert "The Forger" in tab.text("#differences")
    tab.press("Play it").page.wait_for_url("**/new/lockwork?*")
    tab.press("Start").at_table()
    assert "House rules" in tab.text("body")


def test_cancel_leaves_the_form_as_it_was(tabs):
    tab = type_in(tabs().open("/workshop/lockwork"), **{"limits.hand": "6"})
    tab.press("Try it")
    with tab.page.expect_request(lambda request: request.method == "DELETE"):
        tab.press("Cancel")
    expect(tab.page.locator("#trial")).to_be_hidden()
    assert field(tab, "limits.hand").input_value() == "6"


def test_a_house_chosen_in_set_up_keeps_the_other_choices(tabs):
    tab = tabs().open("/new/lockin")
    tab.page.get_by_label("Name for seat 1").fill("Ada")
    tab.press("Choose a house").press("Fair seats")
    expect(tab.page.locator("#house")).to_contain_text("published")
    expect(tab.page.get_by_label("Name for seat 1")).to_have_value("Ada")


def test_the_workshop_fits_every_screen(served, tabs):
    fitting, buttons = Fitting(served, tabs), (".dock .btn", "#status > *")
    for game in ("lockin", "lockdice", "lockwork", "crib"):
        fitting.check_page(f"workshop-{game}", f"/workshop/{game}", *buttons)
    typed = {"pair": "5", "fifteen": "1"}
    page = fitting.host.post("/api/workshop/crib/keep", edition=1, name=NAMES[0], typed=typed)[
        "page"
    ]
    set_up = page.replace("workshop", "new")
    fitting.check_page("workshop-set-up", set_up, ".dock .btn", "#house h2")
    steps = {
        "houses": (page, lambda tab: tab.press("Open or upload"), "dialog h2"),
        "verdict": (page, verdict, ".ends .btn"),
        "problem": ("/workshop/lockin", lambda tab: type_in(tab, dice="many"), "#status > *"),
        "entry": ("/workshop/lockwork", lambda tab: tab.press("The Muscle"), ".dock .btn"),
        "trying": ("/workshop/lockwork?house=forger", try_slowly, "#cancel"),
    }
    for phase, (place, first, shown) in steps.items():
        fitting.check_page(f"workshop-{phase}", place, shown, first=first)
    assert not fitting.faults


def try_slowly(tab):
    tab.press("Try it").page.wait_for_selector("#cancel")
