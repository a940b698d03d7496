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


@pytest.mark.parametrize("onward", ["tab", "label"])
def test_players_are_never_sent_a_defence_that_is_changed_and_then_hidden(
    served, client, tabs, room, api, tab, onward
):
    pat, player, frames = served.client(), tabs(), []
    pat.join(client, room, "Pat")
    player.page.on(
        "websocket", lambda socket: socket.on("framereceived", lambda it: frames.append(it))
    )
    player.be(served, pat).open(room["page"])
    _, defence, shown = goblin(tab)
    # However busy the machine, the choice comes at once.
    tab.page.clock.pause_at(tab.page.evaluate("Date.now()") / 1000 + 60)
    defence.fill("21")
    if onward == "tab":
        defence.press("Tab")
    else:
        shown.locator("..").click(position={"x": 5, "y": 5})
    shown.select_option("name")
    shows(player, "[name=foe]", "Goblin (hidden)")
    assert "Goblin (hidden)" in "".join(frames)
    assert "Goblin (21)" not in "".join(frames)
    assert client.get(f"{api}/foes")[0].items() >= {"defence": 21, "shown": "name"}.items()


@pytest.mark.parametrize("then", ["waits", "moves on", "shuts the sheet", "leaves"])
def test_a_defence_that_is_changed_alone_is_saved(served, client, tabs, room, tab, then):
    other = tabs().be(served, client).open(room["page"])
    name, defence, _ = goblin(tab)
    if then != "waits":
        tab.page.clock.pause_at(tab.page.evaluate("Date.now()") / 1000 + 60)
    defence.fill("21")
    defence.press("Tab")
    if then == "moves on":
        name.focus()
    elif then == "shuts the sheet":
        tab.page.keyboard.press("Escape")
    elif then == "leaves":
        tab.page.goto("/")
    shows(other, "[name=foe]", "Goblin (21)")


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


def test_the_odds_of_the_last_roll_and_of_the_next_say_which_they_are(tab):
    shows(tab, ".odds h2", "The odds at rank")
    field(tab, "Target").fill("11")
    shows(
        tab.press("Roll Might 2 as Vex"), ".odds h2", "This roll's odds Rank 2 with +2, target 11"
    )
    shows(tab.press("Keep"), ".odds h2", "Last roll's odds Rank 2 with +2, target 11")
    tab.page.wait_for_selector('.chance[data-words="Next roll, rank 2: 86% to succeed"]')


def test_a_phone_shows_each_die_to_tap_once(served, client, tabs, room, api):
    client.post(f"{api}/rolls", rank=2, dice=[10, 5, 3, 6, 4, 6, 9])
    page = tabs("smallest").be(served, client).open(room["page"]).page
    expect(page.locator(".fallen .kite:visible")).to_have_count(2)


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
