"""The briefing, the jobs, the Cut, falls, the win and endless play."""

from collections import Counter

import pytest

import pipsmith
from tests.games.lockwork.heist import before, crack, deal, dial, easy, go
from tests.games.script import legal, refusal, told

# Wide enough to call any dial at once, with the jobs' own tables untouched.
WIDE = {"crew": {"muscle": {"effect": {"band_add": 1000}}}}

COMPLICATIONS = {
    "motion-sensor", "sticky-dial", "guard-rotation", "blackout",
    "dragnet", "ratchet", "backspring", "time-lock",
}  # fmt: skip

RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]


def cards(ranks, suits):
    return [rank + suit for rank in ranks for suit in suits]


def vaults(heat, last):
    """For each job: its dials, lowest and highest number, band and gap."""
    state, rows = pipsmith.new("lockwork", heat=heat, house=WIDE), []
    for job in range(1, last + 1):
        numbers = []
        while state.view()["job"] == job:
            numbers.append(state.chance().pool)
            view = crack(deal(state))
            state = go(state, "call")
        rows.append((len(numbers), numbers[0][0], numbers[0][-1], view["band"] - 1000, view["gap"]))
        state = go(state, "leave")
    return rows


@pytest.mark.parametrize(
    ("loadout", "crew", "deck"),
    [
        ("old-firm", "muscle cat locksmith", cards(RANKS, "SCHD")),
        ("double-act", "inside-man appraiser", cards(RANKS, "SSHH")),
        (
            "workshop",
            "bookie driver muscle",
            [*cards(RANKS[:10], "SCHD"), "crowbar", "chalk", "mirror", "wax-impression"],
        ),
        ("family", "socialite lookout muscle electrician", cards(RANKS + RANKS[10:], "SCHD")),
    ],
)
def test_a_loadout_fixes_the_crew_and_the_deck(loadout, crew, deck):
    view = pipsmith.new("lockwork", loadout=loadout).view()
    assert (view["crew"], Counter(view["deck"])) == (crew.split(), Counter(deck))


def test_a_run_starts_at_job_one_with_no_cut_and_no_complication():
    view = pipsmith.new("lockwork").view()
    assert [view[key] for key in ("job", "cut", "score", "complication")] == [1, 0, 0, None]


def test_vaults_grow_through_eight_jobs_and_then_without_limit():
    assert vaults(1, 12) == [
        (1, 30, 39, 7, 6),
        (2, 44, 53, 6, 5),
        (2, 70, 79, 6, 4),
        (3, 105, 114, 6, 4),
        (3, 145, 154, 5, 3),
        (4, 190, 199, 5, 3),
        (4, 240, 249, 4, 2),
        (5, 290, 299, 4, 2),
        (5, 315, 324, 1, 2),
        (5, 365, 374, 1, 2),
        (5, 440, 449, 1, 2),
        (5, 540, 549, 1, 2),
    ]


@pytest.mark.parametrize(
    ("heat", "bands"),
    [
        (2, [6, 5, 5, 5, 4, 4, 3, 3, 1]),
        (3, [5, 4, 4, 4, 3, 3, 2, 2, 1]),
        (4, [4, 3, 3, 3, 2, 2, 1, 1, 1]),
        (5, [2, 1, 1, 1, 1, 1, 1, 1, 1]),
    ],
)
def test_heat_narrows_the_band_to_a_floor_of_one(heat, bands):
    assert [band for _, _, _, band, _ in vaults(heat, 9)] == bands


def test_the_gap_has_a_floor_of_two():
    assert crack(dial(gap=0))["gap"] == 2


@pytest.mark.parametrize(
    ("heat", "cut", "score"), [(1, 9, 9), (2, 10, 15), (3, 11, 22), (4, 12, 30), (5, 13, 39)]
)
def test_heat_raises_the_standing_cut_and_multiplies_only_the_score(heat, cut, score):
    view = go(easy(heat=heat), "call").view()
    assert (view["cut"], view["score"]) == (cut, score)


def test_the_score_is_rounded_down_once_on_the_total():
    state = go(easy(heat=2), "call; leave; call")
    assert state.view()["score"] == 31  # (10 + 11) * 1.5
    assert go(state, "call").view()["score"] == 48


def test_every_dial_pays_eight_and_its_job_and_the_vault_nothing():
    assert before(4, easy()).view()["cut"] == 9 + 2 * 10 + 2 * 11


@pytest.mark.parametrize(("card", "pay"), [("9S", 8), ("8S", 4), ("10S", 4), ("7S", 0), ("JS", 0)])
def test_precision_pays_eight_on_the_number_and_four_beside_it(card, pay):
    state = dial(f"play {card}", number=9, crew="cat")
    assert go(state, "call").view()["cut"] - state.view()["cut"] == 10 + pay


@pytest.mark.parametrize(("chain", "pay"), list(enumerate([0, 2, 5, 9, 14, 20, 24, 28])))
def test_the_chain_pays_by_its_length(chain, pay):
    state = dial("play AH; " * (chain + 1), number=5, band=50, deck={"hearts": [1] * 9})
    assert go(state, "call").view()["cut"] - state.view()["cut"] == 10 + pay


def test_the_chain_pays_as_it_stands_at_the_call():
    state = dial("play 2S; play 3S; play AS; play 9C; call", number=19, crew="cat")
    assert (
        told(state, ["You"]) == "You call it on the number for 18 Cut (standing 10, precision 8)."
    )


def test_you_choose_who_takes_the_fall():
    state = go(easy(), "play 10S")
    assert legal(state) == ["fall muscle", "fall cat", "fall locksmith"]
    state = state.play("fall cat")
    assert (state.view()["crew"], state.view()["cut"]) == (["muscle", "locksmith"], 0)
    assert told(state) == "The Cat takes the fall."


def test_a_retry_is_a_new_crack_of_the_same_number_without_the_fallen():
    state = go(pipsmith.new("lockwork"), "draw 37; play KS; play KC; fall muscle")
    assert (crack(state)["number"], crack(state)["turns"], crack(state)["dial"]) == (37, 0, 0)
    assert (state.chance().count, len(state.chance().pool)) == (5, 52)
    assert crack(go(state, "play KS"))["dial"] == 13


def test_a_retry_keeps_the_cracked_dials_and_the_complication():
    state = go(easy(), "call; draw ratchet; leave; call; play 10S; fall cat")
    assert (state.view()["cracked"], state.view()["complication"]) == (1, "ratchet")
    assert go(state, "call").view()["job"] == 3


def test_a_recruit_refunds_half_the_price_paid_which_is_not_score():
    # At Heat II the Lookout costs 19 * 2.25, which is 42, and the Runner 63.
    state = go(easy(heat=2, rich=True), "call; buy lookout; buy runner; leave; play 10S")
    for member, refund in [("lookout", 21), ("runner", 31)]:
        after = state.play(f"fall {member}").view()
        assert after["cut"] == state.view()["cut"] + refund
        assert after["score"] == state.view()["score"]


def test_the_run_ends_when_the_last_member_falls():
    state = go(easy(), "call; leave; play 10S; fall cat; play 10S; fall muscle; play 10S")
    assert (state.result(), legal(state)) == (None, ["fall locksmith"])
    state = state.play("fall locksmith")
    assert state.result() == {"scores": [9], "winners": []}
    assert told(state).endswith("The run is lost, with a score of 9.")


def test_complications_do_not_repeat_until_all_eight_are_used():
    state, served = easy(), []
    for job in range(2, 19):
        state = before(job, state)
        assert set(state.chance().pool) == COMPLICATIONS - set(served[len(served) // 8 * 8 :])
        served.append(deal(state).view()["complication"])


def test_you_can_retire_only_at_the_fence_after_job_eight():
    assert "after job 8" in refusal(deal(before(8, easy())), "retire")
    won = before(9, easy())
    assert "Vault 8 is open. The run is won!" in told(won)
    assert "retire" not in legal(deal(go(won, "leave")))
    # 9 + 2 * 10 + 2 * 11 + 3 * 12 + 3 * 13 + 4 * 14 + 4 * 15 + 5 * 16
    assert go(won, "retire").result() == {"scores": [322], "winners": [0]}


def test_endless_play_goes_on_paying_by_the_job():
    assert go(before(11, easy()), "retire").result()["scores"] == [322 + 5 * 17 + 5 * 18]


def test_the_win_stands_when_the_crew_is_lost_after_it():
    script = "leave; call; play 10S; fall cat; play 10S; fall muscle; play 10S; fall locksmith"
    assert go(before(9, easy()), script).result() == {"scores": [322 + 17], "winners": [0]}


def test_losing_the_crew_in_job_eight_is_no_win():
    script = "leave; play 10S; fall cat; play 10S; fall muscle; play 10S; fall locksmith"
    assert go(before(8, easy()), script).result()["winners"] == []


def test_effects_come_from_the_house_s_keys_and_not_from_ids():
    house = {"crew": {"muscle": {"effect": {"first_card_times": 1, "start_add": 3}}}}
    assert crack(go(pipsmith.new("lockwork", house=house), "play 9S"))["dial"] == 12
