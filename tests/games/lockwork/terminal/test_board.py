"""Lockwork's table in the terminal, played through a pipe."""

import io
import json
from contextlib import suppress

import pytest

from pipsmith.cli.boards.scene import Leaving
from pipsmith.cli.output import new_console
from pipsmith.cli.terminal.lines import Lines
from pipsmith.cli.terminal.sitting import Playback, Sitting
from pipsmith.games.lockwork import GAME
from pipsmith.store.matches import Seat
from pipsmith.tables.table import Table
from tests.cli.test_boards import monkey_plays
from tests.games.lockwork.web.houses import (
    TO_A_FULL_FENCE,
    TO_THE_LAST_TURN,
    closing,
    second,
    short,
)

WON = ("6", "AS 2S KS 3H AD", "c")
TEN_CARDS = {"spades": [], "clubs": [], "hearts": list(range(1, 11)), "diamonds": []}


@pytest.fixture
def play(run, tmp_path):
    """What is printed, and the moves that stand."""

    def play(house, *lines, real=True):
        (path := tmp_path / "house.toml").write_text(as_toml(house))
        flags = ["--real-dice"] if real else ["--seed", "1"]
        ran = run(["play", "lockwork", "--house", path, *flags], *lines)
        return " ".join((ran.out + ran.err).split()), run("export 1").json["moves"]

    return play


def as_toml(table, within=""):
    return "".join(
        as_toml(value, f"{within}{key}.")
        if isinstance(value, dict)
        else f"{within}{key} = {json.dumps(value)}\n"
        for key, value in table.items()
    )


def whole_deck_in_hand(crew, tools=()):
    """Red cards only, so the band is out of reach."""
    house = short(crew, limits={"hand": 10})
    house["jobs"]["number_from"] = [50, 50]
    house["loadouts"]["old-firm"]["deck"] = TEN_CARDS | {"tools": list(tools)}
    return house


@pytest.mark.parametrize(
    ("tools", "keys", "move"),
    [((), ["1"], "play 10H"), ((), ["s", "1"], "slip 10H"), (["chalk"], ["1"], "use chalk")],
)
def test_a_last_card_that_fails_asks_first(play, run, tools, keys, move):
    house = whole_deck_in_hand("cat runner", tools)
    earlier = "1" * (9 + len(tools))
    out, moves = play(house, *earlier, *keys, real=False)
    assert "leaves you no cards, outside the band" in out
    assert move not in moves
    run("resume", *keys, "y")
    assert run("export 1").json["moves"][-1] == move


def test_an_eleventh_card_in_the_hand_has_a_key(play):
    _, moves = play(whole_deck_in_hand("cat runner", ["chalk"]), "a", real=False)
    assert moves[-1] == "use chalk"


def test_the_last_of_many_offers_is_named_and_is_a_few_pages_on(play):
    house = short(fence={"crew_offers": 10, "tool_offers": 6, "card_offers": 12})
    out, moves = play(house, "c", *"mmmm", "4", real=False)
    assert "K♣" in out.partition("More: ")[2].partition("Buy by number")[0]
    assert moves[-1] == "buy KC"


def test_a_key_pressed_twice_buys_one_thing(play):
    out, moves = play(short(), "c", "3", "3", real=False)
    assert sum(move.startswith("buy") for move in moves) == 1
    assert "you have it" in out


def test_a_won_run_of_real_cards_retires_with_no_draws_and_names_no_next_job(play):
    out, moves = play(short(jobs=1), *WON, "retire", "y")
    assert moves[-1] == "retire"
    assert "Won · 1 vault opened" in out
    assert "· Job 2" not in out


@pytest.fixture
def sit(matches, capsys, monkeypatch):
    """Keys pressed after a script of real cards: what is printed, and the moves that they make."""
    monkeypatch.setenv("COLUMNS", "80")

    def sit(script, *keys, **options):
        setup = GAME.set_up({"house": second()} | options)
        table = Table.start(matches, setup, [Seat("You")], real_dice=True)
        table.play(*script.split("; "), after=table.number)
        before = len(table.steps)
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{key}\n" for key in keys)))
        with suppress(Leaving):
            Sitting(table, Lines(new_console()), Playback(pace=0, auto=False)).play()
        out = " ".join("".join(capsys.readouterr()).split())
        return out, [str(step.move) for step in table.steps[before:]]

    return sit


@pytest.mark.parametrize(
    ("keys", "moves"),
    [
        (["8"], ["buy KC"]),
        (["3", "b"], ["dismiss watchmaker", "buy painter"]),
        (["3", "3", "esc"], []),
        (["g", "e", "3"], ["dismiss courier", "buy painter"]),
        (["b", "kh, q♥ 10 d"], ["burn KH", "burn QH", "burn 10D"]),
        (["b", "kh qx"], []),
    ],
)
def test_keys_at_a_fence_of_eight_wares_and_a_full_rail(sit, keys, moves):
    assert sit(TO_A_FULL_FENCE, *keys)[1] == moves


OPENED = "draw 6; draw AS 2S KS 3H AD; play AS; draw 9C"


def test_a_card_shows_its_chain_and_a_call_who_adds_to_it(sit):
    out, _ = sit(OPENED)
    assert "Chain 0 pays 0, then 2, 6, 12 · Courier +20" in out
    assert all(words in out for words in ("chain 2 +2", "+8 → 13", "Turncoat"))


def test_with_previews_hidden_no_card_says_where_it_lands_or_warns(sit):
    out, _ = sit(OPENED, hide_previews=True)
    assert not any(word in out for word in ("→", "ALARM", "✓", "chain"))
    assert "Links: Twin ×3, Smooth ×2" in out
    assert sit(OPENED, "3", hide_previews=True)[1] == ["play KS"]


@pytest.mark.parametrize(
    ("turns", "words"),
    [(0, "band. 6 turns left."), (5, "Only 1 turn left!"), (6, "No turns are left: the alarm")],
)
def test_a_line_that_never_stops_counts_the_turns_left(sit, turns, words):
    out, _ = sit("; ".join(TO_THE_LAST_TURN[: turns + 1]), house=closing())
    assert words in out
    assert ("too late" in out) == (turns == 6)


def test_the_crew_page_lists_each_link_in_force_once(sit):
    out, _ = sit(OPENED, "i", house=second("tailor painter"))
    assert "Twin ×3 same rank Smooth ×3 same suit Shade ×1 same colour Tools" in out


def test_the_summary_says_who_was_let_go_and_that_previews_were_hidden(sit):
    script = f"{TO_A_FULL_FENCE}; dismiss courier; retire"
    out, _ = sit(script, house=second(jobs=1), hide_previews=True)
    assert "Let go The Courier" in out
    assert "Edition 1 · Previews hidden" in out


def test_a_daily_run_ends_with_its_result(run, tmp_path):
    (path := tmp_path / "house.toml").write_text(as_toml(short(jobs=3)))
    command = ["play", "lockwork", "--house", path, "--seed", "daily-2026-03-01"]
    out = run(command, "c", "l", "x", "y").out
    assert "Lockwork daily, 1 Mar 2026\nEdition 1 · Heat I · The Old Firm\n●✗○\n1 vault" in out
    assert "Lockwork daily, 1 Mar 2026 · Try 2\n" in run(command, "x", "y").out


@pytest.mark.slow
@pytest.mark.parametrize("hidden", [False, True])
@pytest.mark.parametrize("real", [False, True])
def test_every_screen_of_edition_2_fits_80_by_24(matches, hidden, real):
    house = second(jobs=8, band=60, tools=["nitro", "magnet"], cut={"standing": 300})
    options = {"house": house, "hide_previews": hidden}
    assert monkey_plays(matches, "lockwork", options, real, questions=300).state.job > 2
