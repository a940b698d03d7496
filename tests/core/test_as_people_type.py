"""Dice, cards, names and records in the forms that people give them, and in any form at all."""

import json
from functools import cache
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import pipsmith
from pipsmith.core.match import replay
from pipsmith.core.record import Record
from pipsmith.core.typed_dice import read_dice
from pipsmith.games.lockdice.coach.layout import read_pins
from pipsmith.games.lockwork.coach.reckoning import Told, crack_of, reckoned
from pipsmith.games.lockwork.rules.cards import RANK, read_card
from tests.core.test_any_input import GAMES, WORDS, at_worst_refused, repeatable, text, values
from tests.core.test_notation import at

ROLL = '{"format": 1, "game": "crib", "moves": ["roll"]}'

pieces = st.sampled_from([*WORDS, "of", "king", "spades", " ", " ", ",", ";", ".", "-"])
typing = st.lists(pieces | text, max_size=8).map("".join)


@pytest.mark.parametrize(
    ("position", "typed", "meant"),
    [
        ("crib dice", "dice 10,5,3,6,0", "dice 10 5 3 6 10"),
        ("crib dice", "dice 10; 5; 3; 6; 4", "dice 10 5 3 6 4"),
        ("crib dice", "dice \uff11\uff10\uff0c\uff15\u30003 6 4", "dice 10 5 3 6 4"),
        ("choosing", "\ufefflock\u200b 4\u200e", "lock 4"),
        ("choosing", "lock\u00a0\u0664\u3164", "lock 4"),
        ("crib dice", "dice 10\u30015\u060c3 6 4\ufe0f", "dice 10 5 3 6 4"),
        ("hand", "play A \u2665", "play AH"),
        ("hand", "play A\u2764\ufe0f", "play AH"),
        ("hand", "play 10 s", "play 10S"),
        ("hand", "play Ace of Hearts", "play AH"),
        ("dealing", "draw 10 of spades, a \u2665 3h 2 c chalk", "draw 10S AH 3H 2C chalk"),
    ],
)
def test_a_move_is_read_from_any_keyboard(position, typed, meant):
    assert str(at(position).parse(typed)) == meant


def test_a_power_is_not_read_as_more_digits():
    assert pipsmith.Move.read("number 10\u00b2").words == ("10^2",)


@pytest.mark.parametrize("typed", ["\uff14\u2212\uff11", "4\u200b\u20131", "4\uff0c\uff0e\u30011"])
def test_real_dice_are_read_as_pasted(typed):
    assert read_dice(pipsmith.Roll(3, 6, unseen=2), typed) == "dice 4 ? 1"


def test_a_hand_and_crew_are_read_as_they_are_spoken():
    told = Told(40, 2, 5, "kh K\u2665,Wax Impression", crew="The Muscle, cat", last="9 \u2665")
    crack = crack_of(told, pipsmith.new("lockwork").house)
    assert (crack.hand, crack.in_force) == (("KH", "KH", "wax-impression"), ("muscle", "cat"))
    assert crack.line[-1].card == "9H"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (f"```json\n{ROLL}\n```", "remove the ``` lines"),
        (f"// Tuesday\n{ROLL}", "cannot hold comments"),
        (ROLL.replace("]", ",\n]"), "remove the comma"),
        (ROLL.replace("}", ", }"), "remove the comma"),
        (ROLL.replace('"roll"', "'roll'"), "straight double quotes"),
        (ROLL.replace('"roll"', "\u201croll\u201d"), "straight double quotes"),
        (ROLL[:-2], "cut short"),
        (ROLL.replace(",", "", 1), "Expecting ',' delimiter"),
    ],
)
def test_a_record_that_is_not_json_is_told_why(content, cause):
    with pytest.raises(pipsmith.BadRecord, match=cause):
        Record.decode(content.encode())


def test_an_array_is_no_number():
    with pytest.raises(pipsmith.BadOption, match="players must be a whole number"):
        pipsmith.new("lockin", players=np.array([2, 3]))


@repeatable
@given(typing | st.text())
def test_whatever_reads_as_a_move_reads_the_same_once_written(typed):
    with at_worst_refused():
        words = len((move := pipsmith.Move.read(typed)).words)
        assert len(pipsmith.Move.read(str(move)).words) == words
        assert not str(move).isascii() or pipsmith.Move.read(str(move)) == move


@repeatable
@given(typing)
def test_any_text_as_a_card_pins_or_real_dice(typed):
    assert read_card(typed) in (None, *RANK)
    with at_worst_refused():
        assert set(read_pins(typed, 6)) <= {1, 2, 3, 4, 5, 6}
    for state in (at("opening"), at("crib dice")):
        with at_worst_refused():
            state.play(read_dice(state.chance(), typed))


@repeatable
@given(st.sampled_from(["hand", "last", "crew", "armed", "complication"]), typing)
def test_any_text_as_a_real_crack(key, typed):
    told = Told(40, 2, 5, **{"hand": "KH", key: typed})
    with at_worst_refused():
        assert reckoned(crack_of(told, pipsmith.new("lockwork").house))["moves"]


@cache
def stored(game):
    return json.loads((Path(__file__).parents[1] / f"playthroughs/{game}.json").read_bytes())


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
@repeatable
@given(data=st.data())
def test_a_real_record_with_moves_lost_repeated_or_retyped(game, data):
    moves = stored(game)["moves"][:60]
    start, lost = data.draw(st.integers(0, len(moves))), data.draw(st.integers(0, 2))
    moves[start : start + lost] = data.draw(st.lists(st.sampled_from(moves) | values, max_size=2))
    with at_worst_refused():
        assert len(list(replay(Record.read(stored(game) | {"moves": moves})))) == len(moves)
