"""A review is made once, and again only by a better coach."""

from dataclasses import replace
from pathlib import Path
from shutil import copytree

import pytest

import pipsmith
from pipsmith.coach.review import review
from pipsmith.core.move import Move
from pipsmith.core.record import Record
from pipsmith.core.registry import find
from pipsmith.games.lockin.coach.bots import BOTS
from pipsmith.learning import saved_games
from pipsmith.learning.players import OWN, Players
from pipsmith.learning.reviews import coach_key, packed, study, unpacked
from pipsmith.store.schema import entries, reviews
from tests.learning.simulated import history, played_out, save_game

LOCK_IN = find("lockin")


@pytest.mark.parametrize(
    ("name", "moves", "options"),
    [
        ("lockin", None, {"rounds": 2}),
        ("crib", None, {"rank": 3, "target": 12}),
        pytest.param("lockdice", None, {}, marks=pytest.mark.slow),
        pytest.param("lockwork", 70, {"edition": 2}, marks=pytest.mark.slow),
    ],
)
def test_a_kept_review_is_the_review(name, moves, options):
    setup = find(name).set_up(options)
    made, state = played_out(setup, 2, find(name).bot("casual"))
    record = Record(setup, ("A", "B")[: state.players], tuple(it.move for it in made[:moves]))
    studied = study(record)
    assert unpacked(record, packed(studied)) == studied
    assert studied.report() == review(record).report()
    assert unpacked(record, packed(studied)[:-9]) is None
    assert any(each.whole for each in studied.moves) == (name == "lockwork")


@pytest.fixture
def studied(monkeypatch):
    records = []
    monkeypatch.setattr(saved_games, "study", lambda it, _: records.append(it) or study(it))
    return records


def test_a_better_coach_renews_a_review_and_the_old_one_shows_until_then(
    matches, studied, monkeypatch
):
    save_game(matches, "lockin", 1, rounds=1)
    before = history(matches, "lockin")
    assert (history(matches, "lockin"), len(studied)) == (before, 1)

    monkeypatch.setattr(saved_games, "coach_key", lambda game: "better")
    assert Players(matches.database, matches.profile).history(LOCK_IN, OWN) == before
    newer = save_game(matches, "lockin", 2, rounds=1)
    matches.database.execute(
        pipsmith.store.schema.matches.update().filter_by(id=newer).values(played_at=0)
    )
    waiting = saved_games.unassessed(matches.database, matches.profile, [LOCK_IN])
    assert [(each.key.match, each.renewal) for each in waiting] == [(newer, False), (1, True)]
    history(matches, "lockin")
    assert len(studied) == 3


def test_a_damaged_review_is_made_again(matches, studied):
    save_game(matches, "lockin", 1, rounds=1)
    (key,) = (it.key for it in saved_games.unassessed(matches.database, matches.profile, [LOCK_IN]))
    record, _ = saved_games.fetch(matches.database, key.match)()
    first = saved_games.kept_review(matches.database, key, record)
    assert (saved_games.kept_review(matches.database, key, record), len(studied)) == (first, 1)
    matches.database.execute(reviews.update().values(packed=b"spoiled"))
    assert (saved_games.kept_review(matches.database, key, record), len(studied)) == (first, 2)


def test_a_damaged_game_is_passed_over(matches):
    damaged, whole = (save_game(matches, "lockin", seed, rounds=1) for seed in (1, 2))
    matches.database.execute(entries.update().filter_by(match=damaged, number=2).values(move="x"))
    games, left_out, _ = history(matches, "lockin")
    assert ([each.match for each in games], left_out) == ([whole], 1)


def test_the_key_follows_the_coach_s_code_and_not_the_table_s(tmp_path, monkeypatch):
    package = copytree(Path(pipsmith.__file__).parent / "games" / "crib", tmp_path / "copied_crib")
    (package / "__init__.py").write_text("")
    monkeypatch.syspath_prepend(tmp_path)

    def key_after_editing(file):
        with (package / file).open("a") as edited:
            edited.write("\n# Changed.\n")
        return coach_key(replace(find("crib"), package="copied_crib"))

    first = key_after_editing("rulebook.md")
    assert key_after_editing("web/board.py") == key_after_editing("coach/lesson.toml") == first
    changed = [key_after_editing(each) for each in ("coach/evaluator.py", "edition-1.toml")]
    assert len({first, *changed}) == 3


def test_a_bot_that_cannot_play_a_position_leaves_the_review_whole(monkeypatch):
    setup = LOCK_IN.set_up({"rounds": 1})
    made, _ = played_out(setup, 2, LOCK_IN.bot("random"))
    record = Record(setup, ("A", "B"), tuple(each.move for each in made))
    monkeypatch.setitem(BOTS, "broken", lambda state, random: Move("fly"))
    studied = study(record)
    assert studied.report() == review(record).report()
    assert {level for each in studied.moves for level, _ in each.bots} == {"casual", "steady"}
