"""What carries over between editions, and what does not."""

import pytest

from pipsmith.games.lockwork import GAME, first_state
from pipsmith.games.lockwork.rules.career import Progress, objection, personal_options
from pipsmith.store.matches import MatchProgress
from pipsmith.tables.table import Locked, Table

EDITIONS = (1, 2)


def ran(edition, *feats, heat=1, score=100, won=False):
    return {"edition": edition, "heat": heat, "score": score, "won": won, "feats": list(feats)}


def opener(edition, loadout="workshop"):
    return first_state({"loadout": loadout}, edition).loadout.opened_by


def closed(career, edition):
    return objection(first_state({"loadout": "workshop"}, edition), career)


@pytest.mark.parametrize("earned_in", EDITIONS)
def test_a_loadout_opened_in_either_edition_is_open_in_both(earned_in):
    career = [ran(earned_in, opener(earned_in))]
    assert [closed(career, edition) for edition in EDITIONS] == [None, None]


def test_a_feat_opens_only_what_it_does_in_the_edition_of_its_run():
    career = [ran(2, opener(1))]
    assert opener(1) in Progress.of(career).feats
    assert "The Long Con in this edition" in closed(career, 1)
    assert closed(career, 2)


def test_heats_carry_over_and_best_scores_do_not():
    career = [ran(1, score=900, won=True), ran(2, heat=2, score=70, won=True), ran(2, score=50)]
    first, second = (Progress.of(career, edition) for edition in EDITIONS)
    assert (first.top_heat, first.best) == (3, {1: 900})
    assert (second.top_heat, second.best) == (3, {1: 50, 2: 70})


def test_a_report_lists_only_its_editions_feats():
    report = Progress.of([ran(2, opener(2), "clean-house")]).report(first_state({}).house)
    assert report["feats"] == ["clean-house"]
    assert report["loadouts"] == ["old-firm", "double-act", "workshop"]


def test_a_run_of_an_unknown_edition_opens_no_loadout():
    assert closed([ran(99, opener(1))], 1)


def test_a_stored_runs_edition_is_that_of_its_match(matches):
    def earn(edition):
        table = Table.start(matches, GAME.set_up({}, edition))
        achieved = {"heat": 1, "score": 5, "won": False, "feats": [opener(1)]}
        matches.append(table.id, table.number, [], MatchProgress("live", achieved))
        return Table.start(matches, GAME.set_up({"loadout": "workshop"}, 2))

    with pytest.raises(Locked):
        earn(2)
    assert earn(1).state.loadout.id == "workshop"


def test_previews_stay_as_they_were_in_the_latest_run(matches):
    assert personal_options([]) == {"hide_previews": False}
    for hidden in (True, False):
        Table.start(matches, GAME.set_up({"hide_previews": hidden}, 2))
        assert personal_options(matches.career_so_far("lockwork")) == {"hide_previews": hidden}
