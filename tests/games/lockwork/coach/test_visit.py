"""A visit to the Fence is judged by what it ends with."""

from itertools import permutations

import pytest

import pipsmith
from pipsmith.coach import story
from pipsmith.coach.advice import advise
from pipsmith.coach.review import review
from pipsmith.core.record import Record
from pipsmith.core.state import replace
from pipsmith.games.lockwork import GAME
from pipsmith.games.lockwork.rules.cards import card_of
from pipsmith.games.lockwork.rules.run import Hired
from tests.games.script import steps

QA1 = (
    "play 10C; play 2C; play JS; call; buy chalk; burn KH; leave; play 6H; play 7D; play 3D; "
    "play 9S; play 5S; play 5C; fall cat; play QC; play JS; call; play QD; play JC; play 9D; call"
)


def arriving(offers, *, cut=150, job=3, complication="time-lock", **fields):
    """The Painter is as dear as ever, and worth far more than noise could hide."""
    house = {"crew": {"painter": {"effect": {"standing_add": 40}}}}
    first = pipsmith.new("lockwork", edition=2, house=house)
    offers = tuple(offers.split())
    here = {"job": job, "complication": complication, "cut": cut, "offers": offers}
    return replace(first, phase="fence", **here, **fields)


def rail(names):
    return tuple(map(Hired, names.split()))


def error(state, trades):
    total = 0
    for text in (*trades, "leave"):
        total += advise(GAME, state).loss(state.parse(text))
        state = state.play(text)
    return total


def best_visit(state):
    trades = []
    while (move := advise(GAME, state).moves[0].move).verb != "leave":
        trades.append(str(move))
        state = state.play(move)
    return trades, state


def test_a_burn_before_the_recruit_is_no_blunder():
    match = pipsmith.Match("lockwork", seed="qa1")
    for move in steps(QA1):
        match.play(move)
    assert error(match.state, ["burn QH", "buy socialite"]) == 0
    assert error(match.state, ["buy socialite", "burn QH"]) == 0
    assert error(match.state, []) > 60


def test_a_poor_visit_loses_the_same_in_any_order():
    state = arriving("painter electrician crowbar 2S", cut=160)
    orders = permutations(["buy electrician", "burn KS", "buy crowbar"])
    first, *others = (error(state, trades) for trades in orders)
    assert first > 60
    assert others == pytest.approx([first] * 5)


def test_the_best_visit_loses_nothing_in_any_order_and_is_told_at_the_start():
    state = arriving("painter shim 2S", cut=160)
    trades, _ = best_visit(state)
    assert trades[0] == "buy painter"
    assert len(trades) > 1
    assert error(state, trades) == error(state, trades[::-1]) == 0
    then = advise(GAME, state).moves[0].reason.partition(" Then ")[2]
    assert all(state.house.name(trade.split()[1]) in then for trade in trades[1:])


def test_the_error_falls_on_the_trade_that_puts_the_recruit_out_of_reach():
    advice = advise(GAME, state := arriving("painter nitro", cut=150))
    assert advice.loss(state.parse("burn KH")) == 0
    assert advice.loss(state.parse("buy nitro")) > 60


def test_a_hint_ranks_trades_that_are_too_close_to_count_as_errors():
    advice = advise(GAME, arriving("painter 2S", cut=170))
    close = [each.facts["behind"] for each in advice.moves if not advice.loss(each.move)]
    assert close == pytest.approx(sorted(close))
    assert close[0] == 0 < close[-1]


def test_a_full_rail_makes_room_for_a_better_member():
    state = arriving("painter", rail=rail("cat locksmith electrician runner listener"))
    assert best_visit(state)[0][:2] == ["dismiss electrician", "buy painter"]
    assert error(state, ["dismiss runner"]) > error(state, [])


@pytest.mark.slow
def test_a_rich_visit_leaves_a_deck_that_can_reach_the_last_vault():
    deck = tuple(card_of(rank, suit) for suit in ("spades", "clubs") for rank in range(1, 10))
    crew = rail("painter acrobat gambler")
    _, left = best_visit(
        arriving("", cut=2000, job=8, complication="guard-rotation", deck=deck, rail=crew)
    )
    assert sum(int(card[:-1].replace("A", "1")) for card in left.deck) * 2 + 8 > 120


def reviewed(trades, tmp_path):
    match = pipsmith.Match("lockwork", seed="qa1")
    for move in (*steps(QA1), *trades, "leave"):
        match.play(move)
    match.save(tmp_path / "run.json")
    whole = review(Record.open(tmp_path / "run.json"))
    moves = [each for each in whole.moves if each.move.verb != "draw"]
    return whole, moves[-len(trades) - 1 :]


@pytest.mark.slow
def test_a_review_gives_a_visit_one_grade_and_tells_the_whole_of_it(tmp_path):
    trades = ["burn KS", "buy crowbar", "burn QS"]
    (one, visit), (other, _) = (reviewed(order, tmp_path) for order in (trades, trades[::-1]))
    assert one.grades(0) == other.grades(0)
    assert one.error(0) == pytest.approx(other.error(0))
    assert [each.grade for each in visit] == ["blunder", None, None, None]
    assert story.decision(visit[0], one).startswith(
        "Blunder: Player 1 plays 'burn KS', 'buy crowbar', 'burn QS' and 'leave'. A better way"
    )
