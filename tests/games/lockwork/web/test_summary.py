"""What a run's summary says of how it was played, and a daily run's result."""

import pytest
from playwright.sync_api import expect

from pipsmith.store.matches import Matches
from pipsmith.web.boards import board_for
from tests.games.lockwork.web.houses import short
from tests.games.lockwork.web.markup import start

__all__ = ["start"]

BOARD = board_for("lockwork")
DAILY = "daily-2026-03-01"


def ending(run):
    return BOARD.picture(run.scene).ending


def fall(run):
    while run.table.state.phase != "fall":
        crack = run.table.state.crack
        plays = [move for move in crack.moves() if move.verb == "play"]
        run.play(str(max(plays, key=lambda move: crack.turn(move).dial)))
    return run.play(str(run.table.state.legal_moves()[0]))


def test_a_daily_result_has_a_mark_for_each_vault(start):
    run = start(real=False, seed=DAILY, house=short(jobs=5), hide_previews=True)
    fall(fall(run.play("call; leave")).play("call; leave"))
    assert ending(run).result.splitlines() == [
        "Lockwork daily, 1 Mar 2026",
        "Edition 1 · Heat I · The Old Firm",
        "●▲✗○○",
        "2 vaults · Score 200",
        "No hints · Previews hidden · House rules",
    ]
    assert "Previews hidden" in ending(run).tags


def test_a_won_daily_can_be_copied_at_once_and_vaults_after_the_win_are_set_apart(start):
    run = start(real=False, seed=DAILY, house=short()).play("call; leave; call")
    run.table.note_hint()
    (copy,) = run.look().having("data-copy")
    assert "\n●●\nWon, 2 vaults · Score 200\nWith hints" in copy["data-copy"]
    assert "\n●● ●\nWon, 3 vaults" in ending(run.play("leave; call; retire")).result


def test_a_daily_result_says_which_try_it_is_of_that_day_and_edition(start):
    def heading(run):
        run.table.abandon(after=run.table.number)
        return ending(run).result.splitlines()[0].removeprefix("Lockwork daily, 1 Mar 2026")

    start(real=False, seed="daily-2026-02-28")
    start(real=True, seed=DAILY)
    runs = [start(real=False, seed=DAILY, edition=edition, house={}) for edition in (1, 2, 1, 1)]
    assert list(map(heading, runs)) == ["", "", " · Try 2", " · Try 3"]


def test_another_visitors_daily_run_is_no_try_of_yours(served, client):
    rooms = [each.room("lockwork", daily=True, edition=2) for each in (served.owner(), client)]
    matches = Matches(served.site.database)
    assert [matches.earlier_tries(room["match"]["id"]) for room in rooms] == [0, 0]


def test_only_a_daily_run_has_a_result(start):
    assert not ending(start(real=False, house=short(jobs=1)).play("call; retire")).result


@pytest.mark.parametrize("edition", [1, 2])
def test_the_summary_and_its_seed_link_name_the_edition(start, edition):
    run = start(real=False, edition=edition, house={})
    run.table.abandon(after=run.table.number)
    assert ending(run).share == f"/new/lockwork?seed=1&heat=1&loadout=old-firm&edition={edition}"
    assert f"Edition {edition}" in run.look().text


def ended(client, jobs):
    room = client.room("lockwork", seed=DAILY, options={"house": short(jobs=jobs)})
    for onward in [*["leave"] * (jobs - 1), "retire"]:
        client.play(room, "call", onward)
    return room


def test_the_result_is_copied_where_there_is_no_clipboard_api(tabs, served, client):
    tab = tabs("smallest").be(served, client)
    tab.context.grant_permissions(["clipboard-read"])
    tab.open(ended(client, jobs=2)["page"]).check()
    tab.page.evaluate("""() => {
      window.realClipboard = navigator.clipboard;
      Object.defineProperty(navigator, 'clipboard', {value: undefined});
    }""")
    expect(tab.press("Copy the result").page.locator("#toast")).to_have_text("Copied.")
    assert "\n●●\nWon, 2 vaults" in tab.page.evaluate("realClipboard.readText()")


def test_a_replays_long_summary_says_that_it_goes_on(tabs, served, client):
    room = ended(client, jobs=12)
    replay = f"{room['page']}/matches/{client.match(room)['id']}/replay"
    page = tabs("smallest").be(served, client).open(f"{replay}?at=999").page
    page.get_by_role("button", name="More below").tap()
    expect(page.locator(".sum")).to_be_in_viewport()
