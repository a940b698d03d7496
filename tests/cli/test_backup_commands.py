import pytest

from tests.store.files import add, contents, words


def test_a_backup_is_restored_and_both_say_where_things_are(run, home, tmp_path):
    path, copy = add(home / "pipsmith.db", "first"), tmp_path / "copy.db"
    made = run(["backup", copy, "--json"]).json
    both = {"file": str(copy), "bytes": copy.stat().st_size}
    assert made == both | {"from": str(path)}
    add(path, "second")
    kept = home.resolve() / "before-restore-1" / "pipsmith.db"
    assert run(["restore", copy, "--json"]).json == both | {"to": str(path), "kept": str(kept)}
    assert (words(path), words(kept)) == ({"first"}, {"first", "second"})
    assert "before-restore-2" in run(["restore", copy]).out


@pytest.mark.parametrize("folder_exists", [False, True])
def test_a_backup_of_a_mistyped_home_fails_and_makes_nothing(run, home, tmp_path, folder_exists):
    if folder_exists:
        home.mkdir()
    before = contents(tmp_path)
    ran = run(["backup", tmp_path / "copy.db"])
    assert (ran.code, contents(tmp_path)) == (2, before)
    assert "there are none. Check PIPSMITH_HOME" in ran.err


def test_a_backup_of_a_home_that_only_a_listing_made_says_that_it_has_no_games(run, tmp_path):
    run("history")
    assert "It holds no games" in run(["backup", tmp_path / "empty.db"]).err
    run("play lockin", "roll")
    assert run(["backup", tmp_path / "copy.db"]).err == ""


@pytest.mark.parametrize("command", ["backup", "restore"])
@pytest.mark.parametrize("name", ["notes", "home", "no/folder.db", "a\0b", "x" * 300, "notes/x"])
def test_a_bad_file_name_is_refused_in_one_line(run, home, tmp_path, command, name):
    add(home / "pipsmith.db", "first")
    (tmp_path / "notes").write_text("mine")
    before = contents(tmp_path)
    ran = run([command, tmp_path / name])
    assert (ran.code, ran.err.count("\n"), contents(tmp_path)) == (2, 1, before)
