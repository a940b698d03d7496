"""What edition 2 keeps of the published game, its dismissals, and the shape of its house."""

from dataclasses import replace
from itertools import pairwise

import pytest

import pipsmith
from pipsmith.games.lockwork.rules import fence
from pipsmith.games.lockwork.rules.catalogue import by_id
from tests.games.lockwork.heist import before, deal, easy, go
from tests.games.script import told

OLD, FIRST = (pipsmith.new("lockwork", edition=edition) for edition in (1, 2))
HOUSE = FIRST.house
HEATS = range(1, 6)


def published(house):
    entries = (*house.crew, *house.tools, *house.complications)
    effects = {each.id: each.effect for each in entries if each.published}
    feats = {each.id: each.condition for each in house.feats if each.published}
    return house.limits, effects, feats, house.endless.band, house.endless.gap


def test_nothing_published_differs_from_edition_1():
    assert published(HOUSE) == published(OLD.house)
    assert (len(HOUSE.complications), HOUSE.last_job) == (8, 8)
    assert {len(each.crew) for each in HOUSE.loadouts} == {2, 3, 4}


@pytest.mark.parametrize("member", HOUSE.crew, ids=lambda member: member.id)
def test_each_member_bends_one_number(member):
    assert len(set(member.effect.keys_in_use) - {"multiplier"}) == 1


def test_a_text_says_down_where_its_effect_goes_by_direction():
    entries = HOUSE.entries.values()
    by_direction = [it for it in entries if {"red_times", "red_divide"} & {*it.effect.keys_in_use}]
    assert by_direction
    assert all("down" in each.text and "red" not in each.text.lower() for each in by_direction)


@pytest.mark.parametrize("heat", HEATS)
def test_vaults_grow_and_bands_narrow_through_the_run(heat):
    vaults = [HOUSE.vault(job, heat) for job in range(1, 9)]
    for early, late in pairwise(vaults):
        assert early.dials <= late.dials
        assert early.numbers[0] < late.numbers[0]
        assert early.band >= late.band
        assert early.gap >= late.gap
    assert len({vault.band for vault in vaults}) >= 4
    assert vaults[-1].numbers[-1] <= 120


@pytest.mark.parametrize("heat", HEATS)
def test_the_poorest_first_vault_buys_a_card_and_three_burns_cost_less_than_a_recruit(heat):
    run = pipsmith.new("lockwork", edition=2, heat=heat)
    assert run.vault.dials * run.standing_cut >= fence.price(run, "KS")
    burns = sum(fence.burn_price(replace(run, burns=made)) for made in range(3))
    assert burns < min(fence.price(run, member) for member in HOUSE.members)
    assert fence.price(run, "cat") <= 3 * HOUSE.members["cat"].price


def test_no_one_run_can_open_two_loadouts_for_a_new_player():
    feats = by_id(HOUSE.feats)
    heats = [feats[it.opened_by].condition.heat_at_least for it in HOUSE.loadouts if it.opened_by]
    assert sorted(heats) == [0, 2, 3]


def won_with(tools, heat):
    loadouts = {"old-firm": {"crew": ["cat"], "deck": {"tools": ["chalk"] * tools}}}
    return before(9, easy(edition=2, heat=heat, loadouts=loadouts)).feats


def test_tooled_up_wants_four_tools_and_heat_two():
    assert ["tooled-up" in won_with(*each) for each in ((4, 2), (3, 2), (4, 1))] == [1, 0, 0]


def full_rail(**options):
    """At the second Fence, which offers the Gambler."""
    house = {"crew": {"inside-man": {"effect": {"start_add": 0}}}}
    state = go(before(2, easy(rich=True, **options, **house)), "buy runner; buy driver")
    return deal(before(3, state), ["gambler" if options else "listener"])


def test_a_full_rail_can_let_a_member_go_to_make_room():
    state = full_rail(edition=2)
    with pytest.raises(pipsmith.IllegalMove, match="the rail is full"):
        state.play("buy gambler")
    after = state.play("dismiss the driver")
    assert told(after) == "Player 1 lets The Driver go, to make room on the rail."
    assert (after.cut, after.falls, after.view()["dismissed"]) == (state.cut, (), ["driver"])
    assert after.play("buy gambler").crew == (*FIRST.crew, "runner", "gambler")
    assert "driver" not in fence.supply(after, "crew").pool
    assert "clean-house" in before(9, after).feats


@pytest.mark.parametrize(
    ("change", "move", "complaint"),
    [
        (lambda state: state.play("dismiss driver"), "dismiss muscle", "there is room"),
        (lambda state: state, "dismiss gambler", "not on the rail"),
        (lambda state: state, "dismiss KS", "not on the rail"),
        (
            lambda state: replace(state, cut=0),
            "dismiss muscle",
            "nobody here whom you could recruit",
        ),
        (lambda state: replace(state, offers=()), "dismiss muscle", "nobody here"),
        (lambda state: full_rail(), "dismiss muscle", "until they take the fall"),
    ],
)
def test_a_dismissal_is_only_a_way_to_make_room(change, move, complaint):
    with pytest.raises(pipsmith.IllegalMove, match=complaint):
        change(full_rail(edition=2)).play(move)


def test_the_only_member_is_never_dismissed():
    loadouts = {each.id: {"crew": ["cat"]} for each in HOUSE.loadouts}
    state = deal(before(2, easy(edition=2, rich=True, limits={"rail": 1}, loadouts=loadouts)))
    with pytest.raises(pipsmith.IllegalMove, match="somebody must stay"):
        state.play("dismiss cat")
