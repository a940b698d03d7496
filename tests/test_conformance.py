from collections import Counter
from itertools import product

import pytest

from pipsmith.core.registry import find, game_ids
from tests.conformance import check_game

VARIANTS = ["difficulty", "overlift", "replacement", "rekey", "start_at_two", "super_d"]
LOADOUTS = ["old-firm", "double-act", "workshop", "family"]

# Seven player counts against 64 combinations, so that each variant meets each count.
LOCKDICE = [
    {"players": 2 + number % 7} | dict(zip(VARIANTS, flags, strict=True))
    for number, flags in enumerate(product([False, True], repeat=len(VARIANTS)))
]

# Dials that random play often cracks, and Cut enough to try the whole Fence.
EASIER = {
    "jobs": {"number_from": [8] * 8, "band": [17] * 8, "gap": [9] * 8},
    "endless": {"number_step": 12, "band": 17},
    "cut": {"standing": 40},
}

CRACK_KEYS = {"number", "band", "gap", "alarm", "par", "turns", "dial", "chain", "hand"}
LOCKWORK_KEYS = {"job", "cut", "score", "crew", "complication", "crack"}


def label(options):
    return "-".join(key if on is True else str(on) for key, on in options.items() if on)


def chips_are_conserved(before, move, after):
    for old, new in zip(before.view()["seats"], after.view()["seats"], strict=True):
        piles = new["chips"], new["reserve"], new["discard"]
        assert sum(piles) == 10
        assert min(piles) >= 0
        assert new["reserve"] <= old["reserve"]
        assert new["score"] - old["score"] in (0, 1, 2, 3, 4, 5, 6, 7, 9, 12, 14)


def levels_and_anchors_hold(before, move, after):
    for seat in after.seats:
        assert 1 <= seat.tool <= 6
        assert 1 <= seat.skill <= 6
        assert 0 <= seat.xp <= (0 if seat.tool == seat.skill == 6 else 5)
        if seat.lock:
            assert len(seat.lock.pins) == 7 - after.options.share
            assert seat.lock.pins[0] == after.challenge.pins[seat.anchor]


def cards_and_cut_are_conserved(before, move, after):
    old, new = before.view(), after.view()
    item = move.words[0] if move.words else None
    deck, cut, earned = Counter(old["deck"]), old["cut"], old["earned"]
    if move.verb == "buy":
        cut -= {offer["id"]: offer["price"] for offer in old["fence"]["offers"]}[item]
        deck[item] += item not in new["crew"]
    elif move.verb == "burn":
        cut -= old["fence"]["burn_price"]
        deck[item] -= 1
    elif move.verb == "fall":
        cut += old["refunds"][old["crew"].index(item)]
    elif move.verb == "call":
        paid = after.events[0].payout.total
        cut, earned = cut + paid, earned + paid
    assert (Counter(new["deck"]), new["cut"], new["earned"]) == (deck, cut, earned)
    assert cut >= 0
    assert new["score"] == earned * (new["heat"] + 1) // 2
    assert len(new["crew"]) <= 5
    if crack := new["crack"]:
        assert set(crack) >= CRACK_KEYS
        seen = Counter(crack["deck"] + crack["hand"] + [laid["card"] for laid in crack["line"]])
        spent = deck - seen
        assert seen <= deck
        assert all(tool.islower() for tool in spent)
        assert spent.total() + len(crack["line"]) == crack["turns"]


def shopper(state, random):
    """Random play that calls when it can, buys more than it burns and never retires."""
    moves = state.legal_moves()
    verbs = sorted({move.verb for move in moves} - {"retire"})
    verb = "call" if "call" in verbs and random.random() < 0.6 else random.choice(verbs)
    return random.choice([move for move in moves if move.verb == verb])


def check_lockwork(options, folder, **how):
    law = cards_and_cut_are_conserved
    return check_game("lockwork", options, folder, view_keys=LOCKWORK_KEYS, law=law, **how)


def test_every_game_is_checked_here():
    assert game_ids() == ["crib", "lockdice", "lockin", "lockwork"]


@pytest.mark.parametrize(("players", "rounds"), [(1, 1), (1, 20), *product(range(2, 9), [5])])
def test_lockin(players, rounds, tmp_path):
    options, keys = {"players": players, "rounds": rounds}, {"round", "target", "aside", "seats"}
    state = check_game(
        "lockin", options, tmp_path, seed=players, view_keys=keys, law=chips_are_conserved
    )
    totals = [seat["score"] + 2 * seat["chips"] for seat in state.view()["seats"]]
    assert state.result()["scores"] == totals


@pytest.mark.parametrize("order", ["rotate", "leader-first"])
def test_lockin_with_seats_that_differ(order, tmp_path):
    house = {"turn_order": order, "head_start": [0, 2], "extra_chips": [1], "sides": 10}
    check_game("lockin", {"players": 3, "house": house}, tmp_path, seed=1, view_keys={"starter"})


@pytest.mark.slow
@pytest.mark.parametrize("options", LOCKDICE, ids=label)
def test_lockdice(options, tmp_path):
    state = check_game(
        "lockdice",
        options,
        tmp_path,
        seed=label(options),
        cap=1000 if options["rekey"] else 20_000,
        may_stall=options["rekey"],
        view_keys={"challenge", "seats"},
        law=levels_and_anchors_hold,
    )
    assert all(set(seat) >= {"tool", "skill", "xp", "lock"} for seat in state.view()["seats"])
    if result := state.result():
        assert (sum(result["scores"]), len(result["winners"])) == (1, 1)


@pytest.mark.parametrize("players", [2, 5])
def test_lockdice_with_every_variant_to_its_end(players, tmp_path):
    options = {"players": players} | dict.fromkeys(VARIANTS, True)
    casual = find("lockdice").bot("casual")

    def mostly_casual(state, random):
        erratic = state.view()["phase"] == "swap" or random.random() < 0.1
        return random.choice(state.legal_moves()) if erratic else casual(state, random)

    check_game(
        "lockdice", options, tmp_path, seed=1, bot=mostly_casual, law=levels_and_anchors_hold
    )


@pytest.mark.slow
@pytest.mark.parametrize("loadout", LOADOUTS)
@pytest.mark.parametrize("heat", range(1, 6))
def test_lockwork(heat, loadout, tmp_path):
    check_lockwork({"heat": heat, "loadout": loadout}, tmp_path, seed=heat)


@pytest.mark.slow
@pytest.mark.parametrize("loadout", LOADOUTS)
def test_lockwork_into_endless_play(loadout, tmp_path):
    options = {"loadout": loadout, "house": EASIER}
    assert check_lockwork(options, tmp_path, seed=2, bot=shopper).view()["job"] > 8


@pytest.mark.slow
@pytest.mark.parametrize(("heat", "loadout"), list(enumerate(LOADOUTS, 1)))
@pytest.mark.parametrize("bot", [shopper, find("lockwork").bot("steady")], ids=["random", "steady"])
def test_lockwork_edition_2(heat, loadout, bot, tmp_path):
    check_lockwork({"edition": 2, "heat": heat, "loadout": loadout}, tmp_path, seed=heat, bot=bot)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_lockwork_under_the_casual_bot(seed, tmp_path):
    state = check_lockwork({}, tmp_path, seed=seed, bot=find("lockwork").bot("casual"))
    assert state.view()["job"] > 1


@pytest.mark.parametrize("extras", [{}, {"target": 12, "modifier": -1, "double_runs": True}])
@pytest.mark.parametrize("rank", range(5))
def test_crib(rank, extras, tmp_path):
    keys = {"crib", "virtue", "augmented", "result", "pairs", "fifteens", "run"}
    for seed in range(3):
        check_game("crib", {"rank": rank} | extras, tmp_path, seed=seed, view_keys=keys)
