from functools import cache
from random import Random

import pytest

import pipsmith
from pipsmith.core.registry import find
from pipsmith.games.lockwork.rules.career import Progress
from pipsmith.store.matches import Seat
from pipsmith.tables.table import Locked, Table

pytestmark = pytest.mark.both_databases

LOCKWORK = find("lockwork")


@cache
def clean_win():
    """The moves of a Heat I run up to its win, with nobody taking the fall."""
    bot = LOCKWORK.bot("casual")
    for seed in range(500):
        match = pipsmith.Match("lockwork", seed=seed)
        while not (match.state.won or match.state.falls):
            match.play(bot(match.state, Random(seed)))
        if match.state.won:
            return match.moves
    raise AssertionError("The casual bot never wins cleanly.")


def start(matches, **options):
    return Table.start(matches, LOCKWORK.set_up(options), real_dice=True)


@pytest.mark.parametrize(
    ("options", "reason"),
    [({"heat": 2}, "opens with a win at Heat I"), ({"loadout": "double-act"}, "Clean House")],
)
def test_a_new_player_has_only_heat_one_and_the_old_firm(matches, options, reason):
    with pytest.raises(Locked, match=reason):
        start(matches, **options)


def test_a_win_unlocks_as_job_eight_ends_and_outlasts_abandoning(matches):
    table = start(matches)
    table.play(*clean_win(), after=0)
    assert start(matches, heat=2, loadout="double-act").state.heat == 2
    table.abandon(after=table.number)
    progress = Progress.of(matches.career_so_far("lockwork"))
    assert (progress.top_heat, progress.best) == (2, {1: table.state.score, 2: 0})
    assert "clean-house" in progress.feats
    with pytest.raises(Locked):
        start(matches, heat=3)


def test_an_undone_win_unlocks_nothing(matches):
    table = start(matches)
    table.play(*clean_win(), after=0)
    table.undo(after=table.number)
    with pytest.raises(Locked):
        start(matches, heat=2)


def test_a_changed_house_is_never_locked_and_earns_nothing(matches):
    start(matches, heat=5, house={"cut": {"standing": 99}})
    assert matches.career_so_far("lockwork") == []


def test_a_bots_run_earns_nothing(matches):
    Table.start(matches, LOCKWORK.set_up({"heat": 5}), [Seat("", "casual")]).advance()
    assert matches.career_so_far("lockwork") == []
