"""The strategy card's page, on a screen and on paper."""

import re

import httpx
import pytest

from pipsmith.games.lockin.web import card_routes
from tests.web.served import DIRECT

_SMALL_CONTROLS = """() => [...document.querySelectorAll('a, button, select')]
  .filter((each) => each.checkVisibility({opacityProperty: true}))
  .filter((each) => Math.min(each.offsetWidth, each.offsetHeight) < 44)
  .map((each) => each.outerHTML)"""
_INKS = """() => [...new Set([...document.querySelectorAll('html, body, main, main *')]
  .map((each) => getComputedStyle(each))
  .flatMap((style) => [style.backgroundColor, style.backgroundImage]))]"""


def get(served, query=""):
    """As someone who is not a visitor."""
    return httpx.get(f"{served.url}/lockin/card{query}", timeout=60, **DIRECT)


def test_the_page_has_the_terminal_s_words_and_figures(tabs, run):
    tab = tabs().open("/lockin/card")
    terminal = run("solve lockin").out.partition("Strategy card")[2]
    sentences = " ".join(line for line in terminal.splitlines() if line[:1].isalpha())
    shown = tab.page.locator("main p:not(.cap)").all_inner_texts()
    assert " ".join(shown).split() == sentences.split()
    assert "0.004 points" in sentences
    assert "1.65 fewer games in 100" in sentences
    rows = [row.split() for row in tab.page.locator("tr").all_inner_texts()]
    assert rows == [line.replace("│", "").split() for line in re.findall("│.*", terminal)]
    assert rows[4] == ["4", "3", "2", "1", "stop"]


def test_a_card_is_solved_once_by_a_worker_and_makes_nobody_a_visitor(served, monkeypatch):
    jobs, run = [], served.site.pool.run
    monkeypatch.setattr(card_routes, "_cards", {})
    monkeypatch.setattr(
        served.site.pool, "run", lambda *job, **how: jobs.append(how) or run(*job, **how)
    )
    first, again = get(served, "?rounds=2"), get(served, "?rounds=\uff12")
    assert "Lock In · 2 rounds" in first.text
    assert (again.text, jobs) == (first.text, [{"coach": "lockin"}])
    assert not first.cookies


def test_a_length_that_no_game_has_is_refused(served):
    for rounds in ("0", "21", "five"):
        answer = get(served, f"?rounds={rounds}")
        assert answer.is_client_error
        assert "rounds" in answer.text


@pytest.mark.parametrize("rounds", [1, 5, 20])
def test_it_prints_on_one_sheet_in_black_on_white(tabs, rounds):
    page = tabs().open(f"/lockin/card?rounds={rounds}").page
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == 1
    assert ("A number means" in page.inner_text("main")) == (rounds > 1)
    page.emulate_media(media="print")
    assert page.inner_text("body") == page.inner_text("main")
    assert sorted(page.evaluate(_INKS)) == ["none", "rgba(0, 0, 0, 0)"]
    colours = "all => all.map((each) => getComputedStyle(each).color)"
    assert set(page.locator("main article *").evaluate_all(colours)) == {"rgb(0, 0, 0)"}


@pytest.mark.parametrize("size", ["desktop", "smallest"])
def test_from_setting_up_for_real_dice_to_printing_a_longer_game_s_card(tabs, size):
    tab = tabs(size).open("/new/lockin?way=dice")
    tab.check()
    tab.press("Strategy card").page.wait_for_url("**/lockin/card")
    tab.page.get_by_label("Rounds").select_option("20")
    tab.page.wait_for_url("**/lockin/card?rounds=20*")
    assert "Rounds 1–17" in tab.text("thead")
    tab.check()
    assert size == "desktop" or tab.page.evaluate(_SMALL_CONTROLS) == []
    tab.page.evaluate("() => { window.print = () => { window.printed = true; }; }")
    assert tab.press("Print").page.evaluate("window.printed")


def test_the_rules_lead_to_it_and_other_games_offer_none(client):
    assert 'href="/lockin/card"' in client.http.get("/rules/lockin").text
    assert "To print" not in client.http.get("/new/lockdice").text
