"""In Chromium, on a slow or broken link: no edit is lost, and the page shows what is saved."""

import pytest
from playwright.sync_api import expect

from tests.games.crib.web.test_browser import field, shows

SLOW = 0.3


@pytest.fixture
def room(client):
    return client.room("crib", name="Gus")


@pytest.fixture
def api(room):
    return f"/api{room['page']}"


@pytest.fixture
def tab(served, client, tabs, relay, room, api):
    client.post(f"{api}/foes", name="Goblin", defence=12, shown="defence")
    client.post(f"{api}/foes", name="Ogre", defence=15)
    client.post(f"{api}/characters", name="Vex", virtues={"Might": 2}, modifier=2)
    return tabs().be(served, client).open(relay.url + room["page"])


def goblin(tab):
    row = tab.press("Foes").page.get_by_role("form", name="Goblin")
    return [row.locator(f"[name={name}]") for name in ("name", "defence", "shown")]


def holds(box, value):
    expect(box).to_have_value(value, timeout=60_000)


def lose_the_answer(route):
    route.fetch()
    route.abort()


def test_a_foes_changes_are_all_saved_and_a_refusal_takes_back_only_its_own(
    client, relay, tab, api
):
    name, defence, shown = goblin(tab)
    defence.fill("21")
    relay.delay = SLOW
    defence.press("Tab")
    shown.select_option("name")
    name.fill("ogre")
    defence.fill("22")
    shows(tab, "#toast", "already a foe")
    assert [box.input_value() for box in (name, defence, shown)] == ["Goblin", "22", "name"]
    name, defence, shown = goblin(tab.key("Escape"))
    assert [box.input_value() for box in (name, defence, shown)] == ["Goblin", "22", "name"]
    assert client.get(f"{api}/foes")[0].items() >= {"defence": 22, "shown": "name"}.items()


def test_a_foes_row_catches_up_with_the_server(client, tab, api):
    name, defence, shown = goblin(tab)
    name.wait_for()
    client.ask("PATCH", f"{api}/foes/{client.get(f'{api}/foes')[0]['id']}", {"defence": 30})
    tab.intercept("**/foes/*", lose_the_answer, times=1)
    shown.select_option("verdict")
    holds(defence, "30")
    assert shown.input_value() == "verdict"


def test_every_quick_tap_counts_for_the_roll_that_follows(client, relay, tab, api):
    relay.delay = SLOW
    tab.control("Raise Vex").click(click_count=3)
    tab.control("Lower Vex").click()
    shows(tab.press("Roll Other 0 as Vex"), ".logged", "+4")
    shows(tab, ".stepper", "+0")
    assert client.get(f"{api}/characters")[0]["modifier"] == 0


def test_saving_a_character_leaves_a_spent_bonus_spent(client, tab, api):
    tab.page.get_by_title("Change Vex").click()
    field(tab, "Virtue 2").fill("Might")
    client.post(f"{api}/rolls", character=client.get(f"{api}/characters")[0]["id"])
    tab.press("Save")
    assert "already a virtue" in field(tab, "Virtue 2").evaluate("box => box.validationMessage")
    field(tab, "Virtue 2").fill("Guile")
    shows(tab.press("Save"), ".picks", "Guile")
    (vex,) = client.get(f"{api}/characters")
    assert (vex["virtues"], vex["modifier"]) == ({"Might": 2, "Guile": 1}, 0)


@pytest.mark.parametrize("late", [False, True])
def test_a_roll_whose_answer_is_lost_is_not_asked_for_again(client, tab, api, late):
    def lose(route):
        body = route.request.post_data_json
        if late:
            route.abort()
            shows(tab, "#toast", "If that got through")
        client.post(f"{api}/rolls", **body)
        if not late:
            tab.page.wait_for_selector(".logged")
            route.abort()

    field(tab, "For what").fill("Pick the lock")
    tab.intercept("**/rolls", lose)
    tab.press("Roll at rank 0")
    holds(field(tab, "For what"), "")
    assert not tab.text("#toast")
    assert len(client.get(f"{api}/rolls")) == 1


def test_a_roll_that_never_arrives_keeps_its_terms(tab):
    field(tab, "For what").fill("Pick the lock")
    tab.intercept("**/rolls", lambda route: route.abort())
    shows(tab.press("Roll at rank 0"), "#toast", "If that got through")
    assert field(tab, "For what").input_value() == "Pick the lock"


def test_all_odds_answers_for_what_is_typed_and_has_its_own_fields(tab):
    field(tab, "Target").fill("12")
    field(tab, "Modifier").fill("1")
    shows(tab.press("All odds"), "#sheet", "86% of rolls can reach 12")
    sheet = tab.page.locator("#sheet")
    sheet.get_by_label("Modifier").fill("")
    sheet.get_by_label("Target", exact=True).fill("11")
    shows(tab.key("Enter"), "#sheet", "86% of rolls can reach 11")
    sheet.get_by_label("Target", exact=True).fill("")
    sheet.get_by_role("button", name="Rank 4").click()
    shows(tab, "#sheet", "18.5 on average").check()
