"""What a crack's prompt and par note say under a line that never stops, or cards that drift."""

import pytest

from pipsmith.games.lockwork.rules.crack import move_for
from pipsmith.games.lockwork.rules.preview import turns_to_finish
from pipsmith.web.boards import board_for
from tests.games.lockwork.web.houses import TO_THE_LAST_TURN, closing, short, with_muscle
from tests.games.lockwork.web.markup import start

__all__ = ["start"]

BOARD = board_for("lockwork")


def test_the_turns_left_are_counted_down_to_the_one_that_the_rules_refuse(start):
    run = start(house=closing()).play("draw 20; draw AS 2H 3S 4H chalk")
    seen = []
    for step in TO_THE_LAST_TURN[1:]:
        crack, markup = run.table.state.crack, run.look()
        seen.append((BOARD.picture(run.scene).crack.par.title, bool(markup.classed("urgent"))))
        assert f"{turns_to_finish(crack)} turn" in markup.text
        run.play(step)
    assert seen == [
        *[("Par 3", False)] * 3,
        *(("3 turns left", True), ("2 turns left", True), ("1 turn left", True)),
    ]
    crack, markup = run.table.state.crack, run.look()
    assert crack.turn(move_for("7S")).tripped
    assert "No turns are left: the alarm line falls through the band" in markup.text
    assert ("Too late" in markup.text, "Reach" in markup.text) == (True, False)
    assert "wherever it lands" in markup.moves["play 7S"]["data-confirm"]


def test_a_tool_that_buys_turns_is_pointed_out(start):
    house = closing()
    house["tools"] = {"chalk": {"lasts": "crack", "effect": {"par_add": 5}}}
    run = start(house=house).play("; ".join(TO_THE_LAST_TURN))
    assert "a tool can still help" in run.look().text
    assert "4 turns left" in run.play("use chalk; draw KH").look().text


def test_a_line_that_rests_sets_no_limit(start):
    assert "turns left" not in start(house=short()).play("draw 6; draw AS 2S KS 3H AD").look().text


@pytest.mark.slow
@pytest.mark.parametrize(
    ("effect", "true"),
    [
        ({}, True),
        ({"card_drift": 4, "when": {"colour": "black"}}, True),
        ({"card_drift": 25}, False),
        ({"card_drift": -5}, False),
        ({"card_drift": 25, "when": {"link": "any"}}, False),
        ({"face_value": 0}, False),
        ({"red_goes_up": True}, False),
    ],
)
def test_colours_are_said_to_give_the_direction_only_where_they_do(start, effect, true):
    run = start(house=with_muscle(effect)).play("draw 20; draw AS 2S 3S 4S 5S")
    assert ("Black turns the dial up, red down." in run.look().text) == true


def test_a_card_that_breaks_the_chain_says_so_in_a_word(start):
    script = "draw 20; draw AS 2S 9H 4D 5S; play AS; draw 6H; play 2S; draw 7H"
    assert "Chain ends" in start(house=with_muscle({})).play(script).look().text


@pytest.mark.parametrize(
    ("effect", "gist"),
    [({"tool_cut": 7}, "Each tool: +7 Cut"), ({"spare_turn_cut": 4}, "Spare turn: +4 Cut")],
)
def test_the_rail_has_words_for_pay_by_the_tool_and_by_the_turn(start, effect, gist):
    assert gist in start(house=with_muscle(effect)).play("draw 20").look().text
