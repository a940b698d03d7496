import pytest

from tests.games.lockwork.heist import before, crack, deal, easy, go
from tests.games.script import legal, refusal, told

STOCK = "draw ratchet; draw runner lookout; draw chalk shim; draw KS 8C"

PRICES = {
    "muscle": 14, "electrician": 3, "inside-man": 22, "cat": 22, "locksmith": 22, "bookie": 27,
    "socialite": 24, "lookout": 19, "listener": 20, "driver": 19, "runner": 28, "appraiser": 18,
    "crowbar": 3, "chalk": 10, "mirror": 13, "wax-impression": 10, "shim": 9, "penlight": 10,
    "KS": 11,
}  # fmt: skip
CREW, TOOLS = set(list(PRICES)[:12]), set(list(PRICES)[12:18])


def fence(**options):
    return go(easy(**{"rich": True} | options), f"call; {STOCK}")


def cost(state, move):
    state = deal(state, move.split()[1:])
    return state.view()["cut"] - state.play(move).view()["cut"]


def deck_of(**deck):
    return {"old-firm": {"deck": deck}}


def test_the_complication_is_drawn_first_and_then_crew_tools_and_cards():
    state, draws = go(easy(), "call"), []
    for move in STOCK.split(";"):
        draws.append((state.chance().count, sorted(state.chance().pool)))
        state = state.play(move)
    assert draws[1:] == [
        (2, sorted(CREW - {"muscle", "cat", "locksmith"})),
        (2, sorted(TOOLS)),
        (2, sorted(rank + suit for rank in ("8", "9", "10", "J", "Q", "K") for suit in "SC")),
    ]
    view = state.view()
    assert (view["job"], view["complication"], view["crack"]) == (2, "ratchet", None)
    assert (view["vault"]["dials"], view["vault"]["band"], view["vault"]["gap"]) == (2, 2, 2)


def test_the_fence_does_not_open_between_dials():
    assert deal(go(fence(), "leave; call")).view()["phase"] == "crack"


@pytest.mark.parametrize(("item", "price"), PRICES.items())
def test_everything_has_its_listed_price(item, price):
    loadout = "workshop" if item in ("cat", "locksmith") else "old-firm"
    only_cat = {"old-firm": {"crew": ["cat"]}}
    state = go(easy(rich=True, loadout=loadout, loadouts=only_cat), "call")
    assert cost(state, f"buy {item}") == price


@pytest.mark.parametrize(
    ("heat", "card", "burns"),
    [
        (1, 11, [1, 6, 11]),
        (2, 24, [2, 13, 24]),
        (3, 44, [4, 24, 44]),
        (4, 71, [6, 39, 71]),
        (5, 110, [10, 60, 110]),
    ],
)
def test_heat_raises_prices_and_each_burn_is_dearer(heat, card, burns):
    state = fence(heat=heat)
    assert cost(state, "buy KS") == card
    for burned, price in zip(("2H", "3H", "4H"), burns, strict=True):
        assert cost(state, f"burn {burned}") == price
        state = state.play(f"burn {burned}")


def test_burning_is_cheap_again_at_the_next_visit():
    assert cost(before(3, go(fence(), "burn 2H; burn 3H")), "burn 4H") == 1


def test_there_is_no_credit():
    state = go(fence(rich=False), "burn KH; burn KD")
    assert legal(state) == ["leave"]
    assert "it costs 10 and you have 2" in refusal(state, "buy chalk")
    assert "it costs 11 and you have 2" in refusal(state, "burn 2H")


@pytest.mark.parametrize("heat", range(1, 6))
def test_the_least_that_job_one_can_pay_buys_something_at_the_first_fence(heat):
    assert "burn KH" in legal(fence(rich=False, heat=heat))


def test_the_last_of_the_cut_can_be_spent_and_the_score_stays():
    view = fence(rich=False, cut={"standing": 9}).play("buy chalk").view()
    assert (view["cut"], view["score"]) == (0, 10)


def test_cut_left_over_is_kept():
    assert go(fence(), "buy chalk; leave").view()["cut"] == 10_009 - 10


def test_an_offer_is_bought_once_and_not_replaced():
    state = go(fence(), "buy chalk; buy KS")
    buys = {move for move in legal(state) if move.startswith("buy")}
    assert buys == {"buy lookout", "buy runner", "buy shim", "buy 8C"}
    assert "not on offer" in refusal(state, "buy chalk")


def test_unsold_offers_do_not_carry_over():
    state = go(before(3, fence()), "draw dragnet; draw bookie driver; draw mirror shim; draw 9S 9C")
    offers = {offer["id"] for offer in state.view()["fence"]["offers"]}
    assert offers == {"bookie", "driver", "mirror", "shim", "9S", "9C"}


def test_recruits_join_at_the_right_of_the_rail_and_work_at_once():
    state = go(fence(), "buy runner; buy lookout")
    assert state.view()["crew"] == ["muscle", "cat", "locksmith", "runner", "lookout"]
    assert told(state, ["You"]) == "You recruit The Lookout for 19."
    assert len(crack(deal(state.play("leave")))["hand"]) == 6


def test_a_full_rail_is_shown_crew_but_takes_nobody():
    state = before(3, go(fence(), "buy runner; buy lookout"))
    assert "rail is full" in refusal(
        deal(go(state, "draw dragnet; draw bookie driver")), "buy bookie"
    )


def test_nobody_on_the_rail_or_fallen_is_offered():
    state = before(3, go(fence(), "buy runner; leave; play 10S; fall cat"))
    pool = state.play("draw dragnet").chance().pool
    assert set(pool) == CREW - {"muscle", "cat", "locksmith", "runner"}


@pytest.mark.parametrize(("hired", "first_draw"), [(11, ("runner",)), (12, tuple(TOOLS))])
def test_a_supply_that_runs_short_offers_fewer(hired, first_draw):
    crew = [*sorted(CREW - {"runner"}), "runner"][:hired]
    house = {"limits": {"rail": 12}, "loadouts": {"old-firm": {"crew": crew}}}
    state = easy(crew={"inside-man": {"effect": {"start_add": 0}}}, **house)
    request = go(state, "call; draw ratchet").chance()
    assert (request.count, set(request.pool)) == (min(2, len(first_draw)), set(first_draw))


def test_bought_tools_and_cards_join_the_deck_even_as_duplicates():
    pool = go(fence(), "buy chalk; buy KS; leave; draw 2").chance().pool
    assert (len(pool), pool.count("chalk"), pool.count("KS")) == (54, 1, 2)


def test_no_tool_is_sold_to_a_deck_that_holds_eight():
    state = fence(loadouts=deck_of(tools=["chalk"] * 7)).play("buy chalk")
    assert "8 tools" in refusal(state, "buy shim")
    assert "buy KS" in legal(state)
    assert "buy shim" in legal(state.play("burn chalk"))


def test_a_burn_removes_one_copy():
    deck = go(fence(), "buy KS; burn KS; burn 2H").view()["deck"]
    assert (len(deck), deck.count("KS"), deck.count("2H")) == (51, 1, 0)
    assert "not in the deck" in refusal(fence(), "burn chalk")


def test_the_deck_keeps_ten_playing_cards_but_tools_can_still_be_burned():
    eleven = deck_of(spades=list(range(1, 12)), clubs=[], hearts=[], diamonds=[], tools=["shim"])
    state = fence(loadouts=eleven).play("burn AS")
    assert [move for move in legal(state) if move.startswith("burn")] == ["burn shim"]
    assert "at least 10 playing cards" in refusal(state, "burn 2S")
    assert "burn 2S" in legal(state.play("buy KS"))


def test_crew_cannot_be_dismissed():
    assert "cannot be played now" in refusal(fence(), "fall cat")
    assert "not in the deck" in refusal(fence(), "burn cat")
