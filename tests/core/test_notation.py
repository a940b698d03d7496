import pytest

import pipsmith
from tests.conformance import check_message
from tests.games.script import play, refusal

POSITIONS = {
    "opening": ("lockin", {}, "roll"),
    "choosing": ("lockin", {}, "roll; dice 4 4 1 6 2 4 3 3 1"),
    "crib dice": ("crib", {}, "roll"),
    "swapping": ("crib", {"rank": 2}, "roll; dice 10 5 3 6 4 6 9"),
    "resolved": ("crib", {}, "roll; dice 1 2 3 4 5"),
    "anchoring": ("lockdice", {}, "dice 1; dice 1 2; dice 1 2 3; dice 4 5 6"),
    "number": ("lockwork", {}, ""),
    "dealing": ("lockwork", {"loadout": "workshop"}, "draw 30"),
    "hand": ("lockwork", {"loadout": "workshop"}, "draw 30; draw 10S AH 4D 7C wax-impression"),
    "in band": ("lockwork", {}, "draw 30; draw KS AH 4D 7C 2C; play KS; draw 3C"),
    "falling": (
        "lockwork",
        {"loadout": "double-act"},
        "draw 30; draw KS KS 2H 3H 4H; play KS; draw 5H; play KS",
    ),
}


def at(position):
    game, options, script = POSITIONS[position]
    return play(pipsmith.new(game, **options), script)


@pytest.mark.parametrize(
    ("position", "typed", "meant"),
    [
        ("choosing", "  LOCK \t 4\r\n", "lock 4"),
        ("choosing", "lock\N{NO-BREAK SPACE}4", "lock 4"),
        ("crib dice", "Dice 0, 5,3 10 0", "dice 10 5 3 10 10"),
        ("swapping", "Swap 1 Virtue", "swap 1 virtue"),
        ("number", "DRAW 37", "draw 37"),
        ("hand", "play 10s", "play 10S"),
        ("hand", "play Ts", "play 10S"),
        ("hand", "play T♠", "play 10S"),
        ("hand", "play a♥\N{VARIATION SELECTOR-16}", "play AH"),
        ("hand", "play 4♦", "play 4D"),
        ("hand", "play 7♧", "play 7C"),
        ("hand", "use Wax Impression", "use wax-impression"),
        ("dealing", "draw wax impression ts a♥ CHALK 2c", "draw wax-impression 10S AH chalk 2C"),
        ("in band", "Call it", "call"),
        ("falling", "fall The Inside Man", "fall inside-man"),
    ],
)
def test_a_move_is_read_as_people_type_it(position, typed, meant):
    assert str(at(position).parse(typed)) == meant


@pytest.mark.parametrize(
    ("position", "text"),
    [
        ("choosing", ""),
        ("choosing", " , "),
        ("choosing", "jump"),
        ("choosing", "call"),
        ("choosing", "lock"),
        ("choosing", "lock four"),
        ("choosing", "lock 4 4"),
        ("choosing", "lock -4"),
        ("choosing", "lock \N{VULGAR FRACTION ONE QUARTER}"),
        ("choosing", "lock" + " " * 5000 + "4"),
        ("choosing", "roll 2"),
        ("choosing", "\x1b[2J\nlock"),
        ("choosing", None),
        ("choosing", 4),
        ("choosing", b"lock 4"),
        ("opening", "dice 1 2 3 4 5 6 1 2 x"),
        ("swapping", "swap virtue 1"),
        ("anchoring", "pick mine"),
        ("anchoring", "raise luck"),
        ("anchoring", "swap challenge"),
        ("hand", "play 11S"),
        ("hand", "play 10S AH"),
        ("hand", "use hammer"),
        ("in band", "call 26"),
    ],
    ids=lambda value: repr(value)[:24],
)
def test_text_that_is_no_move_anywhere_is_malformed(position, text):
    with pytest.raises(pipsmith.MalformedMove) as caught:
        at(position).play(text)
    check_message(caught.value)


@pytest.mark.parametrize(
    ("position", "text", "words"),
    [
        ("choosing", "lock 5", "Try lock 1, lock 2, lock 3, lock 4 or lock 6."),
        ("choosing", "stop", "'stop' cannot be played now."),
        ("choosing", "dice 1", "cannot be played now"),
        ("opening", "lock 4", "This roll is 9 dice"),
        ("opening", "dice 1 2 3", "This roll is 9 dice"),
        ("opening", "dice 1 2 3 4 5 6 1 2 7", "shows 1 to 6, not 7"),
        ("opening", "dice 1 2 3 4 5 6 1 2 0", "shows 1 to 6, not 0"),
        ("crib dice", "dice 1 2 3 4 11", "shows 1 to 10, not 11"),
        ("swapping", "swap 3 1", "unused augmented die"),
        ("resolved", "roll", "The game is over"),
        ("anchoring", "pick challenge", "Try anchor 1, anchor 2 or anchor 3."),
        ("number", "draw 40", "40 is not there to be drawn"),
        ("dealing", "draw AS", "a draw of 5"),
        ("dealing", "draw AS AS 2S 3S 4S", "'AS' is not there to be drawn that often"),
        ("hand", "play KS", "not in your hand"),
        ("hand", "leave", "cannot be played now"),
    ],
)
def test_a_move_out_of_place_is_illegal_and_says_what_would_be_right(position, text, words):
    with pytest.raises(pipsmith.IllegalMove) as caught:
        at(position).play(text)
    assert type(caught.value) is pipsmith.IllegalMove
    assert words in str(caught.value)


def test_a_malformed_move_is_answered_with_the_legal_ones():
    assert refusal(at("anchoring"), "anchor") == (
        "'anchor' is not a move. Try anchor 1, anchor 2 or anchor 3."
    )


def test_a_move_from_another_position_is_checked_like_text():
    assert "cannot be played now" in refusal(
        pipsmith.new("lockin"), at("choosing").legal_moves()[0]
    )


def test_events_are_no_part_of_equality():
    one, other = (at("opening").play(f"dice {dice} 2 2 2 2 2 2") for dice in ("1 2 2", "2 1 1"))
    assert one.events != other.events
    assert (one, hash(one)) == (other, hash(other))


def test_the_order_of_a_draw_means_nothing():
    state = at("dealing")
    assert state.play("draw AS 2S 3S 4S chalk") == state.play("draw chalk 4S 3S 2S AS")
