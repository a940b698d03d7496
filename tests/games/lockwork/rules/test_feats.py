"""Feats, and what a career makes of them."""

from pathlib import Path

import pytest

import pipsmith
from pipsmith.games.lockwork.rules import career
from tests.games.lockwork.heist import before, deal, dial, easy, go
from tests.games.script import told

EXACT = "play AS; call"


def feats(state):
    return set(state.view()["feats"])


def burned_to(size, state):
    state = deal(state)
    while len(deck := state.view()["deck"]) > size:
        state = state.play(f"burn {deck[0]}")
    return state


def objection(career_so_far, **options):
    return career.objection(pipsmith.new("lockwork", **options), career_so_far)


def run(heat=1, score=0, won=False, feats=()):
    return {"heat": heat, "score": score, "won": won, "feats": list(feats)}


HOUSES = {edition: pipsmith.new("lockwork", edition=edition).house for edition in (1, 2)}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("edition", "feat"), [(edition, it.id) for edition in HOUSES for it in HOUSES[edition].feats]
)
def test_a_stored_run_earns_the_feat_on_the_built_in_house(edition, feat):
    folder = Path(__file__).with_name("feats") / f"edition-{edition}"
    state = pipsmith.load(folder / f"{feat}.json").state
    assert feat in feats(state)
    assert (state.house, state.loadout.opened_by) == (HOUSES[edition], None)


def test_clean_house_is_a_win_with_no_fall():
    assert feats(before(8, easy())) == set()
    state = before(9, easy())
    assert feats(state) == {"clean-house"}
    assert told(state).endswith("A feat: Clean House!")
    assert feats(before(9, go(easy(), "play 10S; fall cat"))) == set()


@pytest.mark.parametrize(
    ("loadout", "size", "earned"),
    [
        ("old-firm", 17, True),
        ("old-firm", 18, False),
        ("workshop", 14, True),
        ("workshop", 15, False),
        ("family", 21, True),
        ("family", 22, False),
    ],
)
def test_featherweight_is_a_third_of_the_starting_deck_with_tools_counted(loadout, size, earned):
    state = burned_to(size, before(8, easy(rich=True, loadout=loadout)))
    assert ("featherweight" in feats(before(9, state))) == earned


def test_the_feats_of_a_win_are_settled_before_its_fence():
    state = burned_to(17, go(before(9, easy(rich=True)), "buy runner; buy lookout"))
    assert feats(before(10, state)) == {"clean-house"}


@pytest.mark.parametrize(("chain", "earned"), [(9, set()), (10, {"long-con"})])
def test_the_long_con_is_a_call_on_a_chain_of_ten(chain, earned):
    state = dial("play AH; " * (chain + 1), number=5, band=50, deck={"hearts": [1] * 11})
    assert feats(state) == set()
    assert feats(go(state, "call")) == earned


def test_full_house_is_a_win_with_five_on_the_rail():
    four = go(before(8, easy(rich=True)), "draw time-lock; draw runner lookout; buy runner")
    assert "full-house" not in feats(before(9, four))
    assert "full-house" in feats(before(9, four.play("buy lookout")))


def test_perfect_pitch_needs_a_vault_of_four_dials():
    state = before(6, easy(), EXACT)
    assert feats(state) == set()
    assert feats(before(7, state, EXACT)) == {"perfect-pitch"}


@pytest.mark.parametrize("slip_up", ["call", "play 10S; fall cat"])
def test_perfect_pitch_is_spoiled_by_a_near_call_or_a_fall_in_that_job_only(slip_up):
    state = before(7, go(before(6, easy()), f"leave; {EXACT}; {slip_up}"), EXACT)
    assert feats(state) == set()
    assert feats(before(8, state, EXACT)) == {"perfect-pitch"}


def test_perfect_pitch_waits_for_the_vault_s_last_dial():
    assert feats(go(before(8, easy()), "leave; " + f"{EXACT}; " * 4)) == set()


def test_overtime_is_the_twelfth_vault():
    state = before(12, easy())
    assert "overtime" not in feats(go(state, "leave; call"))
    assert "overtime" in feats(before(13, state))


@pytest.mark.parametrize(("heat", "earned"), [(4, False), (5, True)])
def test_white_hot_is_a_win_at_heat_five(heat, earned):
    assert ("white-hot" in feats(before(9, easy(heat=heat)))) == earned


def test_a_feat_is_earned_once_and_kept_in_a_lost_run():
    state = before(8, easy(), EXACT)
    state = go(state, "leave; play 10S; fall cat; play 10S; fall muscle; play 10S; fall locksmith")
    assert state.view()["feats"] == ["perfect-pitch"]
    # 242 standing for 19 dials, and 8 each for precision.
    assert career.achievements(state) == run(score=242 + 19 * 8, feats=["perfect-pitch"])


def test_a_win_is_marked_as_job_eight_ends():
    assert career.achievements(before(9, easy())) == run(score=322, won=True, feats=["clean-house"])


def test_a_new_player_has_heat_one_and_the_old_firm():
    assert objection([]) is None
    assert objection([], heat=2).startswith("Heat II opens with a win at Heat I.")
    assert "Clean House" in objection([], loadout="double-act")


def test_a_win_opens_only_the_next_heat_and_for_every_loadout():
    career_so_far = [run(1, won=True), run(2, won=True), run(3, feats=["long-con"])]
    assert objection(career_so_far, heat=3, loadout="workshop") is None
    assert "up to Heat III" in objection(career_so_far, heat=4)


@pytest.mark.parametrize(
    ("feat", "opened"),
    [("clean-house", "double-act"), ("long-con", "workshop"), ("full-house", "family")],
)
def test_each_other_loadout_opens_with_its_feat(feat, opened):
    loadouts = ["double-act", "workshop", "family"]
    career_so_far = [run(feats=[feat])]
    assert [each for each in loadouts if not objection(career_so_far, loadout=each)] == [opened]


def test_best_scores_are_kept_for_each_heat_won_or_lost():
    progress = career.Progress.of([run(1, 400, True), run(1, 450), run(5, 90, True), run(1, 20)])
    assert (progress.best, progress.top_heat, progress.wins) == ({1: 450, 5: 90}, 5, 2)


def test_the_rules_never_check_an_unlock():
    assert pipsmith.new("lockwork", heat=5, loadout="family").view()["heat"] == 5
