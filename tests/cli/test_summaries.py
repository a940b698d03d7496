from pipsmith.cli import summaries as listing
from pipsmith.cli.boards import summary
from pipsmith.cli.summaries import summaries
from pipsmith.core.registry import find
from pipsmith.store.matches import Seat
from pipsmith.tables.table import Table


def start(matches, players, moves=1000):
    setup = find("lockin").set_up({"players": players, "rounds": 2})
    table = Table.start(matches, setup, [Seat("", "casual")] * players, seed=1)
    while table.status == "live" and table.number < moves:
        table.advance()
    return table


def listed(matches, monkeypatch):
    """The summaries, and the games that were replayed for them."""
    replayed = []
    monkeypatch.setattr(
        listing, "Table", lambda m, match: replayed.append(match) or Table(m, match)
    )
    return summaries(matches, matches.recent(10)), sorted(replayed)


def test_a_finished_game_is_never_replayed_and_another_once_for_each_change(matches, monkeypatch):
    tables = [start(matches, 1), start(matches, 2), start(matches, 2, moves=1)]
    expected = {table.id: summary(table) for table in tables}
    assert [words.split()[0] for words in expected.values()] == ["scored", "won", "Round"]
    assert listed(matches, monkeypatch) == (expected, [3])
    assert listed(matches, monkeypatch) == (expected, [])
    while tables[2].state.round == 1:
        tables[2].advance()
    known, replayed = listed(matches, monkeypatch)
    assert (known[3][:12], replayed) == ("Round 2 of 2", [3])


def test_a_game_saved_without_a_summary_gains_one_unless_it_is_damaged(
    matches, database, monkeypatch
):
    sound, _ = start(matches, 2), start(matches, 2)
    with database.writing() as connection:
        connection.exec_driver_sql("UPDATE matches SET summary = NULL")
        connection.exec_driver_sql("UPDATE entries SET move = 'dance' WHERE match = 2")
    assert listed(matches, monkeypatch) == ({1: summary(sound)}, [1, 2])
    assert listed(matches, monkeypatch) == ({1: summary(sound)}, [2])


def test_a_summary_is_not_saved_over_a_later_move(matches):
    table = start(matches, 2, moves=1)
    (stale,) = matches.recent(1)
    table.advance()
    matches.note_summaries([(stale, {"facts": ["Long ago"]})])
    assert matches.recent(1)[0].summary is None
