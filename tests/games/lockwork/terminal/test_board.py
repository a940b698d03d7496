"""Lockwork's table in the terminal, played through a pipe."""

import json

import pytest

from tests.games.lockwork.web.houses import short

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
